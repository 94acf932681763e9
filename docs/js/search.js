// The theme's search scores single words, and cannot tell "bag fraction" from a page that has both.
// So when what is typed is a term of the glossary, the section that teaches it is put first.
import { find, make } from "./dom.js";

/** @typedef {{name: string, words: string[], meaning: string, chapter: string, location: string}} Term */

const ROOT = new URL("../", import.meta.url);

/**
 * Without capitals, punctuation, plurals or a question round it.
 * @param {string} text
 */
function plain(text) {
  const words = text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
  return words.replace(/^ ?(what (is|are) )?((an?|the) )?|s\b/g, "").trim();
}

/**
 * The term that has this name, or else the first with a name that begins with these words.
 * @param {Term[]} terms
 * @param {string} query
 */
function lookUp(terms, query) {
  const typed = plain(query);
  return (
    terms.find((term) => plain(term.name) === typed) ??
    terms.find((term) => term.words.some((word) => plain(word) === typed)) ??
    terms.find((term) => plain(term.name).startsWith(`${typed} `))
  );
}

/** @param {Term} term */
function result({ name, meaning, chapter, location }) {
  const article = make(
    "article",
    { className: "md-search-result__article md-typeset" },
    make("div", { className: "md-search-result__icon md-icon" }),
    make("h1", {}, chapter),
    make("p", { innerHTML: meaning }),
  );
  article.lastElementChild?.prepend(make("mark", {}, name), ". ");
  article.dataset.mdScore = "Infinity"; // Enter opens the result with the highest score
  const href = new URL(location, ROOT).href;
  const link = make("a", { href, className: "md-search-result__link", tabIndex: -1 }, article);
  return make("li", { className: "md-search-result__item" }, link);
}

export function putTermsFirst() {
  const box = find(".md-search__input", HTMLInputElement);
  const list = make("ol", { className: "md-search-result__list" });
  find(".md-search-result__meta", HTMLElement).after(list);
  /** @type {Promise<Term[]> | undefined} */
  let terms;

  async function update() {
    terms ??= fetch(new URL("search/terms.json", ROOT)).then((response) => response.json());
    const term = lookUp(await terms, box.value);
    list.replaceChildren(...(term ? [result(term)] : []));
  }

  for (const event of ["focus", "input"]) box.addEventListener(event, update);
  box.form?.addEventListener("reset", () => list.replaceChildren());
}
