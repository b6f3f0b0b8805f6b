// The scoreboard: each side's marker cards and tricks, trump, and how long the game is.

import { pip } from "./cards.js";
import { count, icon, make, redraw, shape, unseen } from "./dom.js";
import { nameOf, sideName, sidesInOrder } from "./position.js";

/** @import {Position} from "./position.js" */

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

/** @param {Position} position @param {number} side */
function sideFacts(position, side) {
  const { seats, hand, score, gamePoint } = position.table;
  const tricks =
    hand?.trump &&
    hand.places.reduce((sum, at, seat) => sum + (seats[seat].side === side ? at.tricks : 0), 0);
  return {
    side,
    name: sideName(position, side),
    points: score[side],
    tricks,
    bid: hand?.maker != null && seats[hand.maker].side === side ? hand.bid?.tricks : undefined,
    close: gamePoint.includes(side),
  };
}

/** @param {number} tricks @param {number | undefined} bid */
const taken = (tricks, bid) => (bid ? `${tricks} of ${bid} bid` : count(tricks, "trick"));

/** @param {ReturnType<typeof sideFacts>} facts @param {boolean} marked */
function sideBox({ side, name, points, tricks, bid, close }, marked) {
  return make(
    "div",
    `side side-${side}`,
    marked && markers(points, side),
    make(
      "strong",
      close ? "points close" : "points",
      String(points).replace("-", "−"),
      unseen(close ? " points, game point" : " points"),
    ),
    make("bdi", "side-name", name),
    make("span", "side-tricks", tricks == null ? close && "Game point" : taken(tricks, bid)),
  );
}

/** @param {Element} board @param {Position} position */
export function drawScore(board, position) {
  const { title, progress, markers: marked, hand } = position.table;
  const sides = sidesInOrder(position).map((side) => sideFacts(position, side));
  const { trump = null, maker = null, bid = null, places = [] } = hand ?? {};
  const by = maker !== null && (hand?.caller ?? nameOf(position, maker));
  const alone = maker !== null && places[maker].alone;
  const how = bid ? `bid ${bid.label.toLowerCase()}` : alone ? "went alone" : "called";
  redraw(board, [title, progress, sides, marked, trump, by, how], () => [
    make("div", "sides", ...sides.map((side) => sideBox(side, marked))),
    make(
      "div",
      trump ? "trump made" : "trump",
      make(
        "span",
        trump ? `trump-suit suit-${trump.suit}` : "trump-suit",
        trump ? icon(trump.suit) : bid && String(bid.tricks),
      ),
      make("strong", "trump-name", trump && unseen("Trump: "), trump?.name ?? "No trump yet"),
      by && make("span", "trump-by", make("bdi", "", by), make("span", "", ` ${how}`)),
    ),
    make("p", "goal", title && make("span", "title", title), make("span", "progress", progress)),
  ]);
}
