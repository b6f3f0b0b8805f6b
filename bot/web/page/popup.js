// A dialog, which a tap outside it closes.

import { button, link, make, redraw } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Link} from "./frames.js" */

/** @param {Link[]} links */
export const linkRow = (links) =>
  links.length > 0 && make("p", "row", ...links.map(({ label, href }) => link(label, href)));

export class Popup {
  #heading = make("h2", "");
  #body = make("div", "stack");
  /** For what the server says while it is open. */
  news = make("p", "news");
  #foot = make("div", "row foot");
  element = make("dialog", "", this.#heading, this.#body, this.news, this.#foot);

  constructor() {
    this.news.setAttribute("role", "alert");
    this.#heading.tabIndex = -1;
    this.element.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const box = this.element.getBoundingClientRect();
      const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
      if (target === this.element && outside) this.close();
    });
  }

  /**
   * @param {string} title @param {unknown} facts @param {() => Child[]} draw
   * @param {string} wayOut  The label of the button that closes it.
   * @param {Child} other  The button beside that.
   */
  draw(title, facts, draw, wayOut = "Close", other = null) {
    this.#heading.textContent = title;
    this.element.setAttribute("aria-label", title);
    redraw(this.#body, facts, draw);
    const close = button("", () => this.close(), wayOut);
    redraw(this.#foot, [title, wayOut, other instanceof Node && other.textContent], () => [
      close,
      other,
    ]);
  }

  open() {
    if (!this.element.isConnected) return;
    for (const other of document.querySelectorAll("dialog")) other.close();
    this.news.textContent = "";
    this.element.showModal();
    this.#heading.focus();
  }

  close() {
    this.element.close();
  }
}
