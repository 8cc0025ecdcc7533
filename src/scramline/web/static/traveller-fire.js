// Keeps the chance beside each pp of the fire panel in step with the rest of its form. risks.js fills them in.

function follow({ target }) {
  const powers = document.querySelector("dialog[open] [data-powers]");
  if (!powers) return;
  const { form } = powers;
  const picked = (name) => form.querySelector(`[name="arguments.${name}"]:checked, [name="arguments.${name}"] :checked`);
  const typed = form.querySelector("[data-more-power] input");
  const weapon = picked("weapon");
  powers.hidden = powers.disabled = typed.disabled = Boolean(weapon) && !("powered" in weapon.dataset);
  if (target === typed && picked("pp")) picked("pp").checked = false;
  else if (target !== typed && picked("pp")) typed.value = "";

  const dm = parseInt(form.elements["arguments.dm"].value.replace("−", "-"), 10);
  const words = [powers.dataset.powers, "fire", picked("target").dataset.word];
  if (weapon) words.push("with", weapon.dataset.word);
  if (picked("cover")) words.push("cover");
  if (dm) words.push("dm", dm);
  for (const tile of powers.querySelectorAll(".pick")) {
    tile.querySelector("[data-risk]").dataset.risk = [...words, "pp", tile.control.value].join(" ");
  }
}

for (const kind of ["panel-opened", "input"]) addEventListener(kind, follow, true);
