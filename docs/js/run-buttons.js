// Edit, Run and Reset on every example that needs only the library itself.
import { make, report } from "./dom.js";
import { Python } from "./python.js";

const NEEDS_MORE =
  /^\s*(from|import) .*\b(sklearn|xgboost|lightgbm|matplotlib|pandas|numpy|plots|docs|study|concurrent)\b/m;
/** @typedef {() => {code: string, name: string}} Example An example as it now stands. */

const python = new Python();

export function addRunButtons() {
  const chained = document.querySelector("[data-examples-build-on-each-other]");
  /** @type {Example[]} */
  const earlier = [];
  for (const result of document.querySelectorAll(".language-python + .result")) {
    const source = /** @type {HTMLElement} */ (result.previousElementSibling);
    const output = result.querySelector("pre > code");
    const code = source.querySelector("code")?.textContent?.trimEnd() ?? "";
    if (!output || NEEDS_MORE.test(code)) continue;
    earlier.push(equip(source, output, code, chained ? [...earlier] : []));
  }
}

/**
 * @param {HTMLElement} source
 * @param {Element} output
 * @param {string} code
 * @param {Example[]} before
 * @returns {Example}
 */
function equip(source, output, code, before) {
  const built = output.textContent;
  const rows = code.split("\n").length + 1;
  const editor = make("textarea", {
    value: code,
    rows,
    hidden: true,
    spellcheck: false,
    wrap: "off",
    autocapitalize: "off",
    autocomplete: "off", // or Back would put an edit into the hidden editor
    ariaLabel: "Python code",
    className: "editor",
  });
  const status = make("span", { role: "status", className: "status" });
  const [edit, run, reset] = ["Edit", "Run", "Reset"].map((text) => make("button", {}, text));
  const shownCode = () => (editor.hidden ? code : editor.value);
  let running = false;

  /** @param {boolean} editing */
  function showEditor(editing) {
    source.hidden = editing;
    editor.hidden = !editing;
  }

  /** @param {boolean} now */
  function setRunning(now) {
    running = now;
    run.textContent = now ? "Stop" : "Run";
  }

  function start() {
    python.stop();
    output.textContent = "";
    setRunning(true);
    const request = { code: shownCode(), before: before.map((example) => example()) };
    python.run("snippet", request, {
      status,
      onMessages: (messages) => output.append(...messages.map((message) => message.text)),
      onEnd(failure) {
        setRunning(false);
        if (failure && !output.textContent && request.code === code) output.textContent = built;
      },
    });
  }

  edit.addEventListener("click", () => {
    showEditor(true);
    editor.focus();
  });
  run.addEventListener("click", () => (running ? python.stop() : start()));
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start();
  });
  reset.addEventListener("click", () => {
    python.reset(); // an edit may have changed the library itself
    showEditor(false);
    editor.value = code;
    output.textContent = built;
    report(status, "done", "");
  });
  source.after(editor, make("div", { className: "buttons example" }, edit, run, reset, status));
  output.parentElement?.classList.add("output");
  return () => ({ code: shownCode(), name: nameOf(source, code) });
}

/**
 * What to call an example in another one's error.
 * @param {HTMLElement} source
 * @param {string} code
 */
function nameOf(source, code) {
  const heading = [...document.querySelectorAll("article :is(h1, h2, h3)")].findLast(
    (each) => each.compareDocumentPosition(source) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const title = heading?.textContent?.replace("¶", "") ?? code.split("\n")[0];
  return `an earlier example, under “${title}”`;
}
