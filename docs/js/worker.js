// Python, off the main thread. A job is a Python generator. It is stepped in short bursts, so
// that results stream out and a newer job can take its place.
import { generatedUrl, libraryUrl } from "./libraries.js";

const BURST_MS = 40;
let newest = 0;

const pause = () => new Promise((resolve) => setTimeout(resolve));

async function load() {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(await libraryUrl("pyodide", "pyodide.mjs"));
  const indexURL = await libraryUrl("pyodide", "");
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL }),
    fetch(generatedUrl("python.zip")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip");
  const send = (/** @type {string} */ message) => postMessage({ id: newest, batch: [message] });
  pyodide.registerJsModule("page", { send });
  return pyodide.pyimport("dispatch").start;
}

/** @param {unknown} error */
function cannotLoad(error) {
  postMessage({ broken: String(error) });
}

// Pyodide never settles if its WebAssembly is unavailable, so ask for that file first.
const ready = libraryUrl("pyodide", "pyodide.asm.wasm")
  .then((url) => fetch(url, { method: "HEAD" }))
  .then((response) => (response.ok ? load() : Promise.reject(response.statusText)));
ready.then(() => postMessage({ loaded: true }), cannotLoad);

addEventListener("message", async ({ data: { id, job, request } }) => {
  newest = id;
  const start = await ready.catch(() => undefined);
  await pause(); // any newer job that is waiting gets its turn first
  if (!start || id !== newest) return;
  const messages = start(job, JSON.stringify(request));
  try {
    for (let finished = false; !finished && id === newest; ) {
      const batch = [];
      const deadline = performance.now() + BURST_MS;
      while (!finished && performance.now() < deadline) {
        const next = messages.next();
        finished = next.done;
        if (!finished) batch.push(next.value);
      }
      postMessage({ id, batch, finished });
      await pause();
    }
  } catch (error) {
    const batch = [JSON.stringify({ kind: "error", text: String(error) })];
    postMessage({ id, batch, finished: true });
  } finally {
    messages.destroy();
  }
});
