// Building elements. Text is only ever set as text.

/** @typedef {Node | string | false | null | undefined} Child */

/** The drawings, from a page at any depth. */
export const ART = new URL("art.svg", import.meta.url).pathname;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {Child[]} children
 */
export function make(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  fill(made, ...children);
  return made;
}

/** A part that a screen reader can name.
 * @param {"section" | "nav" | "div"} tag @param {string} classes @param {string} label */
export function region(tag, classes, label) {
  const made = make(tag, classes);
  made.setAttribute("aria-label", label);
  if (tag === "div") made.setAttribute("role", "group");
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  fill(made, ...children);
  return made;
}

/** A symbol of art.svg. @param {string} id @param {string} classes */
export const icon = (id, classes = "") =>
  shape(
    "svg",
    { class: `icon ${classes}`, "aria-hidden": "true" },
    shape("use", { href: `${ART}#${id}` }),
  );

/** For screen readers only. @param {string} words */
export const unseen = (words) => make("span", "unseen", words);

/** The second half of a double click would land on whatever the first brought up.
 * @param {string} classes @param {() => void} act @param {Child[]} children */
export function button(classes, act, ...children) {
  const made = make("button", classes, ...children);
  made.type = "button";
  made.addEventListener("click", (event) => event.detail > 1 || act());
  return made;
}

/** It looks like a button. @param {string} label @param {string} href */
export const link = (label, href, classes = "") =>
  Object.assign(make("a", `button ${classes}`, label), { href });

/**
 * @param {string} label @param {string | undefined} about @param {boolean} checked
 * @param {(on: boolean) => void} act
 */
export function checkbox(label, about, checked, act) {
  const box = Object.assign(make("input", ""), { type: "checkbox", name: label, checked });
  box.addEventListener("change", () => act(box.checked));
  const words = make("span", "", label, about && make("span", "small", about));
  return make("label", "check", box, words);
}

/**
 * @param {string} name @param {import("./frames.js").Item[]} items
 * @param {(value: string) => void} act
 */
export function select(name, items, act) {
  const options = items.map(({ label, value, chosen }) => new Option(label, value, chosen, chosen));
  const none = Object.assign(new Option("Choose…", "", true, true), { disabled: true });
  const made = make("select", "", !items.some((item) => item.chosen) && none, ...options);
  made.name = name;
  made.setAttribute("aria-label", name);
  made.addEventListener("change", () => act(made.value));
  return made;
}

/** Passes a message up to the table that holds the socket.
 * @param {Element} from @param {import("./frames.js").Message} message */
export function ask(from, message) {
  from.dispatchEvent(new CustomEvent("ask", { detail: message, bubbles: true }));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** Redraws only if `facts` have changed, which keeps animations. A field with a `name` keeps the
 * focus anyway. True if it did.
 * @param {Element} parent @param {unknown} facts @param {() => Child[]} draw */
export function redraw(parent, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(parent) === key) return false;
  drawnFrom.set(parent, key);
  const focused = parent.querySelector(":focus")?.getAttribute("name");
  fill(parent, ...draw());
  const again = focused && parent.querySelector(`[name="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus();
  return true;
}

/** @param {HTMLElement} target @param {Record<string, string | number>} values */
export function setVariables(target, values) {
  for (const [name, value] of Object.entries(values))
    target.style.setProperty(`--${name}`, String(value));
  return target;
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
