// COMP/CON's files, picked in the import panel or dropped anywhere on the page. They wait here until the choice is made.

import { address, api, request, tableId } from "./api.js";
import { formData, sentence, showError, showWhatApplies } from "./forms.js";
import { closePanel, openPanel } from "./panels.js";
import { toast } from "./toast.js";

const PANEL = `/tables/${tableId}/import`;
const byId = (id) => document.getElementById(id);
const complain = (problem) => toast(sentence(problem.message), { tone: "bad" });
let waiting = [];

function read(file) {
  const most = Number(byId("import-files").dataset.most);
  if (file.size > most) throw new Error(`${file.name}: too large: a file may have ${most / 1e6} MB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read: drop files, not a folder`));
    reader.readAsDataURL(file);
  });
}

/** Add files to those under review. If one is bad, the review stays as it was. */
async function review(picked) {
  if (!byId("import-files")) await openPanel(PANEL);
  const place = byId("import-review");
  try {
    const added = await Promise.all(picked.map(read));
    const files = [...waiting.filter((old) => !added.some((file) => file.content === old.content)), ...added];
    const headers = { "Content-Type": "application/json" };
    const response = await request(address(PANEL), { method: "POST", headers, body: JSON.stringify({ files }) });
    place.innerHTML = await response.text();
    waiting = files;
    showWhatApplies(place.firstElementChild);
    place.querySelector(".primary").focus({ preventScroll: true });
  } catch (problem) {
    showError(place.querySelector("form") ?? place, problem);
  }
}

async function send(form) {
  if (form.ariaBusy) return;
  const choices = Object.values(formData(form)).filter((choice) => Number.isInteger(choice.offer));
  form.ariaBusy = "true";
  try {
    await api("POST", "imports", { files: waiting, choices });
    if (choices.length) return closePanel();
    await openPanel(PANEL); // only packs: show what can now be made
    toast("The pack is remembered.", { seconds: 4 });
  } catch (problem) {
    showError(form, problem);
  } finally {
    form.ariaBusy = null;
  }
}

async function forget(button) {
  if (!(await toast("Units made with this pack stay as they are.", { action: button.ariaLabel }))) return;
  await api("DELETE", `/api/packs/${button.dataset.forget}`);
  await openPanel(PANEL);
}

addEventListener("panel-opened", () => (waiting = []));
addEventListener("submit", (event) => {
  if (event.target.id !== "import-choices") return;
  event.preventDefault();
  send(event.target);
});
addEventListener("change", ({ target }) => {
  if (target.id === "import-files") {
    review([...target.files]);
    target.value = "";
  }
  // An NPC is named for its class until it is given a name.
  const name = target.id === "import-class" && byId("import-npc-name");
  if (name && name.value === name.defaultValue) name.value = name.defaultValue = target.selectedOptions[0].text;
});
addEventListener("click", ({ target }) => {
  if (target.closest("[data-start-again]")) openPanel(PANEL).catch(complain);
  if (target.matches("[data-forget]")) forget(target).catch(complain);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files") || document.body.dataset.role === "tv") return;
    event.preventDefault();
    document.documentElement.classList.toggle("dragging", type === "dragover");
    if (type === "drop") review([...event.dataTransfer.files]).catch(complain);
  });
}
