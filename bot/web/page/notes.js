// What the felt says: notes in a place of their own, and announcements for screen readers.

import { cardName } from "./cards.js";
import { button, listed, make, signed } from "./dom.js";
import { nameOf, sideName, sidesInOrder } from "./position.js";

/** @import {Position} from "./position.js" */
/** @typedef {"refusal" | "hint" | "lasting" | "outcome" | "notice" | "reaction"} Kind */

/** Milliseconds, for the kinds that pass by themselves. @type {Partial<Record<Kind, number>>} */
const SHOWN_FOR = { refusal: 7000, notice: 7000, reaction: 5000 };
/** A hand's outcome stays this long into the next hand. */
const OUTCOME_LINGERS = 2500;
const KEPT_ANNOUNCEMENTS = 20;

/** @param {Position | null} position @param {boolean} lasting */
const notices = (position, lasting) =>
  (position?.you.notices ?? []).filter((one) => one.lasting === lasting).map((one) => one.words);

export class Notes {
  element = make("div", "notes");
  log = make("div", "unseen");
  /** The latest news that was shown. @type {string[]} */
  #news = [];

  constructor() {
    this.log.setAttribute("role", "log");
  }

  /** @param {string} words */
  announce(words) {
    this.log.append(make("p", "", words));
    if (this.log.children.length > KEPT_ANNOUNCEMENTS) this.log.firstElementChild?.remove();
  }

  /** It replaces the last of its kind, and a tap puts it away.
   * @param {Kind} kind @param {string} words */
  add(kind, words, title = "") {
    this.clear(kind);
    const heading = title && make("strong", "", make("bdi", "", title), " ");
    const note = button(`note ${kind}`, () => note.remove(), heading, words);
    this.element.append(note);
    this.announce(`${title} ${words}`);
    if (SHOWN_FOR[kind]) setTimeout(() => note.remove(), SHOWN_FOR[kind]);
    return note;
  }

  /** @param {Kind} kind */
  clear(kind) {
    this.element.querySelector(`.${kind}`)?.remove();
  }

  /** @param {Position} position @param {Position | null} earlier */
  show(position, earlier) {
    const { table, you } = position;
    const [lead, more] = you.headline;
    const moved = table.decision !== earlier?.table.decision;
    this.#tellMoves(position, earlier);
    if (moved) this.clear("hint");
    this.#drawNotices(position, earlier);
    if (table.stopped && lead !== earlier?.you.headline[0]) this.announce(`${lead}.`);
    if (you.choices.length && (moved || !earlier?.you.choices.length))
      this.announce(`${lead}. ${more} ${you.restrictions}`);
  }

  /** @param {Position} position @param {Position | null} earlier */
  #tellMoves(position, earlier) {
    const { hand } = position.table;
    const before = earlier?.table.hand;
    if (!hand?.outcome) this.clear("outcome");
    if (!hand) return;
    const same = before?.number === hand.number;
    const scored = hand.outcome && hand.outcome.hand !== before?.outcome?.hand;
    const ended = hand.outcome?.hand === hand.number;
    if (scored && before && !ended) this.#showOutcome(position);
    if (!same) {
      const turned = hand.upCard ? ` and turned up the ${cardName(hand.upCard)}` : "";
      const held = position.you.cards.map(({ card }) => cardName(card));
      const holding = held.length ? ` You hold: ${listed(held)}.` : "";
      this.announce(`${nameOf(position, hand.dealer)} dealt${turned}.${holding}`);
      const old = this.element.querySelector(".outcome");
      setTimeout(() => old?.remove(), OUTCOME_LINGERS);
    }
    const fresh = hand.moves - (same ? before.moves : 0);
    if (fresh < 0) this.announce("The move was taken back.");
    for (const [seat, words] of fresh > 0 ? hand.told.slice(-fresh) : [])
      this.announce(`${nameOf(position, seat)} ${words}.`);
    if (same && hand.tricksDone > before.tricksDone && hand.lastTrick)
      this.announce(`${nameOf(position, hand.lastTrick.winner)} won the trick.`);
    if (ended && (scored || !same)) this.#showOutcome(position);
  }

  /** @param {Position} position */
  #showOutcome(position) {
    const { hand, score } = position.table;
    if (!hand?.outcome) return;
    const { words, title, points } = hand.outcome;
    const sides = sidesInOrder(position);
    const note = this.add("outcome", words, title);
    for (const side of sides.filter((side) => points[side])) {
      const name = make("bdi", "", sideName(position, side));
      note.append(" ", make("span", `gain side-${side}`, name, `\u00a0${signed(points[side])}`));
    }
    this.announce(`Score: ${sides.map((s) => `${sideName(position, s)} ${score[s]}`).join(", ")}.`);
  }

  /** Whatever a position no longer carries has stopped being true.
   * @param {Position} position @param {Position | null} earlier */
  #drawNotices(position, earlier) {
    const [lasting, before] = [position, earlier].map((each) => notices(each, true).join(" "));
    if (!lasting) this.clear("lasting");
    else if (lasting !== before) this.add("lasting", lasting);
    const told = notices(position, false);
    const fresh = told.filter((words) => !notices(earlier, false).includes(words));
    if (fresh.length) {
      this.#news = fresh;
      this.add("notice", fresh.join(" "));
    } else if (this.#news.some((words) => !told.includes(words))) this.clear("notice");
  }
}
