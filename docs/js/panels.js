// A narrow screen has room for one of an app's panels at a time, and a row of buttons to choose it.

const buttons = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll(".tabs button")]);

/** @param {string} name */
export function showPanel(name) {
  for (const button of buttons) button.ariaPressed = String(button.value === name);
  for (const panel of document.querySelectorAll(".panel")) {
    panel.classList.toggle("chosen", panel.id === `${name}-panel`);
  }
}

for (const button of buttons) button.addEventListener("click", () => showPanel(button.value));
showPanel(buttons[0].value);
