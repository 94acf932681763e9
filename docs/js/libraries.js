// The build decides whether the pinned libraries are served from the site or from a CDN.

/** @param {string} name */
export function generatedUrl(name) {
  return new URL(`../generated/${name}`, import.meta.url).href;
}

/** @type {Promise<Record<string, string>> | undefined} */
let homes;

/**
 * @param {string} library
 * @param {string} file
 */
export async function libraryUrl(library, file) {
  homes ??= fetch(generatedUrl("libraries.json")).then((response) => response.json());
  return new URL((await homes)[library] + file, generatedUrl("")).href;
}

/**
 * Add a library's script or stylesheet to the page.
 * @param {string} library
 * @param {string} file
 */
export async function loadLibrary(library, file) {
  const url = await libraryUrl(library, file);
  const element = file.endsWith(".css")
    ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
    : Object.assign(document.createElement("script"), { src: url });
  await new Promise((resolve, reject) => {
    element.addEventListener("load", resolve);
    element.addEventListener("error", () => reject(new Error(`${library} could not be loaded`)));
    document.head.append(element);
  });
}
