// Plays the viewer's only legal card. The server gets an ordinary move, after a pause that is drawn
// from the time that they themselves take over a real choice, so nobody can tell the two apart.

import { wants } from "./preferences.js";

/** @import {State} from "./frames.js" */

/** Milliseconds. These give way, one by one, to the viewer's own. */
const FIRST_PAUSES = [1600, 2000, 2400, 2900, 3400, 4200, 5300, 7500];
/** A pause must end within the shortest timer. */
const LONGEST = 20_000;
const SPREAD = 0.3;

/** @returns {number[]} */
const pauses = () => JSON.parse(localStorage.getItem("pauses") ?? "null") ?? FIRST_PAUSES;

export class OnlyCard {
  /** The viewer's turn, until they have moved. @type {{state: State, since: number} | null} */
  #turn = null;
  #timer = 0;
  /** They let a turn go by. Now a prompt card could only be a forced one. */
  #absent = false;
  /** @type {State["table"]["hand"]} */
  #hand = null;
  #play;

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.#play = play;
  }

  /** Whether a card is about to be played. @param {State} state */
  show(state) {
    const { table, you } = state;
    const waited = this.#turn?.state.table.decision ?? null;
    if (you.choices.length && waited === table.decision) return this.#timer !== 0;
    if (waited !== null && waited !== table.decision) this.#absent = true;
    const [before, hand] = [this.#hand, table.hand];
    const undone = before && hand?.number === before.number && hand.moves < before.moves;
    this.#hand = hand;
    this.stop();
    this.#turn = you.choices.length ? { state, since: Date.now() } : null;
    if (!you.onlyCard || !wants("only-card") || this.#absent || undone) return false;
    this.#playSoon(you.choices[0].move);
    return true;
  }

  /** @param {string} move */
  #playSoon(move) {
    const own = pauses();
    const usual = own[Math.floor(Math.random() * own.length)];
    const play = () => {
      // Until `moved`: the connection may be down, or the felt may take it for a second tap.
      this.#playSoon(move);
      // Nobody could make a real choice on a page that is out of sight.
      if (!document.hidden && wants("only-card")) this.#play(move);
    };
    this.#timer = setTimeout(play, usual * (1 + SPREAD * (Math.random() - 0.5)));
  }

  /** The viewer's move is on its way. */
  moved() {
    const turn = this.#turn;
    this.stop();
    this.#turn = null;
    this.#absent = false;
    // An only card follows suit, so it is that kind of play that it must pass for.
    if (!turn?.state.table.hand?.trick.length || turn.state.you.onlyCard) return;
    const took = Date.now() - turn.since;
    if (took < LONGEST)
      localStorage.setItem("pauses", JSON.stringify([...pauses().slice(1), took]));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
