// A study page: it hands its position to the felt, and takes each step without a reload.

import { Felt } from "./felt.js";

/** @type {XMLHttpRequest | null} */
let pending = null;

function draw() {
  const felt = document.querySelector("euchre-felt");
  if (!(felt instanceof Felt)) return;
  felt.show(JSON.parse(felt.dataset.position ?? ""));
  // Here the page can scroll, so a crowded felt grows.
  const room = felt.firstElementChild;
  if (room && room.scrollHeight > room.clientHeight + 1)
    felt.style.minHeight = `${room.scrollHeight}px`;
}

/** Unlike DOMParser, this request is allowed to make a document under our Content-Security-Policy.
 * @param {string} address @param {URLSearchParams | null} form @param {string} pressed */
function load(address, form, pressed = "") {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "document" });
  const overtaken = pending;
  pending = request;
  overtaken?.abort();
  request.open(form ? "POST" : "GET", address);
  request.onloadend = () => {
    if (request !== pending) return;
    const next = request.responseXML?.querySelector("main");
    if (!next) return failed();
    if (request.getResponseHeader("Refresh")) return location.assign(address);
    document.querySelector("main")?.replaceWith(next);
    document.title = request.responseXML?.title ?? "";
    if (!form) history.replaceState(null, "", address);
    scrollTo(0, 0);
    draw();
    const wanted = [`[data-step="${CSS.escape(pressed)}"]`, "[data-focus]", "h1"];
    const focus = wanted.map((one) => next.querySelector(one)).find(Boolean);
    if (focus instanceof HTMLElement) focus.focus({ preventScroll: true });
  };
  request.send(form);
}

function failed() {
  const felt = document.querySelector("euchre-felt");
  if (felt instanceof Felt) felt.notes.add("refusal", "Cannot reach the table. Try again.");
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-step]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  load(link.href, null, link.dataset.step);
});

addEventListener("move", (event) => {
  const form = document.forms.namedItem("answer");
  if (!form) return;
  const fields = new URLSearchParams([...new FormData(form)].map((pair) => pair.map(String)));
  fields.set(
    "pick",
    JSON.parse(form.dataset.picks ?? "")[/** @type {CustomEvent} */ (event).detail],
  );
  if (form.method === "post") load(form.action, fields);
  else load(`${form.action}?${fields}`, null);
});

draw();
