// What the attributes on buttons and forms do, on every page. templates/ui.html lists them.

import { api, seen } from "./api.js";
import "./downloads.js";
import { clearErrors, formData, sentence, showError } from "./forms.js";
import { closePanel, openPanel } from "./panels.js";
import { dismiss, toast } from "./toast.js";

const DOUBLE_TAP_MS = 400;
const isGm = document.body.dataset.role === "gm";
const busy = new WeakSet();
let lastTap = {};

const AFTERWARDS = {
  close: (source) => source.closest("dialog") && closePanel(),
  stay: () => {},
  reset: (source) => source.reset(),
  reload: () => location.reload(),
  home: () => location.assign("/"),
  open: (_, answer) => location.assign(answer.url ?? `/tables/${answer.id}`),
};

async function send(source, body) {
  if (busy.has(source)) return;
  const { api: call = "POST commands", then = "close", caution } = source.dataset;
  const [method, path = ""] = call.split(" ");
  const form = source.closest("form") === source ? source : null;
  if (caution && !body?.force && !(await toast(sentence(caution), { action: source.dataset.confirm ?? "Go ahead" }))) return;
  if (["commands", "undo", "redo"].includes(path)) body = { revision: seen.revision, ...body };
  busy.add(source);
  source.ariaBusy = "true";
  try {
    const answer = await api(method, path, body);
    seen.revision = Math.max(seen.revision, answer.revision ?? 0);
    if (form) clearErrors(form);
    dismiss();
    AFTERWARDS[then](source, answer);
    if (answer.question?.mine) closePanel(); // or it would cover the question
    if (answer.notes?.length) toast(answer.notes.map(sentence).join("\n"));
  } catch (problem) {
    const force = isGm && problem.forceable ? () => send(source, { ...body, force: true }) : null;
    if (form?.isConnected) showError(form, problem, force);
    else toast(sentence(problem.message), { tone: "bad", action: force ? "Force" : "" }).then((yes) => yes && force());
  } finally {
    busy.delete(source);
    source.ariaBusy = null;
  }
}

// The first tap of two may already have changed what the button does.
function isSecondTap(event, button) {
  const again = lastTap.button === button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  lastTap = { button, at: event.timeStamp };
  return !("repeats" in button.dataset) && (event.detail > 1 || (again && event.pointerType === "touch"));
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
}

function copy(button) {
  // Only a secure page has navigator.clipboard, and a table on a LAN is not one.
  const input = document.getElementById(button.dataset.copy);
  input.select();
  if (document.execCommand("copy")) toast("Copied.", { seconds: 2 });
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { line, api: call, body, panel, tip, clear } = button.dataset;
  button.closest(".menu")?.hidePopover();
  if ((line || call) && !isSecondTap(event, button)) send(button, line ? { line } : body && JSON.parse(body));
  if (panel) openPanel(panel).catch((problem) => toast(sentence(problem.message), { tone: "bad" }));
  if (tip) {
    const told = toast(tip, { title: button.textContent.trim(), action: clear && "Clear" });
    told.then((pressed) => pressed && send(button, { line: clear }));
  }
  if ("switchTheme" in button.dataset) switchTheme();
  if ("copy" in button.dataset) copy(button);
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  send(form, form.querySelector("[type=file]")?.files[0] ?? formData(form, event.submitter));
});

addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-at-once]")) return;
  target.form.requestSubmit();
  if (target.type === "file") target.value = "";
});
