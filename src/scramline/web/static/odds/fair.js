// "Is this fight fair?": an answer that sharpens, and the button that puts its force on the table.

import { Problem, api } from "../shared/api.js";
import { complain } from "../shared/sending.js";

/** Each version of the answer, as HTML. */
export async function* stagesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    for (const stage of lines.map((line) => JSON.parse(line))) {
      if (stage.error) throw new Problem(503, stage);
      yield stage.html;
    }
  }
}

/** Goes to the table, where the GM sees them arrive and can undo it. */
export async function fieldForce(button) {
  button.disabled = true;
  try {
    for (const [method, path, body] of JSON.parse(button.dataset.calls)) {
      await api(method, `${button.closest("[data-table-api]").dataset.tableApi}/${path}`, body ?? undefined);
    }
    location.assign(document.getElementById("back").href);
  } catch (problem) {
    complain(problem);
  }
}
