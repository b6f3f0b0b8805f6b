// The shapes of what the server sends (frames.py) and takes (messages.py). Never loaded.

/**
 * @typedef {string} Card  Such as "JH", or "B" for the benny.
 * @typedef {[seat: number, card: Card]} Play
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} side
 * @property {boolean} computer
 * @property {boolean} away
 * @property {string | null} keptFor
 *
 * @typedef {object} Place  A seat's part in this hand.
 * @property {number} held
 * @property {Card[] | null} open  Only in practice.
 * @property {number} tricks
 * @property {string | null} said
 * @property {boolean} out
 * @property {boolean} alone
 *
 * @typedef {{plays: Play[], winner: number, why: string}} Trick
 * @typedef {{hand: number, title: string, words: string, points: number[]}} Outcome
 *
 * @typedef {object} Hand
 * @property {number} number
 * @property {number} dealer
 * @property {number | null} turn
 * @property {{suit: string, name: string} | null} trump
 * @property {number | null} maker
 * @property {{label: string, tricks: number} | null} bid
 * @property {Card | null} upCard
 * @property {"up" | "down" | null} kitty  Null once trump is made.
 * @property {boolean} pickedUp
 * @property {{seat: number, cards: Card[]} | null} under
 * @property {Place[]} places
 * @property {Play[]} trick
 * @property {number | null} winning
 * @property {number} tricksDone
 * @property {Trick | null} lastTrick
 * @property {number} moves
 * @property {[seat: number, words: string][]} told  The latest few moves.
 * @property {Outcome | null} outcome
 *
 * @typedef {object} Result
 * @property {string} title
 * @property {number[]} winners  Sides.
 * @property {{names: string[], score: number}[]} sides
 * @property {string} note
 * @property {[name: string, before: number, after: number][]} ratings
 *
 * @typedef {object} Table
 * @property {number} id
 * @property {number} decision
 * @property {"lobby" | "playing" | "over"} status
 * @property {string} title
 * @property {string} rules
 * @property {string} progress  Such as "Hand 2 of 4".
 * @property {string} channel
 * @property {Seat[]} seats
 * @property {number[]} score
 * @property {boolean} markers
 * @property {number[]} gamePoint
 * @property {string | null} stopped
 * @property {number} timer
 * @property {number | null} deadline
 * @property {Hand | null} hand
 * @property {Result | null} result
 *
 * @typedef {{card: Card, role: string | null, trump: boolean}} Held
 *
 * @typedef {object} Choice  A legal move.
 * @property {string} move
 * @property {string} label  Shared by the moves that differ only in their cards.
 * @property {string} note
 * @property {"main" | "plain" | "risky"} row
 * @property {string} suit
 * @property {Card[]} cards
 *
 * @typedef {"start" | "back" | "resume" | "hint" | "undo" | "rematch"} Offer
 *
 * @typedef {object} You
 * @property {number | null} seat
 * @property {Held[]} cards
 * @property {string | null} question
 * @property {string} restrictions  Rules that take a usual call away from this turn.
 * @property {string} tip
 * @property {string} whyNot  For a tap on a card that may not be played.
 * @property {Choice[]} choices
 * @property {Offer[]} offers
 * @property {string[]} notices
 *
 * @typedef {{type: "table", now: number, table: Table, you: You}} State
 * @typedef {{type: "barred", title: string, advice: string, kind: "final" | "over" | "retry" | "switch"}} Barred
 * @typedef {{type: "next", table: number, now: boolean}} Next
 *
 * @typedef {State | Barred | Next
 *   | {type: "ended", result: Result, side: number | null, rematch: boolean}
 *   | {type: "hint", decision: number, move: string, title: string, words: string}
 *   | {type: "warning", decision: number}
 *   | {type: "refused" | "invited", words: string}
 *   | {type: "here" | "restarting"}} Frame
 *
 * @typedef {{do: "move", decision: number, move: string}
 *   | {do: "hint", decision: number, warned: boolean}
 *   | {do: "undo", decision: number}
 *   | {do: "look", looking: boolean}
 *   | {do: "back" | "start" | "resume" | "rematch"}} Message
 */

export {};
