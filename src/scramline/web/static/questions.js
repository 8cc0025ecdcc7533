// What happens when this seat is asked something: the question comes to the front, and takes the keyboard.

import { bringPanelBack, setPanelAside } from "./panels.js";

const SETTLING_MS = 400;
const { body } = document;
const reminder = document.getElementById("panel-question");
let shown = null;
let focusedBefore = null;
let settling;

/** The second tap of a double tap must not land on the next roll, or on whatever lay under the last. */
function ignoreTapsBriefly() {
  body.dataset.settling = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete body.dataset.settling, SETTLING_MS);
}

/** Keys meant for a half-typed command must not answer a roll. */
function isTyping() {
  const { id, value, form } = document.activeElement;
  return id === "line" && value !== "" && !form.ariaBusy;
}

function bringForward() {
  setPanelAside();
  if (!isTyping()) shown.focus();
}

addEventListener("table-updated", () => {
  const asking = document.querySelector("#questions .question");
  if (asking === shown) return;
  if (!shown) focusedBefore = document.activeElement;
  shown = asking;
  ignoreTapsBriefly();
  reminder.hidden = !asking;
  if (asking) {
    reminder.textContent = `Your answer is needed. ${asking.querySelector("h2").textContent}`;
    bringForward();
  } else {
    bringPanelBack();
    if (document.activeElement === body) focusedBefore.focus({ preventScroll: true });
  }
});

reminder.addEventListener("click", bringForward);

// A digit goes to the first die. The question does not start there, as that would raise a phone's keyboard.
addEventListener("keydown", ({ target, key }) => {
  if (target === shown && /^\d$/.test(key)) shown.querySelector("[data-sides]")?.focus();
});
