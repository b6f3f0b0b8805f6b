// <euchre-keypad> holds a text field, and keys that write in it. With `data-most` the keys pick so
// many cards. Without, each adds a move, and the one with no value takes the last back.

class Keypad extends HTMLElement {
  #field = /** @type {HTMLInputElement} */ (this.querySelector("input"));
  #most = Number(this.dataset.most ?? 0);

  connectedCallback() {
    this.#field.addEventListener("input", () => this.#mark());
    for (const key of this.querySelectorAll("button"))
      key.addEventListener("click", () =>
        (this.#most ? this.#pick : this.#add).call(this, key.value),
      );
    this.#mark();
  }

  #cards = () => this.#field.value.split(/[\s,]+/).filter(Boolean);

  #mark() {
    if (!this.#most) return;
    for (const key of this.querySelectorAll("button"))
      key.setAttribute("aria-pressed", String(this.#cards().includes(key.value)));
  }

  /** A card that is tapped once too often is put back. @param {string} card */
  #pick(card) {
    const held = this.#most === 1 ? [] : this.#cards();
    const others = held.filter((one) => one !== card);
    const copies = held.length - others.length;
    const isFull = held.length >= this.#most;
    const cards = isFull || copies >= Number(this.dataset.copies) ? others : [...held, card];
    this.#field.value = cards.join(" ");
    this.#mark();
    if (isFull || cards.length < this.#most) return;
    this.querySelector("details")?.removeAttribute("open");
    const next = this.nextElementSibling;
    const wanted = next instanceof Keypad && !next.#field.value ? next : null;
    wanted?.querySelector("details")?.setAttribute("open", "");
    (wanted ?? this).querySelector("summary")?.focus();
  }

  /** @param {string} move */
  #add(move) {
    const moves = this.#field.value.split(/,\s*/).filter(Boolean);
    if (!move) moves.pop();
    else if (move === "alone" && moves.length) moves.push(`${moves.pop()} alone`);
    else moves.push(move);
    this.#field.value = moves.join(", ");
    this.#field.scrollLeft = this.#field.scrollWidth;
  }
}

customElements.define("euchre-keypad", Keypad);
