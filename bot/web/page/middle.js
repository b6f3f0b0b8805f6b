// The middle of the felt: the kitty, and the trick that gathers there.

import { chip, faceDown, faceUp } from "./cards.js";
import { byId, make, redraw } from "./dom.js";
import { flyIn, gather } from "./motion.js";
import { compass, nameOf, seatBox } from "./seats.js";

/** @import {Hand, Play, State} from "./frames.js" */

/** Milliseconds for which a finished trick lies there, unless the next lead comes sooner. */
const TIME_TO_READ = 1300;

/** The cards on the felt, by hand, trick, seat and card. @type {Map<string, HTMLElement>} */
const lying = new Map();
/** Set while they are a finished trick. @type {{winner: number, timer: number} | null} */
let finished = null;

function sweep() {
  const cards = [...lying.values()];
  lying.clear();
  if (finished) {
    clearTimeout(finished.timer);
    gather(cards, byId("trick").getBoundingClientRect(), seatBox(finished.winner));
  } else {
    for (const card of cards) card.remove();
  }
  finished = null;
}

/**
 * @param {State} state @param {string} trick @param {Play[]} plays @param {number | null} best
 * @param {((play: Play) => DOMRect) | null} source
 */
function lay(state, trick, plays, best, source) {
  const keys = plays.map((play) => `${trick} ${play}`);
  if ([...lying.keys()].some((key) => !keys.includes(key))) sweep();
  plays.forEach((play, index) => {
    const [seat, card] = play;
    let laid = lying.get(keys[index]);
    if (!laid) {
      laid = faceUp(card, `${state.table.seats[seat].name}: `);
      laid.dataset.at = compass(state, seat);
      lying.set(keys[index], laid);
      byId("trick").append(laid);
      if (source) flyIn(laid, source(play));
    }
    laid.classList.toggle("winning", seat === best && plays.length > 1);
  });
}

/**
 * @param {State} state @param {Hand | null} before
 * @param {(card: string) => DOMRect | undefined} heldAt  Where one of the viewer's cards is.
 */
export function drawTrick(state, before, heldAt) {
  const hand = state.table.hand;
  if (!hand) return sweep();
  /** @param {Play} play */
  const source = ([seat, card]) => (seat === state.you.seat && heldAt(card)) || seatBox(seat);
  const { number, tricksDone, lastTrick, trick } = hand;
  const justDone = before?.number === number && before.tricksDone < tricksDone;
  if (justDone && lastTrick) {
    lay(state, `${number} ${tricksDone - 1}`, lastTrick.plays, lastTrick.winner, source);
    finished = { winner: lastTrick.winner, timer: setTimeout(sweep, TIME_TO_READ) };
  }
  const undone = before !== null && hand.moves < before.moves;
  if (trick.length || undone || !finished) {
    if (undone && before.number === number && finished) {
      clearTimeout(finished.timer);
      finished = null;
    }
    lay(state, `${number} ${tricksDone}`, trick, hand.winning, before && !undone ? source : null);
  }
}

/** @param {(Node | string)[]} words @param {string[]} cards */
const aside = (words, cards) =>
  make("span", "aside", make("span", "", ...words), make("span", "chips", ...cards.map(chip)));

/** @param {State} state @param {boolean} dealt */
export function drawKitty(state, dealt) {
  const hand = state.table.hand;
  const kitty = byId("kitty");
  const { upCard = null, under = null } = hand ?? {};
  const beforePlay = hand && !hand.trick.length && !hand.tricksDone && hand.turn !== null;
  const lies = beforePlay && upCard && (hand.kitty ?? (hand.pickedUp ? "taken" : null));
  const shown = beforePlay && under ? { ...under, name: nameOf(state, under.seat) } : null;
  const taker = lies === "taken" && hand && nameOf(state, hand.dealer);
  redraw(kitty, [hand?.number, upCard, lies, taker, shown], () => [
    lies === "up" &&
      upCard &&
      make("span", "pack", faceDown(), faceDown(), faceUp(upCard, "Turned up: ")),
    lies === "down" && make("span", "pack", faceDown(), faceDown()),
    lies === "down" && upCard && aside(["Turned down"], [upCard]),
    taker && upCard && aside([make("bdi", "", taker), " picked up"], [upCard]),
    shown && aside([make("bdi", "", shown.name), " went under"], shown.cards),
  ]);
  const pack = kitty.querySelector(".pack");
  if (dealt && hand && pack) flyIn(pack, seatBox(hand.dealer), 250);
}

/** @param {State} state */
export function drawLastTrick(state) {
  const trick = state.table.hand?.lastTrick;
  byId("last-trick").toggleAttribute("disabled", !trick);
  if (!trick) return;
  const names = state.table.seats.map((_, seat) => nameOf(state, seat));
  redraw(byId("last-trick-body"), [trick, names], () => [
    make(
      "ol",
      "plays",
      ...trick.plays.map(([seat, card]) =>
        make(
          "li",
          seat === trick.winner ? "winner" : "",
          faceUp(card),
          make("bdi", "", names[seat]),
        ),
      ),
    ),
    make("p", "", make("strong", "", make("bdi", "", names[trick.winner]), " won it. "), trick.why),
  ]);
}
