// The middle of the felt: the kitty, and the trick that gathers there.

import { chip, faceDown, faceUp } from "./cards.js";
import { make, redraw, region } from "./dom.js";
import { flyIn, gather } from "./motion.js";
import { compass, nameOf } from "./position.js";

/** @import {Hand, Play} from "./frames.js" */
/** @import {Position} from "./position.js" */
/** @import {Seats} from "./seats.js" */

/** Milliseconds for which a finished trick lies there, unless the game moves on sooner. */
const TIME_TO_READ = 1300;

/** @param {(Node | string)[]} words @param {string[]} cards */
const aside = (words, cards) =>
  make("span", "aside", make("span", "", ...words), make("span", "chips", ...cards.map(chip)));

export class Middle {
  #trick = region("div", "trick", "This trick");
  #kitty = make("div", "kitty");
  element = make("div", "middle", this.#trick, this.#kitty);
  /** The cards on the felt, by hand, trick, seat and card. @type {Map<string, HTMLElement>} */
  #lying = new Map();
  /** Set while they are a finished trick. @type {number | null} */
  #winner = null;
  #timer = 0;
  #seats;

  /** @param {Seats} seats */
  constructor(seats) {
    this.#seats = seats;
  }

  /**
   * @param {Position} position @param {Hand | null} before
   * @param {(card: string) => DOMRect | undefined} heldAt  Where one of the viewer's cards is.
   * @param {boolean} still  A finished trick stays.
   */
  show(position, before, heldAt, still) {
    this.#drawKitty(position);
    const hand = position.table.hand;
    if (!hand) return this.#sweep();
    const { number, tricksDone, lastTrick, trick } = hand;
    const same = before?.number === number;
    const undone = same && hand.moves < before.moves;
    if (undone) this.#winner = null;
    /** @param {Play} play */
    const from = ([seat, card]) =>
      (seat === position.you.seat && heldAt(card)) || this.#seats.box(seat);
    const source = same && !undone ? from : null;
    const justDone = still ? tricksDone && !trick.length : same && before.tricksDone < tricksDone;
    if (justDone && lastTrick) {
      this.#lay(position, `${number} ${tricksDone - 1}`, lastTrick.plays, lastTrick.winner, source);
      this.#winner = lastTrick.winner;
      if (!still) this.#timer = setTimeout(() => this.#sweep(), TIME_TO_READ);
    }
    if (trick.length || !tricksDone || this.#winner === null)
      this.#lay(position, `${number} ${tricksDone}`, trick, hand.winning, source);
  }

  #sweep() {
    const cards = [...this.#lying.values()];
    clearTimeout(this.#timer);
    if (this.#winner === null) for (const card of cards) card.remove();
    else gather(cards, this.#trick.getBoundingClientRect(), this.#seats.box(this.#winner));
    this.#lying.clear();
    this.#winner = null;
  }

  /**
   * @param {Position} position @param {string} trick @param {Play[]} plays
   * @param {number | null} best @param {((play: Play) => DOMRect) | null} source
   */
  #lay(position, trick, plays, best, source) {
    const keys = plays.map((play) => `${trick} ${play}`);
    if ([...this.#lying.keys()].some((key) => !keys.includes(key))) this.#sweep();
    plays.forEach((play, index) => {
      const [seat, card] = play;
      let laid = this.#lying.get(keys[index]);
      if (!laid) {
        laid = faceUp(card, `${position.table.seats[seat].name}: `);
        this.#lying.set(keys[index], laid);
        this.#trick.append(laid);
        if (source) flyIn(laid, source(play));
      }
      laid.dataset.at = compass(position, seat);
      laid.classList.toggle("winning", seat === best && plays.length > 1);
    });
  }

  /** @param {Position} position */
  #drawKitty(position) {
    const hand = position.table.hand;
    const { upCard = null, under = null } = hand ?? {};
    const beforePlay = hand && !hand.trick.length && !hand.tricksDone && hand.turn !== null;
    const lies = beforePlay && upCard && (hand.kitty ?? (hand.pickedUp ? "taken" : null));
    const shown = beforePlay && under ? { ...under, name: nameOf(position, under.seat) } : null;
    const taker = lies === "taken" && hand && nameOf(position, hand.dealer);
    redraw(this.#kitty, [hand?.number, upCard, lies, taker, shown], () => [
      lies === "up" &&
        upCard &&
        make("span", "pack", faceDown(), faceDown(), faceUp(upCard, "Turned up: ")),
      lies === "down" && make("span", "pack down", faceDown(), faceDown()),
      lies === "down" && upCard && aside(["Turned down"], [upCard]),
      taker && upCard && aside([make("bdi", "", taker), " picked up"], [upCard]),
      shown && aside([make("bdi", "", shown.name), " went under"], shown.cards),
    ]);
  }
}
