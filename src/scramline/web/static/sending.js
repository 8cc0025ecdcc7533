// Sends what a button or a form stands for: confirms it first if it must be, and shows why if it fails.

import { api, seen, tableId } from "./api.js";
import { clearErrors, sentence, showError } from "./forms.js";
import { closePanel, openPanel } from "./panels.js";
import { dismiss, toast, whileWaiting } from "./toast.js";

const isGm = document.body.dataset.role === "gm";
const busy = new WeakSet();

const AFTERWARDS = {
  close: (source) => source.closest("dialog") && closePanel(),
  stay: () => {},
  reset: (source) => source.reset(),
  reload: () => location.reload(),
  open: (_, answer) => location.assign(answer.url ?? `/tables/${answer.id}`),
};

export const complain = (problem) => toast(sentence(problem.message), { tone: "bad" });

export async function send(source, content) {
  if (busy.has(source)) return;
  const { api: call = "POST commands", then = "close", confirm = "Go ahead" } = source.dataset;
  const [method, path = ""] = call.split(" ");
  const body = ["commands", "undo", "redo"].includes(path) ? { revision: seen.revision, ...content } : content;
  busy.add(source);
  source.ariaBusy = "true";
  try {
    const caution = await cautionFor(source, path, body);
    if (caution && !(await toast(sentence(caution), { action: confirm }))) return;
    const answer = await whileWaiting(api(method, path, body));
    seen.revision = Math.max(seen.revision, answer.revision ?? 0);
    clearErrors(source);
    dismiss();
    AFTERWARDS[then](source, answer);
    if (answer.notes?.length) toast(answer.notes.map(sentence).join("\n"));
  } catch (problem) {
    explain(source, problem, remedyFor(problem, source, content));
  } finally {
    busy.delete(source);
    source.ariaBusy = null;
  }
}

/** However a command is given, its caution is that of the very line that is sent, as the table stands now. */
async function cautionFor(source, path, body) {
  if (path !== "commands") return source.dataset.caution;
  if (body.amend || "confirmed" in source.dataset) return "";
  return (await whileWaiting(api("POST", `/tables/${tableId}/preview`, body))).caution;
}

function remedyFor(problem, source, content) {
  if (!isGm) return null;
  return problem.forceable ? { words: "Force", run: () => send(source, { ...content, force: true }) } : null;
}

async function explain(source, problem, remedy) {
  if (source.matches("form") && source.getClientRects().length) showError(source, problem, remedy);
  else if (await toast(sentence(problem.message), { tone: "bad", action: remedy?.words })) remedy.run();
}
