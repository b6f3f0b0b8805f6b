// What the felt draws, and how its seats and sides are called from where the viewer sits.

/** @import {Table, You} from "./frames.js" */

/**
 * A live table's frame is one. With no `choices`, there is nothing to press.
 * @typedef {object} Position
 * @property {Omit<Table, "id" | "status" | "rules" | "timer" | "deadline" | "result">} table
 * @property {Pick<You, "seat" | "cards" | "headline" | "notices" | "choices" | "restrictions" | "tip" | "whyNot">} you
 */

/** Clockwise from the viewer, by the number of players. @type {Record<number, string[]>} */
const COMPASS = {
  2: ["s", "n"],
  3: ["s", "w", "e"],
  4: ["s", "w", "n", "e"],
  6: ["s", "sw", "nw", "n", "ne", "se"],
};

/** An onlooker stands behind the first seat. @param {Position} position @param {number} seat */
export function compass({ table, you }, seat) {
  const players = table.seats.length;
  return COMPASS[players][(seat - (you.seat ?? 0) + players) % players];
}

/** A guest's mark is by their seat, and in their name too if a namesake has sat down since.
 * @param {Position} position @param {number} seat */
export function nameOf({ table, you }, seat) {
  if (seat === you.seat) return "You";
  const { name, guest } = table.seats[seat];
  const alike = (/** @type {string} */ other) =>
    other.localeCompare(name, "en", { sensitivity: "base" }) === 0;
  return guest && table.seats.some((other) => !other.guest && alike(other.name))
    ? `${name} (guest)`
    : name;
}

/** @param {number} side */
export const colourOf = (side) => ["Blue", "Orange"][side];

/** @param {Position} position @param {number} side */
export function sideName({ table, you }, side) {
  const seats = table.seats.flatMap((seat, index) => (seat.side === side ? index : []));
  const own = you.seat !== null && table.seats[you.seat].side === side;
  if (seats.length === 1) return nameOf({ table, you }, seats[0]);
  if (you.seat === null) return colourOf(side);
  return own ? "Us" : "Them";
}

/** The viewer's own side comes first. @param {Position} position */
export function sidesInOrder({ table, you }) {
  const first = table.seats[you.seat ?? 0].side;
  return table.score.map((_, step) => (first + step) % table.score.length);
}
