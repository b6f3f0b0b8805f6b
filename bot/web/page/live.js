// Keeps a plain page up to date, and runs its clocks. A reload would not outlast an outage.
// A television runs this too, so it keeps to what browsers had in 2018.

const EVERY = 2500;
const PATIENCE = 10000;
/** The longest that the server holds a request for a page that has not changed. */
const HELD = 25000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** Each part of the page, as the server wrote it. */
let written = new Map(Array.from(main.children, (part) => [part, part.outerHTML]));
let version = "";
/** Milliseconds by which the server's clock is ahead of ours. NaN until it has said. */
let ahead = Number.NaN;
let waiting = 0;
/** @type {XMLHttpRequest | null} */
let latest = null;

const signal = document.body.appendChild(document.createElement("p"));
Object.assign(signal, { className: "signal", hidden: true, textContent: "Reconnecting…" });
signal.setAttribute("role", "status");

/** A part that has not changed is left alone, with its focus and whatever is typed in it.
 * @param {Element} fresh */
function adopt(fresh) {
  const old = new Map(Array.from(written, ([part, html]) => [html, part]));
  written = new Map();
  for (const part of Array.from(fresh.children)) {
    written.set(old.get(part.outerHTML) || part, part.outerHTML);
    old.delete(part.outerHTML);
  }
  for (const part of Array.from(main.children)) if (!written.has(part)) part.remove();
  Array.from(written.keys()).forEach((part, at) => {
    if (main.children[at] !== part) main.insertBefore(part, main.children[at] || null);
  });
  document.dispatchEvent(new Event("redrawn"));
}

/** @param {XMLHttpRequest} request */
function answered(request) {
  const page = request.status === 304 ? null : request.responseXML;
  const fresh = page ? page.querySelector("main") : null;
  const now = Number(request.getResponseHeader("Euchre-Now"));
  const moved = request.status === 200 && request.responseURL !== location.href.split("#")[0];
  if (moved) return location.replace(request.responseURL);
  if (request.status === 403 && fresh && fresh.matches(".sheet")) return location.reload();
  // Anything else without our header is a proxy's, or no answer at all.
  signal.hidden = now > 0;
  if (!now) return;
  ahead = 1000 * now - Date.now();
  version = request.getResponseHeader("ETag") || "";
  if (fresh) adopt(fresh);
  tick();
}

export const look = () => ask(false);

/** @param {boolean} wait For a change. */
function ask(wait) {
  clearTimeout(waiting);
  // Not `fetch`, whose text the page's policy would not let us parse.
  const request = new XMLHttpRequest();
  const before = latest;
  latest = request;
  if (before) before.abort();
  request.open("GET", location.href);
  if (version) request.setRequestHeader("If-None-Match", version);
  if (wait) request.setRequestHeader("Prefer", "wait");
  request.responseType = "document";
  request.timeout = wait ? PATIENCE + HELD : PATIENCE;
  request.onloadend = () => {
    if (request !== latest) return;
    waiting = setTimeout(() => ask(Boolean(signal.hidden)), EVERY);
    answered(request);
  };
  request.send();
}

function tick() {
  for (const clock of Array.from(main.querySelectorAll("[role=timer]"))) {
    const ends = clock.getAttribute("data-ends");
    const seconds = ends
      ? Number(ends) - (Date.now() + ahead) / 1000
      : clock.getAttribute("data-left");
    const left = Math.max(0, Math.ceil(Number(seconds)));
    if (Number.isNaN(left)) continue;
    const words = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (clock.textContent !== words) clock.textContent = words;
    clock.classList.toggle("urgent", left <= 60);
  }
}

document.addEventListener("visibilitychange", () => document.hidden || look());
addEventListener("online", look);
addEventListener("offline", look);
setInterval(tick, 250);
look();
