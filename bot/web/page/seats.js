// The players round the felt, with the viewer at the bottom.

import { chip, faceDown } from "./cards.js";
import { count, icon, make, redraw, setVariables, unseen } from "./dom.js";
import { flyIn } from "./motion.js";
import { compass, nameOf } from "./position.js";

/** @import {Position} from "./position.js" */
/** @typedef {ReturnType<typeof seatFacts>} Facts */

/** @param {Position} position @param {number} index */
function seatFacts(position, index) {
  const { hand, seats } = position.table;
  const viewer = position.you.seat;
  const own = index === viewer;
  const allies = hand?.allies ?? [];
  return {
    ...seats[index],
    ...hand?.places[index],
    own,
    shownAs: nameOf(position, index),
    partner: !own && viewer !== null && seats[viewer].side === seats[index].side,
    ally:
      allies.includes(index) && (!own && allies.includes(viewer ?? -1) ? "Your ally" : "Allied"),
    dealer: hand?.dealer === index,
    called: hand?.maker === index ? hand.trump?.suit : undefined,
  };
}

/** @param {Facts} seat */
function avatar({ computer, away, name }) {
  const made = make("span", "avatar", computer || away ? icon("robot") : [...name][0]);
  made.setAttribute("aria-hidden", "true");
  return made;
}

/** @param {Facts} seat */
function caption(seat) {
  if (seat.away) return "Away";
  if (seat.out) return "Sits out";
  if (seat.alone) return "Alone";
  return seat.partner && seat.name !== "Partner" ? "Partner" : seat.ally;
}

/** @param {Facts} seat */
function plate(seat) {
  const { called, tricks } = seat;
  const note = caption(seat);
  const marks = [
    seat.guest && make("span", "caption guest", "Guest"),
    note && make("span", "caption", note),
    seat.dealer && make("span", "mark dealer", "Dealer"),
    called && make("span", `mark maker suit-${called}`, icon(called), unseen("made trump")),
    !!tricks &&
      make(
        "span",
        "mark tricks",
        String(tricks),
        unseen(count(tricks, "trick").replace(/\d+/, "")),
      ),
  ];
  return make("span", "plate", make("bdi", "name", seat.shownAs), make("span", "marks", ...marks));
}

/** What a seat says takes the place of the backs of its cards. @param {Facts} seat */
function holding({ open, held = 0, out, own, said }) {
  const words = said && make("span", "said", said);
  if (own) return [words];
  if (open) return [words, make("span", "open-hand", ...open.map(chip))];
  const backs = Array.from({ length: out ? 0 : held }, (_, i) => setVariables(faceDown(), { i }));
  const fan = setVariables(make("span", "fan", ...backs), { n: held });
  return [make("span", "holding", words || fan)];
}

export class Seats {
  element = make("div", "seats");

  /** Where a seat's cards come from and go to. @param {number} seat */
  box = (seat) => (this.element.children[seat] ?? this.element).getBoundingClientRect();

  /** @param {Position} position @param {boolean} dealt  A new hand has just been dealt. */
  show(position, dealt) {
    const { seats, hand, stopped } = position.table;
    redraw(this.element, seats.length, () => seats.map(() => make("div", "")));
    [...this.element.children].forEach((element, index) => {
      const seat = seatFacts(position, index);
      element.className = `seat side-${seat.side}`;
      element.classList.toggle("turn", hand?.turn === index && !stopped);
      element.classList.toggle("out", !!seat.out);
      element.classList.toggle("own", seat.own);
      element.setAttribute("data-at", compass(position, index));
      redraw(element, seat, () => [avatar(seat), plate(seat), ...holding(seat)]);
    });
    if (!dealt || !hand) return;
    const from = this.box(hand.dealer);
    for (const cards of this.element.querySelectorAll(".fan, .open-hand"))
      for (const [index, card] of [...cards.children].entries()) flyIn(card, from, 45 * index);
  }
}
