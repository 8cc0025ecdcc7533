// Asks the Odds page's question. Closing the request is what cancels the work.

import { address, request } from "./api.js";
import { clearErrors, formData, showError } from "./forms.js";

const form = document.getElementById("question");
const answers = document.getElementById("answers");
const working = document.getElementById("working");
const SUBJECTS = "[name^='subjects.'][name$='.name']";
let asking;

async function ask(scroll) {
  asking?.abort();
  const mine = (asking = new AbortController());
  working.hidden = false;
  answers.ariaBusy = "true";
  clearErrors(form);
  try {
    const options = { method: "POST", body: JSON.stringify(formData(form)), signal: mine.signal };
    const response = await request(address(form.getAttribute("action")), options);
    answers.innerHTML = await response.text();
    if (scroll) answers.scrollIntoView({ block: "start" });
  } catch (problem) {
    if (asking === mine) answers.replaceChildren(); // they were for other figures
    if (!mine.signal.aborted) showError(form, problem);
  } finally {
    if (asking === mine) {
      working.hidden = true;
      answers.ariaBusy = null;
    }
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(true);
});

// Another unit has other figures, which the server fills in.
form.addEventListener("change", ({ target }) => {
  if (!target.matches(SUBJECTS)) return;
  const url = new URL(location);
  url.searchParams.delete("subject");
  for (const select of form.querySelectorAll(SUBJECTS)) {
    if (select !== target && select.value === target.value) select.value = target.querySelector("[selected]").value;
    url.searchParams.append("subject", select.value);
  }
  location.assign(url);
});

document.querySelector(".questions [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
working?.querySelector("button").addEventListener("click", () => asking.abort());
if (working && "ready" in form.dataset) ask(false);
