// The practice page. Python sets and marks the problems, and the address says which is shown.
import { find, make } from "./dom.js";
import { Python } from "./python.js";
import { tendTables } from "./tables.js";

/**
 * @typedef {{topic: string, seed: string}} Choice
 * @typedef {{part: string, text: string, steps: string}} Part
 * @typedef {{seed: number, title: string, given: string, parts: Part[], debugger: ?string}} Problem
 */

const python = new Python();
const topic = find("#topic", HTMLSelectElement);
const seed = find("#seed", HTMLInputElement);
const status = find("#practice-app .status", HTMLElement);
const sheet = find("#problem", HTMLElement);
const next = find("#next-problem", HTMLButtonElement);
let shownSeed = "";

/**
 * Set a problem. With an empty seed, Python picks one.
 * @param {Choice} choice
 * @param {"pushState" | "replaceState"} record
 * @param {boolean} focus Whether to take the keyboard to the problem.
 */
function show(choice, record, focus) {
  sheet.inert = true; // so that no answer is marked against the wrong problem
  python.run("practice", choice, {
    status,
    onMessages(problems) {
      for (const problem of problems) {
        shownSeed = String(problem.seed);
        const shown = { topic: choice.topic, seed: shownSeed };
        history[record](null, "", `?${new URLSearchParams(shown)}`);
        seed.value = shownSeed;
        draw(problem, shown);
        if (focus) sheet.querySelector("h2")?.focus();
      }
    },
    onEnd() {
      sheet.hidden = next.hidden = status.dataset.state === "error";
    },
  });
}

/**
 * @param {Problem} problem
 * @param {Choice} choice
 */
function draw({ title, given, parts, debugger: address }, choice) {
  const heading = make("h2", { tabIndex: -1 }, `${title} (seed ${choice.seed})`);
  const chapter = document.querySelector(`tr:has(a[href$="=${choice.topic}"]) td:last-child a`);
  sheet.replaceChildren(
    heading,
    make("div", { innerHTML: given }),
    ...parts.map((part) => question(part, choice)),
    make("p", {}, "The chapter for this topic: ", chapter?.cloneNode(true) ?? ""),
  );
  if (address) {
    const link = make("a", { href: address }, "Watch the real code run this stage, line by line");
    sheet.append(make("p", {}, link));
  }
  sheet.inert = sheet.hidden = false;
  tendTables(sheet);
}

/**
 * @param {Part} part
 * @param {Choice} choice
 */
function question({ part, text, steps }, choice) {
  const id = `answer-${part}`;
  // A phone's number pad has no minus and no slash, so this is a text field.
  const input = make("input", { id, autocomplete: "off", spellcheck: false, enterKeyHint: "go" });
  const verdict = make("p", { role: "status", className: "verdict" });
  const form = make(
    "form",
    { className: "question" },
    make("label", { htmlFor: id }, make("strong", {}, `(${part}) `), text),
    make("div", { className: "buttons" }, input, make("button", {}, "Check")),
    verdict,
    make(
      "details",
      {},
      make("summary", {}, `Steps for (${part})`),
      make("div", { innerHTML: steps }),
    ),
  );

  /** @param {{correct: boolean | null, text: string}} mark */
  function say({ correct, text }) {
    verdict.textContent = text;
    verdict.dataset.correct = String(correct);
    input.ariaInvalid = String(correct === false);
  }

  input.addEventListener("input", () => say({ correct: null, text: "" }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const request = { ...choice, part, answer: input.value };
    python.run("practice", request, {
      status,
      onMessages(marks) {
        for (const mark of marks) {
          say(mark);
          if (mark.correct) (form.nextElementSibling?.querySelector("input") ?? next).focus();
        }
      },
    });
  });
  return form;
}

function followAddress() {
  const address = new URLSearchParams(location.search);
  const choice = {
    topic: address.get("topic") ?? topic.options[0].value,
    seed: address.get("seed") ?? "",
  };
  if (choice.topic === topic.value && choice.seed && choice.seed === shownSeed && !sheet.hidden)
    return;
  topic.value = choice.topic;
  topic.selectedIndex = Math.max(topic.selectedIndex, 0);
  show(choice, "replaceState", false);
}

const another = () => show({ topic: topic.value, seed: "" }, "pushState", true);
next.addEventListener("click", another);
find("#new-problem", HTMLButtonElement).addEventListener("click", another);
topic.addEventListener("change", () => show({ topic: topic.value, seed: "" }, "pushState", false));
seed.addEventListener("change", () =>
  show({ topic: topic.value, seed: seed.value }, "pushState", false),
);
addEventListener("popstate", followAddress);
followAddress();
