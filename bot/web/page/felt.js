// <euchre-felt> draws any position that it is given, and reports the move that is chosen on it.

import { fill, make, region } from "./dom.js";
import { HandView } from "./hand.js";
import { Middle } from "./middle.js";
import { Notes } from "./notes.js";
import "./preferences.js";
import { drawScore } from "./score.js";
import { Seats } from "./seats.js";

/** @import {Position} from "./position.js" */

/** Milliseconds after a move in which a tap is the same tap again, and not the next trick's. */
const SECOND_TAP = 900;
/** Each leaves out more ornament than the one before. */
const ROOMS = ["ample", "snug", "tight"];
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Its `move` event has the move, as records write it, in `detail`. With the attribute `still`,
 * a finished trick lies there until the next position. */
export class Felt extends HTMLElement {
  /** These three are for the page's own: buttons that answer a note, a timer, and its tools. */
  controls = make("div", "controls row");
  clock = make("span", "");
  tools = region("nav", "tools", "Tools");
  notes = new Notes();

  #score = region("section", "scoreboard", "Score");
  #cloth = region("section", "cloth", "Table");
  #words = make("p", "");
  #room = make("div", "room");
  #seats = new Seats();
  #middle = new Middle(this.#seats);
  #hand = new HandView(
    (move) => this.choose(move),
    (why) => this.notes.add("hint", why),
  );
  /** @type {Position | null} */
  #shown = null;
  #readyAt = 0;
  #listening = new AbortController();
  #changes = new MutationObserver(() => this.#fit());

  constructor() {
    super();
    const hand = this.#hand;
    this.#cloth.append(this.#seats.element, this.#middle.element);
    const prompt = make("div", "prompt", this.#words, this.clock);
    const rail = [this.notes.element, this.controls, prompt, hand.choices, this.tools];
    const play = make("div", "play", this.#cloth, hand.cards);
    this.#room.append(this.#score, play, make("div", "rail", ...rail));
    new ResizeObserver(() => this.#fit()).observe(this);
    for (const part of [this.notes.element, this.controls, hand.choices])
      this.#changes.observe(part, { childList: true });
  }

  connectedCallback() {
    this.replaceChildren(this.#room, this.notes.log);
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  /** What differs from the last one is animated and announced. @param {Position} position */
  show(position) {
    const { table, you } = position;
    const earlier = this.#shown;
    const before = earlier?.table.hand ?? null;
    const { hand } = table;
    const dealt = !!hand && hand.number > (before?.number ?? 0) && !hand.tricksDone;
    this.#shown = position;
    this.dataset.decision = String(table.decision);
    this.classList.toggle("watching", you.seat === null);
    this.classList.toggle("your-turn", you.choices.length > 0);
    this.#cloth.dataset.players = String(table.seats.length);
    this.#cloth.classList.toggle("calling", !hand?.trump);
    drawScore(this.#score, position);
    this.#seats.show(position, dealt);
    this.#middle.show(position, before, this.#hand.heldAt, this.hasAttribute("still"));
    this.#hand.show(position, dealt && hand ? this.#seats.box(hand.dealer) : null);
    const [lead, more] = you.headline;
    fill(this.#words, make("strong", "lead", lead), " ", make("span", "more", more));
    this.notes.show(position, earlier);
    this.#fit();
  }

  /** Marks one of the choices, until the position changes.
   * @param {string} move @param {string} words */
  hint(move, words, title = "") {
    this.#hand.hint(move);
    this.notes.add("hint", words, title);
  }

  /** As a tap on it does. @param {string} move */
  choose(move) {
    const event = new CustomEvent("move", { detail: move, bubbles: true });
    if (event.timeStamp < this.#readyAt) return;
    this.#readyAt = event.timeStamp + SECOND_TAP;
    this.dispatchEvent(event);
  }

  /** Nothing floats, so what does not fit would push the last part out. Only the notes scroll. */
  #fit() {
    this.#changes.takeRecords();
    const notes = this.notes.element;
    const bottom = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom;
    for (const room of ROOMS) {
      this.dataset.room = room;
      const over = Math.max(bottom(this.#hand.cards), bottom(this.tools)) - bottom(this);
      if (over < 1 && notes.scrollHeight <= notes.clientHeight + 1) return;
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // A key that is held down would play the next card too.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const elsewhere = document.querySelector("dialog[open], :is(input, select):focus");
    if (!(event.key in ARROWS) || event.altKey || event.metaKey || elsewhere) return;
    if (this.#hand.focusNext(ARROWS[event.key])) event.preventDefault();
  }
}

customElements.define("euchre-felt", Felt);
