// A double tap does one thing, although its first tap may have changed what lies under the finger.

const DOUBLE_TAP_MS = 400;
const { body } = document;
let lastTap = {};
let settling;

export function isSecondTap(event, button) {
  const again = lastTap.button === button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  lastTap = { button, at: event.timeStamp };
  return !("repeats" in button.dataset) && (event.detail > 1 || (again && event.pointerType === "touch"));
}

/** For when other buttons have just taken the place of the one that was tapped. */
export function ignoreTapsBriefly() {
  body.dataset.settling = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete body.dataset.settling, DOUBLE_TAP_MS);
}
