// The players round the felt, with the viewer at the bottom.

import { chip, faceDown } from "./cards.js";
import { byId, count, icon, make, redraw, setVariables, unseen } from "./dom.js";
import { flyIn } from "./motion.js";

/** @import {State} from "./frames.js" */

/** Clockwise from the viewer, by the number of players. @type {Record<number, string[]>} */
const COMPASS = {
  2: ["s", "n"],
  3: ["s", "w", "e"],
  4: ["s", "w", "n", "e"],
  6: ["s", "sw", "nw", "n", "ne", "se"],
};

/** An onlooker stands behind the first seat. @param {State} state @param {number} seat */
export function compass({ table, you }, seat) {
  const players = table.seats.length;
  return COMPASS[players][(seat - (you.seat ?? 0) + players) % players];
}

/** @param {State} state @param {number} seat */
export const nameOf = ({ table, you }, seat) =>
  seat === you.seat ? "You" : table.seats[seat].name;

/** @type {HTMLElement[]} */
let drawn = [];

/** Where a seat's cards come from and go to. @param {number} seat */
export const seatBox = (seat) =>
  (drawn[seat].querySelector(".avatar") ?? drawn[seat]).getBoundingClientRect();

/** @param {State} state @param {number} index */
function seatFacts({ table, you }, index) {
  const { hand, seats } = table;
  const own = index === you.seat;
  return {
    ...seats[index],
    ...hand?.places[index],
    own,
    partner: !own && you.seat !== null && seats[you.seat].side === seats[index].side,
    dealer: hand?.dealer === index,
    called: hand?.maker === index ? hand.trump?.suit : undefined,
    waiting: table.status === "lobby",
  };
}

/** @param {ReturnType<typeof seatFacts>} seat */
function avatar(seat) {
  return make(
    "span",
    "avatar",
    seat.computer || seat.away ? icon("robot") : initial(seat.name),
    seat.dealer && make("span", "badge dealer", initial("D"), unseen("dealer, ")),
    seat.called &&
      make("span", `badge maker suit-${seat.called}`, icon(seat.called), unseen("made trump, ")),
    !!seat.tricks &&
      make(
        "span",
        "badge tricks",
        initial(String(seat.tricks), 2),
        unseen(`${count(seat.tricks, "trick")}, `),
      ),
  );
}

/** @param {string} words */
function initial(words, length = 1) {
  const letter = make("span", "", [...words].slice(0, length).join("").toUpperCase());
  letter.setAttribute("aria-hidden", "true");
  return letter;
}

/** @param {ReturnType<typeof seatFacts>} seat */
function holding({ open, held = 0, out }) {
  if (open) return make("span", "open-hand", ...open.map(chip));
  const backs = Array.from({ length: out ? 0 : held }, (_, index) =>
    setVariables(faceDown(), { i: index }),
  );
  return setVariables(make("span", "fan", ...backs), { n: held });
}

/** @param {ReturnType<typeof seatFacts>} seat */
function caption(seat) {
  if (seat.waiting && seat.computer) return seat.keptFor ? `Held for ${seat.keptFor}` : "Free seat";
  if (seat.away) return "Away";
  if (seat.out) return "Sits out";
  if (seat.alone) return "Alone";
  return seat.partner && "Partner";
}

/** @param {State} state */
function arrange(state) {
  const key = [state.table.seats.length, state.you.seat];
  const isOwn = (/** @type {number} */ seat) => seat === state.you.seat;
  const fresh = state.table.seats.map((_, seat) => make(isOwn(seat) ? "div" : "li", ""));
  if (redraw(byId("seats"), key, () => fresh.filter((_, seat) => !isOwn(seat)))) {
    drawn = fresh;
    byId("own-seat").replaceChildren(...fresh.filter((_, seat) => isOwn(seat)));
  }
}

/** @param {State} state @param {boolean} dealt  A new hand has just been dealt. */
export function drawSeats(state, dealt) {
  const { table } = state;
  arrange(state);
  byId("felt").dataset.players = String(table.seats.length);
  drawn.forEach((element, index) => {
    const seat = seatFacts(state, index);
    const waitedFor = table.hand?.turn === index && table.status === "playing" && !table.stopped;
    element.className = `seat side-${seat.side}${waitedFor ? " turn" : ""}${seat.out ? " out" : ""}`;
    element.dataset.at = compass(state, index);
    redraw(element, seat, () => {
      const note = caption(seat);
      if (seat.own) return [avatar(seat)];
      return [
        avatar(seat),
        make(
          "span",
          "plate",
          make("bdi", "name", seat.name),
          note && make("span", "caption", note),
        ),
        holding(seat),
        seat.said && make("span", "said", seat.said),
      ];
    });
  });
  if (dealt && table.hand) {
    const from = seatBox(table.hand.dealer);
    for (const element of drawn) {
      element.querySelectorAll(".fan > *, .open-hand > *").forEach((card, index) => {
        flyIn(card, from, 45 * index);
      });
    }
  }
}
