// Runs on every page. Each feature is loaded only where the page has a use for it.
import { renderMaths } from "./maths.js";
import { addRunButtons } from "./run-buttons.js";
import { putTermsFirst } from "./search.js";
import { tendTables } from "./tables.js";

addRunButtons();
tendTables(document.body);
putTermsFirst();
if (document.querySelector("#playground-app")) import("./playground/app.js");
if (document.querySelector("#debugger")) import("./debugger/app.js");
if (document.querySelector("#practice-app")) import("./practice.js");
await renderMaths(document.body);
