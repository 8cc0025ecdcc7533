// Forms as JSON, and errors beside their fields. A name is a path: `fields.weapons.0.name`, or `choices[]` for a list.

const isBox = (input) => input.type === "checkbox" || input.type === "radio";

function changed(input) {
  if (input.options) return !input.selectedOptions[0]?.defaultSelected;
  return isBox(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue;
}

/** In a form marked `data-changes`, a field that was left alone is left out, so it cannot undo what happened since. */
function leftAlone(input) {
  const field = input.form.matches("[data-changes]") && input.closest("[data-whole]");
  if (field) return !("edited" in field.dataset) && ![...field.querySelectorAll("[name]")].some(changed);
  return false;
}

export function formData(form, submitter) {
  const data = {};
  for (const input of [...form.elements].filter((each) => each.type !== "submit" || each === submitter)) {
    if (!input.name || input.matches(":disabled") || leftAlone(input)) continue;
    const list = input.name.endsWith("[]");
    const path = input.name.replace("[]", "").split(".");
    const last = path.at(-1);
    const home = path.slice(0, -1).reduce((parent, step, n) => (parent[step] ??= /^\d+$/.test(path[n + 1]) ? [] : {}), data);
    if (list) home[last] ??= [];
    if (isBox(input) && !input.checked) {
      if ("off" in input.dataset) home[last] = JSON.parse(input.dataset.off);
    } else if (input.value.trim() || "blank" in input.dataset) {
      const value = typed(input);
      if (list) home[last].push(value);
      else home[last] = value;
    }
  }
  // Rows that were removed leave holes in their lists.
  return JSON.parse(JSON.stringify(data), (_, value) => (Array.isArray(value) ? value.filter((v) => v !== null) : value));
}

function typed({ value, dataset }) {
  if ("json" in dataset) return JSON.parse(value);
  return "number" in dataset && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
}

export function clearErrors(form) {
  for (const error of form.querySelectorAll(".error")) error.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

export function showError(form, problem, force) {
  clearErrors(form);
  const error = Object.assign(document.createElement("p"), { className: "error", id: "form-error", role: "alert" });
  error.textContent = sentence(problem.message);
  const named = `[data-field="${CSS.escape(problem.field ?? "")}"]`;
  // An error names the outermost field: a unit's `size` is not its weapon's.
  const field = [...form.querySelectorAll(named)].find((each) => !each.matches("[hidden], [hidden] *, [data-field] *"));
  const input = field?.querySelector("input:not([type=hidden]), select, textarea");
  const foot = form.querySelector(".panel-foot");
  if (field) field.append(error);
  else if (foot) foot.prepend(error);
  else form.append(error);
  for (let fold = error; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", error.id);
  input?.focus();
  if (force) error.append(Object.assign(document.createElement("button"), { type: "button", textContent: "Force", onclick: force }));
  error.scrollIntoView({ block: "nearest" });
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

function step(button) {
  const input = button.parentElement.querySelector("input");
  const { low = -Infinity, high = Infinity } = input.dataset;
  const now = parseInt(input.value || input.placeholder, 10) || 0;
  input.value = Math.min(high, Math.max(low, now + Number(button.dataset.step)));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function addRow(button) {
  const list = button.closest("[data-rows]");
  const row = list.querySelector("template").innerHTML.replaceAll("__row__", list.dataset.rows++);
  button.insertAdjacentHTML("beforebegin", row);
  list.dataset.edited = "";
  button.previousElementSibling.querySelector("input").focus();
}

function removeRow(button) {
  const list = button.closest("[data-rows]");
  list.dataset.edited = "";
  button.closest("[data-row]").remove();
  list.querySelector("[data-add-row]").focus();
}

/** A fieldset with `data-when="NAME=VALUE"` is part of its form only while that value is picked. */
export function showWhatApplies(form) {
  const picked = new FormData(form);
  for (const group of form.querySelectorAll("[data-when]")) {
    const [, name, value] = group.dataset.when.match(/(.*?)=(.*)/s);
    group.hidden = group.disabled = !picked.getAll(name).includes(value);
  }
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-step]")) step(button);
  if (button?.matches("[data-add-row]")) addRow(button);
  if (button?.matches("[data-remove-row]")) removeRow(button);
});
addEventListener("input", ({ target }) => target.form && showWhatApplies(target.form), true);
