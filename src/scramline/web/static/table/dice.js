// The pad for real dice: each tap fills the next die, and the last one sends the roll.

function showPad(form) {
  const slots = [...form.querySelectorAll("[data-sides]")];
  const next = slots.find((slot) => !slot.value);
  for (const pad of form.querySelectorAll("[data-pad]")) {
    if (!next) break;
    const hadFocus = pad.contains(document.activeElement);
    pad.hidden = pad.dataset.pad !== next.dataset.sides;
    if (hadFocus && pad.hidden) queueMicrotask(() => form.querySelector("[data-pad]:not([hidden]) button")?.focus());
  }
  return next;
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-face], [data-take-back]");
  if (!button || button.form.ariaBusy) return;
  const { form } = button;
  const slots = [...form.querySelectorAll("[data-sides]")];
  const { face = "" } = button.dataset;
  const slot = face ? (showPad(form) ?? slots.at(-1)) : slots.findLast((each) => each.value);
  if (slot) slot.value = face;
  if (!showPad(form)) form.requestSubmit();
});

addEventListener("input", ({ target }) => target.matches("[data-sides]") && showPad(target.form));
