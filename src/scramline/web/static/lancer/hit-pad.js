// The GM's pad for a hit. A row holds one amount or none, which is why its keys are not radio buttons.

addEventListener("input", ({ target }) => {
  if (!target.matches(".amounts input")) return;
  for (const key of target.closest(".amounts").elements) if (key !== target) key.checked = false;
}, true);
