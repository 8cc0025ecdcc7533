// One message at a time, above everything else: a refusal, a question, or what a status means.

const box = document.getElementById("toast");
const [heading, words, act, close] = ["strong", "p", ".primary", ".quiet"].map((part) => box.querySelector(part));
const SLOW_MS = 2500;
const SLOW = "The table is slow to answer. Still trying…";
let settle = () => {};
let timer;

/** Resolves to true if the button named by `action` is pressed. */
export function toast(text, { title = "", tone = "", action = "", seconds = 0 } = {}) {
  dismiss();
  // Outside an open dialog it could be seen, but not pressed.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  const opener = document.activeElement;
  box.dataset.tone = tone;
  box.showPopover();
  heading.textContent = title;
  words.textContent = text;
  act.textContent = action;
  act.hidden = !action;
  if (action) close.focus();
  if (seconds) timer = setTimeout(dismiss, seconds * 1000);
  return new Promise((resolve) => {
    settle = (pressed) => {
      if (box.contains(document.activeElement)) opener.focus();
      resolve(pressed);
    };
  });
}

/** Waits for a request, and says so if it takes long. */
export async function whileWaiting(request) {
  const slow = setTimeout(toast, SLOW_MS, SLOW);
  try {
    return await request;
  } finally {
    clearTimeout(slow);
    if (words.textContent === SLOW) dismiss();
  }
}

export function dismiss(pressed = false) {
  clearTimeout(timer);
  settle(pressed);
  settle = () => {};
  if (box.matches(":popover-open")) box.hidePopover();
}

act.addEventListener("click", () => dismiss(true));
close.addEventListener("click", () => dismiss());
addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
addEventListener("pointerdown", (event) => box.contains(event.target) || dismiss());
