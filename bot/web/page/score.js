// The scoreboard: each side's marker cards and tricks, and trump.

import { pip } from "./cards.js";
import { byId, count, icon, make, redraw, shape, unseen } from "./dom.js";

/** @import {State} from "./frames.js" */

/** By the pips of the 6 that show: where the 4 lies on it, and how far it is turned. */
const COVERS = [
  [14, 14, 0],
  [20, 16, -45],
  [0, 60, 90],
  [80, 66, -50],
  [0, 160, 90],
  [140, 136, -85],
];

/** @param {string} suit @param {number[] | null} rows  Null for face down. @param {number[]} at */
function marker(suit, rows, [x, y, turn]) {
  const sheet = shape("rect", {
    x: -110,
    y: -150,
    width: 220,
    height: 300,
    rx: 22,
    class: rows ? "up" : "down",
  });
  const pips = (rows ?? []).flatMap((row) => [pip(suit, -54, row, 76), pip(suit, 54, row, 76)]);
  return shape("g", { transform: `translate(${x} ${y}) rotate(${-turn})` }, sheet, ...pips);
}

/** A 6 and a 4, one laid over the other so that as many pips show as the side has points.
 * @param {number} points @param {number} side */
function markers(points, side) {
  const suit = "SHC"[side];
  const six = marker(suit, [-98, 0, 98], [0, 0, 0]);
  /** @param {number[]} at */
  const four = (at) => marker(suit, points > 6 ? [-98, 98] : null, at);
  const cover =
    points === 10
      ? [208, 50, 0]
      : points === 6
        ? [70, 0, -8]
        : COVERS[points < 6 ? points : points - 4];
  const cards = points === 6 ? [four(cover), six] : [six, four(cover)];
  const viewBox = `${cover[0] / 2 - 235} ${cover[1] / 2 - 235} 470 470`;
  return shape("svg", { viewBox, class: `markers suit-${suit}`, "aria-hidden": "true" }, ...cards);
}

/** @param {State} state @param {number} side */
export function sideName({ table, you }, side) {
  const names = table.seats.filter((seat) => seat.side === side).map((seat) => seat.name);
  const own = you.seat !== null && table.seats[you.seat].side === side;
  if (names.length === 1) return own ? "You" : names[0];
  if (you.seat === null) return ["Blue", "Orange"][side];
  return own ? "Us" : "Them";
}

/** The viewer's own side comes first. @param {State} state */
export function sidesInOrder({ table, you }) {
  const first = table.seats[you.seat ?? 0].side;
  return table.score.map((_, step) => (first + step) % table.score.length);
}

/** @param {State} state @param {number} side */
function sideFacts(state, side) {
  const { seats, hand, score, gamePoint } = state.table;
  const tricks =
    hand?.trump &&
    hand.places.reduce((sum, at, seat) => sum + (seats[seat].side === side ? at.tricks : 0), 0);
  return {
    side,
    name: sideName(state, side),
    points: score[side],
    tricks,
    bid: hand?.maker != null && seats[hand.maker].side === side ? hand.bid?.tricks : undefined,
    close: gamePoint.includes(side),
  };
}

/** @param {number} tricks @param {number | undefined} bid */
const taken = (tricks, bid) => (bid ? `${tricks} of ${bid} bid` : count(tricks, "trick"));

/** @param {State} state */
export function drawScore(state) {
  const { table, you } = state;
  const sides = sidesInOrder(state).map((side) => sideFacts(state, side));
  byId("scoreboard").dataset.sides = String(sides.length);
  redraw(byId("sides"), [sides, table.markers], () =>
    sides.map(({ side, name, points, tricks, bid, close }) =>
      make(
        "div",
        `side side-${side}`,
        table.markers && markers(points, side),
        make("span", "side-name", name),
        make(
          "strong",
          close ? "points close" : "points",
          String(points).replace("-", "−"),
          unseen(close ? " points, game point" : " points"),
        ),
        make("span", "side-tricks", tricks == null ? close && "Game point" : taken(tricks, bid)),
      ),
    ),
  );

  const { trump = null, maker = null, bid = null, places = [] } = table.hand ?? {};
  const by = maker === null ? "" : maker === you.seat ? "You" : table.seats[maker].name;
  const how = bid
    ? `bid ${bid.label.toLowerCase()}`
    : maker !== null && places[maker].alone
      ? "alone"
      : "called";
  redraw(byId("trump"), [trump, by, how], () => [
    make(
      "span",
      trump ? `trump-suit made suit-${trump.suit}` : "trump-suit",
      trump ? icon(trump.suit) : bid && String(bid.tricks),
    ),
    make("strong", "trump-name", trump && unseen("Trump: "), trump?.name ?? "No trump yet"),
    by &&
      make(
        "span",
        bid ? "trump-by bid" : "trump-by",
        make("bdi", "", by),
        make("span", "", ` ${how}`),
      ),
  ]);
}
