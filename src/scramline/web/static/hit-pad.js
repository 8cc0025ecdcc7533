// The GM's pad for a hit: a tap on an amount writes it into the line, and a tap on a heat applies the whole.

const written = (form) => form.elements["arguments.damage"];

addEventListener("input", ({ target }) => {
  if (!target.dataset.term) return;
  const keys = [...target.form.querySelectorAll("[data-term]")];
  for (const key of keys) if (key !== target && key.dataset.term === target.dataset.term) key.checked = false;
  written(target.form).value = keys.filter((key) => key.checked).map((key) => key.value).join(" ");
}, true);

addEventListener("click", ({ target }) => {
  if (!target.dataset.heat) return;
  const hit = written(target.form);
  hit.value = `${hit.value.replace(/\s*\b\d+ heat$/, "")} ${target.dataset.heat} heat`.trim();
});
