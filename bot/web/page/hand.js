// The viewer's cards and choices. It knows no rule: a move is offered only if the server lists it.

import { cardName, face } from "./cards.js";
import { button, fill, icon, make, redraw, region, setVariables } from "./dom.js";
import { flyIn } from "./motion.js";

/** @import {Card, Choice, Held} from "./frames.js" */
/** @import {Position} from "./position.js" */

const MOST_IN_A_ROW = 7;

/** Only someone who plays by keyboard wants the focus moved for them. */
let byKeyboard = false;
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => {
    byKeyboard = name === "keydown";
  });
}

/** Whether `cards` has all of `some`, counting twins. @param {Card[]} cards @param {Card[]} some */
function hasAll(cards, some) {
  /** @param {Card[]} among @param {Card} card */
  const copies = (among, card) => among.filter((each) => each === card).length;
  return some.every((card) => copies(cards, card) >= copies(some, card));
}

/** A key for each card, which differs between twins. @param {Held[]} held */
const keyed = (held) =>
  held.map((one, index) => ({
    ...one,
    key: `${one.card} ${held.slice(0, index).filter((other) => other.card === one.card).length}`,
  }));

/** @param {string} key */
const cardOf = (key) => key.split(" ")[0];

/** In rows, with whatever risks the most by itself, against mis-taps. @param {Choice[]} choices */
function arrange(choices) {
  const [main, plain, risky] = ["main", "plain", "risky"].map((row) =>
    choices.filter((one) => one.row === row),
  );
  if (main.length === 1) return [[...plain, ...main], risky];
  if (main.every((one) => one.suit)) return [[...main, ...plain], risky];
  const [numbered, named] = [main.filter((one) => !one.note), main.filter((one) => one.note)];
  return [[...plain, ...numbered], named, risky];
}

export class HandView {
  cards = region("section", "hand", "Your cards");
  choices = region("section", "choices", "Your choices");
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Position | null} */
  #position = null;
  /** The label of the moves that a tap on a card makes, if the viewer chose one. @type {string | null} */
  #mode = null;
  /** Keys, for a move that takes several cards. @type {string[]} */
  #picked = [];
  /** @type {string | null} */
  #hinted = null;
  #move;
  #explain;

  /** @param {(move: string) => void} move @param {(whyNot: string) => void} explain */
  constructor(move, explain) {
    this.#move = move;
    this.#explain = explain;
  }

  /** @param {Card} card */
  heldAt = (card) => this.#buttons.get(`${card} 0`)?.getBoundingClientRect();

  /** @param {Position} position @param {DOMRect | null} dealtFrom */
  show(position, dealtFrom) {
    const moved =
      position.table.decision !== this.#position?.table.decision ||
      !this.#position.you.choices.length;
    if (moved || !position.you.choices.length) {
      this.#mode = this.#hinted = null;
      this.#picked = [];
    }
    this.#position = position;
    this.#draw(position);
    if (moved && !document.activeElement?.closest("dialog, nav")) this.#focusFirst();
    if (dealtFrom) {
      [...this.cards.children].forEach((card, index) => {
        flyIn(card, dealtFrom, 45 * index);
      });
    }
  }

  /** @param {string} move */
  hint(move) {
    this.#hinted = move;
    if (this.#position) this.#draw(this.#position);
  }

  /** The moves that cards make now: those of the chosen label, or else the plain one-card ones.
   * @param {Choice[]} choices */
  #byCard(choices) {
    const label =
      this.#mode ?? choices.find((one) => one.cards.length === 1 && one.row === "plain")?.label;
    return choices.filter((one) => one.cards.length && one.label === label);
  }

  /** @param {Position} position */
  #draw(position) {
    const byCard = this.#byCard(position.you.choices);
    this.#drawCards(position, byCard);
    this.#drawChoices(position, byCard);
  }

  /** @param {Position} position @param {Choice[]} byCard */
  #drawCards({ table, you }, byCard) {
    const row = this.cards;
    const cards = keyed(you.cards);
    const picked = this.#picked.map(cardOf);
    const hinted = you.choices.find((one) => one.move === this.#hinted)?.cards ?? [];
    for (const [key, element] of this.#buttons) {
      if (cards.some((one) => one.key === key)) continue;
      element.remove();
      this.#buttons.delete(key);
    }
    setVariables(row, { n: cards.length });
    row.classList.toggle("long", cards.length > MOST_IN_A_ROW);
    row.classList.toggle("choosing", byCard.length > 0);
    row.classList.toggle(
      "idle",
      you.seat !== null && !!table.hand?.places[you.seat].out && !byCard.length,
    );
    cards.forEach(({ key, card, role, trump }, index) => {
      const element =
        this.#buttons.get(key) ??
        button("card", () => this.#tap(key), face(card), make("span", "role"));
      this.#buttons.set(key, element);
      const isPicked = this.#picked.includes(key);
      const usable = isPicked || byCard.some((one) => hasAll(one.cards, [...picked, card]));
      const name = [cardName(card), role ?? (trump && "trump")].filter(Boolean).join(", ");
      element.setAttribute("aria-label", usable ? `${byCard[0].label}: ${name}` : name);
      element.setAttribute("aria-disabled", String(!usable));
      element.ariaPressed = byCard[0]?.cards.length > 1 ? String(isPicked) : null;
      element.dataset.card = card;
      element.classList.toggle("of-trump", trump);
      element.classList.toggle("hinted", hinted.includes(card));
      const [first, rest] = role?.split(" ") ?? [];
      fill(/** @type {Element} */ (element.lastChild), first, rest && make("span", "", ` ${rest}`));
      // A narrow screen holds a long hand in two rows.
      const half = Math.ceil(cards.length / 2);
      setVariables(element, { i: index, half, row: Math.floor(index / half) });
      // Moving an element takes its focus away.
      if (row.children[index] !== element) row.insertBefore(element, row.children[index] ?? null);
    });
  }

  /** @param {string} key */
  #tap(key) {
    const position = this.#position;
    if (!position) return;
    if (this.#buttons.get(key)?.ariaDisabled !== "false") {
      if (position.you.whyNot) this.#explain(position.you.whyNot);
      return;
    }
    const single = this.#byCard(position.you.choices).find(
      (one) => String(one.cards) === cardOf(key),
    );
    if (single) return this.#move(single.move);
    this.#picked = this.#picked.includes(key)
      ? this.#picked.filter((one) => one !== key)
      : [...this.#picked, key];
    this.#draw(position);
  }

  /** What the arrow keys move among. @returns {HTMLElement[]} */
  #usable() {
    const cards = [...this.cards.querySelectorAll("button")];
    const buttons = [...this.choices.querySelectorAll("button")];
    return [...cards, ...buttons].filter((one) => !one.matches(":disabled, [aria-disabled=true]"));
  }

  #focusFirst() {
    if (byKeyboard) this.#usable()[0]?.focus();
  }

  /** False if there is nothing to choose. @param {number} step */
  focusNext(step) {
    const all = this.#usable();
    const at = all.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    all.at(at < 0 ? Math.min(step, 0) : (at + step) % all.length)?.focus();
    return all.length > 0;
  }

  /** @param {string | null} mode */
  #choose(mode) {
    this.#mode = mode;
    this.#picked = [];
    if (this.#position) this.#draw(this.#position);
    this.#focusFirst();
  }

  /** @param {Position} position @param {Choice[]} byCard */
  #drawChoices({ table, you }, byCard) {
    const facts = [table.decision, you.choices, this.#mode, this.#picked, this.#hinted];
    redraw(this.choices, facts, () => {
      if (this.#mode !== null) return this.#picking(byCard);
      const rest = you.choices.filter((one) => !byCard.includes(one));
      // Moves that differ only in their cards share one button.
      const distinct = rest.filter(
        (one) => !one.cards.length || rest.find((other) => other.label === one.label) === one,
      );
      const rows = arrange(distinct).map((row) => row.map((one) => this.#choice(one, rest)));
      return [
        you.restrictions && make("p", "small", you.restrictions),
        you.tip && make("p", "small tip", you.tip),
        ...rows.map(
          (row) => row.length > 0 && make("div", row.length > 3 ? "row many" : "row", ...row),
        ),
      ];
    });
  }

  /** @param {Choice} choice @param {Choice[]} all */
  #choice(choice, all) {
    const { label, note, row, suit, cards } = choice;
    const alike = cards.length ? all.filter((one) => one.label === label) : [choice];
    const hinted = alike.some((one) => one.move === this.#hinted);
    const act = () => (cards.length ? this.#choose(label) : this.#move(choice.move));
    const made = button(
      `${row}${hinted ? " hinted" : ""}`,
      act,
      suit && icon(suit, `suit-${suit}`),
      make(
        "span",
        "",
        make("span", "label", cards.length ? `${label}…` : label),
        note && make("small", "", ` ${note}`),
      ),
    );
    if (!cards.length) made.dataset.move = choice.move;
    return made;
  }

  /** @param {Choice[]} byCard */
  #picking(byCard) {
    const { label, cards } = byCard[0];
    const picked = this.#picked.map(cardOf);
    const whole = byCard.find((one) => hasAll(picked, one.cards));
    const confirm = button("gold", () => whole && this.#move(whole.move), label);
    confirm.disabled = !whole;
    const asked = cards.length > 1 ? `pick ${cards.length} cards` : "pick the card to lay away";
    return [
      make("p", "", make("strong", "", `${label}: `), asked),
      make(
        "div",
        "row",
        button("plain", () => this.#choose(null), "Cancel"),
        cards.length > 1 && confirm,
      ),
    ];
  }
}
