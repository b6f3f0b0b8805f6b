// Sends a live page's forms without leaving it. What is typed in a `data-draft` field outlasts a
// reload, and a `data-patient` form is sent again until it is answered: doing so must be harmless.

import { button, fill, make, region } from "./dom.js";
import { look } from "./live.js";

const AGAIN = 3000;
const KEPT = "No signal. The score is kept on this phone, and is sent as soon as it can be.";
const answer = document.body.appendChild(region("section", "answer stack", "Answer"));
answer.setAttribute("aria-live", "assertive");
const key = `euchre:${location.pathname}`;

/** @type {{drafts: Record<string, string>, unsent: Record<string, string>}} */
const kept = { drafts: {}, unsent: {} };
try {
  Object.assign(kept, JSON.parse(localStorage.getItem(key) ?? "{}"));
} catch {} // Storage is switched off, so it is kept for as long as the page is open.

function save() {
  try {
    localStorage.setItem(key, JSON.stringify(kept));
  } catch {}
}

/** @param {string} words */
const say = (words) => fill(answer, make("p", "", words));

/** @param {string} body @returns {Promise<Element | "done" | null>} Null if it was not answered. */
function post(body) {
  const request = new XMLHttpRequest();
  request.open("POST", location.pathname);
  request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
  request.responseType = "document";
  request.timeout = 10_000;
  request.send(body);
  return new Promise((resolve) => {
    request.onloadend = () => {
      const page = request.status < 500 && request.responseXML?.querySelector("main.sheet");
      resolve(page ? (request.status === 200 ? "done" : page) : null);
    };
  });
}

/** A question or a refusal, with what was typed still in its fields. @param {Element} page */
function show(page) {
  const parts = page.querySelectorAll("[role=alert], form");
  const back = button("", () => fill(answer), page.querySelector("form") ? "Change it" : "OK");
  fill(answer, ...parts, back);
  back.focus();
}

/** @param {string} body @param {string} [name] Of a patient form. */
async function send(body, name) {
  const reply = await post(body);
  if (name && kept.unsent[name] !== body) return; // They have since sent other numbers.
  if (!reply && name) {
    say(KEPT);
    setTimeout(() => kept.unsent[name] === body && send(body, name), AGAIN);
    return;
  }
  if (name) delete kept.unsent[name];
  if (reply === "done") {
    for (const field of new URLSearchParams(body).keys())
      for (const draft of Object.keys(kept.drafts))
        if (draft.startsWith(`${field} `)) delete kept.drafts[draft];
    fill(answer);
  } else if (reply) show(reply);
  else
    fill(
      answer,
      make("p", "", "No signal. Try that again."),
      button("", () => fill(answer), "OK"),
    );
  save();
  look();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  const pressed = event.submitter;
  if (pressed instanceof HTMLButtonElement && pressed.name) fields.set(pressed.name, pressed.value);
  const name = form.dataset.patient;
  if (name) kept.unsent[name] = String(fields);
  save();
  say("Sending…");
  send(String(fields), name);
});

/** A draft belongs to the score that was on show, and must not be put over a newer one.
 * @param {HTMLInputElement} field */
const draftOf = (field) => `${field.name} ${field.dataset.draft}`;

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && "draft" in target.dataset)) return;
  kept.drafts[draftOf(target)] = target.value;
  save();
});

function restore() {
  for (const field of document.querySelectorAll("input")) {
    const typed = kept.drafts[draftOf(field)];
    if (typed !== undefined && typed !== field.value) field.value = typed;
  }
}

document.addEventListener("redrawn", restore);
restore();
for (const [name, body] of Object.entries(kept.unsent)) send(body, name);
