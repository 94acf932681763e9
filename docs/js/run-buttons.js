// Edit, Run and Reset on every example that needs only the library itself.
import { make } from "./dom.js";
import { Python } from "./python.js";

const NEEDS_MORE = /^\s*(from|import) .*\b(sklearn|pandas|numpy|plots|docs|study|concurrent)\b/m;
const python = new Python();

export function addRunButtons() {
  const chained = document.querySelector("[data-examples-build-on-each-other]");
  /** @type {(() => string)[]} */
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
 * @param {(() => string)[]} before
 * @returns {() => string} The example's code as it now stands.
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
    ariaLabel: "Python code",
    className: "editor",
  });
  const status = make("span", { role: "status", className: "status" });
  const [edit, run, reset] = ["Edit", "Run", "Reset"].map((text) => make("button", {}, text));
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
    const request = { code: editor.value, before: before.map((codeOf) => codeOf()) };
    python.run("snippet", request, {
      status,
      onMessages: (messages) => output.append(...messages.map((message) => message.text)),
      onEnd() {
        setRunning(false);
        if (status.dataset.state === "error" && !output.textContent) output.textContent = built;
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
    if (running) python.stop();
    showEditor(false);
    editor.value = code;
    output.textContent = built;
    status.textContent = "";
  });
  source.after(editor, make("div", { className: "buttons example" }, edit, run, reset, status));
  return () => editor.value;
}
