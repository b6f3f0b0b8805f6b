// Cards, drawn as vectors on a sheet of 200 by 280.

import { ART, icon, make, shape } from "./dom.js";

/** @import {Card} from "./frames.js" */

/** @type {Record<string, string>} */
const NAMES = {
  T: "10",
  J: "jack",
  Q: "queen",
  K: "king",
  A: "ace",
  C: "clubs",
  D: "diamonds",
  H: "hearts",
  S: "spades",
};
const BENNY = "B";

/** By rank: the rows of the two outer columns, and of the middle one.
 * @type {Record<string, [number[], number[]]>} */
const PIPS = {
  7: [[62, 140, 218], [101]],
  8: [
    [62, 140, 218],
    [101, 179],
  ],
  9: [[56, 112, 168, 224], [140]],
  T: [
    [56, 112, 168, 224],
    [84, 196],
  ],
};

/** @param {Card} card */
export const cardName = (card) =>
  card === BENNY ? "benny" : `${NAMES[card[0]] ?? card[0]} of ${NAMES[card[1]]}`;

/** @param {Card} card */
const suitOf = (card) => card.slice(-1);

/** @param {Card} card */
const rankOf = (card) => card[0].replace("T", "10");

/** @param {string} id @param {number} x @param {number} y @param {number} size */
export function pip(id, x, y, size, turned = false) {
  const place = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return shape("use", {
    href: `${ART}#${id}`,
    ...place,
    transform: `rotate(${turned ? 180 : 0} ${x} ${y})`,
  });
}

/** @param {() => SVGElement[]} half */
const bothWays = (half) => [
  shape("g", {}, ...half()),
  shape("g", { transform: "rotate(180 100 140)" }, ...half()),
];

/** @param {Card} card */
function middle(card) {
  const suit = suitOf(card);
  if (card === BENNY)
    return [shape("use", { href: `${ART}#jester`, x: 35, y: 72, width: 130, height: 143 })];
  if (card[0] === "A") return [pip(suit, 100, 142, 104)];
  if (card[0] in PIPS) {
    const [outer, inner] = PIPS[card[0]];
    /** @param {number} x @param {number[]} rows */
    const column = (x, rows) => rows.map((y) => pip(suit, x, y, 34, y > 140));
    return [...column(76, outer), ...column(100, inner), ...column(124, outer)];
  }
  const frame = { x: 54, y: 32, width: 92, height: 216, rx: 5 };
  return [
    shape("rect", { ...frame, class: "court" }),
    ...bothWays(() => [
      shape("use", { href: `${ART}#${card[0]}`, x: 54, y: 39, width: 92, height: 101.4 }),
    ]),
    shape("path", { d: "M54 140h92", class: "sash" }),
    shape("rect", { ...frame, class: "frame" }),
  ];
}

/** @param {Card} card */
function corner(card) {
  const rank = shape("use", {
    href: `${ART}#rank-${card[0]}`,
    class: "rank",
    x: 6,
    y: 11,
    width: 47,
    height: 50,
  });
  return [rank, pip(suitOf(card), 29, 87, 40)];
}

/** @param {Card} card */
export function face(card) {
  const sheet = {
    viewBox: "0 0 200 280",
    "aria-hidden": "true",
    class: `face suit-${suitOf(card)}`,
  };
  return shape("svg", sheet, ...middle(card), ...bothWays(() => corner(card)));
}

/** @param {HTMLElement} picture @param {string} label */
function labelled(picture, label) {
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", label);
  return picture;
}

/** @param {Card} card @param {string} lead  Said before its name. */
export const faceUp = (card, lead = "") =>
  labelled(make("span", "card", face(card)), lead + cardName(card));

export const faceDown = () => make("span", "card back");

/** Only rank and suit, where a whole face would be too small to read. @param {Card} card */
export const chip = (card) =>
  labelled(
    make("span", `chip suit-${suitOf(card)}`, rankOf(card), icon(suitOf(card))),
    cardName(card),
  );
