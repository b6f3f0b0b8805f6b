// What a live table has besides its moves: the row of tools, their dialogs, and the viewer's offers.

import { faceUp } from "./cards.js";
import { ask, button, icon, link, make } from "./dom.js";
import { signOut } from "./door.js";
import { Invite } from "./invite.js";
import { linkRow, Popup } from "./popup.js";
import { nameOf } from "./position.js";
import { preferenceBoxes } from "./preferences.js";

/** @import {Message, Offer, State} from "./frames.js" */
/** @typedef {Exclude<Offer, "rules" | "hint" | "undo" | "rematch">} Plain  It needs no more said. */

/** @type {Plain[]} */
const IN_OPTIONS = [
  "invite",
  "sit-in",
  "pause",
  "resume",
  "withdraw",
  "leave",
  "concede",
  "call-off",
  "end",
];

export class Tools {
  #options = new Popup();
  #lastTrick = new Popup();
  #reactions = new Popup();
  #question = new Popup();
  #invite = new Invite();
  /** Holds the dialogs. */
  element = make(
    "div",
    "",
    ...[this.#options, this.#lastTrick, this.#reactions, this.#question, this.#invite].map(
      (one) => one.element,
    ),
  );
  #buttons = {
    hint: button("", () => this.#hint(false), icon("bulb"), "Hint"),
    undo: button("", () => this.#undo(), icon("undo"), "Take back"),
    lastTrick: button("", () => this.#lastTrick.open(), icon("pile"), "Last trick"),
    react: button("", () => this.#reactions.open(), icon("speech"), "React"),
    options: button("", () => this.#options.open(), icon("dials"), "Options"),
  };
  row = make("div", "", ...Object.values(this.#buttons));
  /** @type {State | null} */
  #state = null;
  /** The offer whose terms are being read. @type {Plain | null} */
  #asked = null;

  /** @param {State} state */
  show(state) {
    const { table, you } = state;
    const { hint, undo, lastTrick, react } = this.#buttons;
    this.#state = state;
    hint.hidden = !you.offers.hint;
    hint.disabled = !you.choices.length;
    undo.hidden = !you.offers.undo;
    lastTrick.hidden = !table.hand;
    lastTrick.disabled = !table.hand?.lastTrick;
    react.hidden = !you.reactions.length;
    this.#drawOptions(state);
    this.#invite.show(state);
    this.#drawLastTrick(state);
    this.#drawQuestion();
    const popup = this.#reactions;
    popup.draw("Say to the table", you.reactions, () => {
      const each = you.reactions.map((reaction) =>
        button("", () => this.#send({ do: "react", reaction }, popup), reaction),
      );
      return [make("div", "reactions", ...each)];
    });
  }

  /** For those of `wanted` that the viewer has. Whatever costs something asks first.
   * @param {Plain[]} wanted */
  offerButtons(wanted) {
    return wanted.flatMap((offer) => {
      const control = this.#state?.you.offers[offer];
      if (!control) return [];
      const { label, terms, pressing } = control;
      const act = () => {
        if (!terms) return this.#take(offer, this.#options);
        this.#asked = offer;
        this.#drawQuestion();
        this.#question.open();
      };
      return button(pressing && !terms ? "gold" : "", act, terms ? `${label}…` : label);
    });
  }

  warnOfHint() {
    const popup = this.#question;
    this.#asked = null;
    const cost = "After a hint, winning this game is unrated. Losing it still counts.";
    const yes = button("gold", () => this.#hint(true), "Show the hint");
    popup.draw("Take a hint?", cost, () => [make("p", "", cost)], "No hint", yes);
    popup.open();
  }

  /** @param {Message} message @param {Popup} from */
  #send(message, from) {
    from.close();
    ask(this.element, message);
  }

  /** @param {boolean} warned */
  #hint(warned) {
    this.#send({ do: "hint", decision: this.#state?.table.decision ?? 0, warned }, this.#question);
  }

  #undo() {
    ask(this.element, { do: "undo", decision: this.#state?.table.decision ?? 0 });
  }

  /** @param {Plain} offer @param {Popup} from */
  #take(offer, from) {
    if (offer === "invite") return this.#invite.open();
    const lobby = !!this.#state?.you.lobby;
    this.#send(offer === "leave" ? { do: offer, lobby } : { do: offer }, from);
  }

  /** Its terms may change while they are being read. */
  #drawQuestion() {
    const [offer, popup] = [this.#asked, this.#question];
    if (!offer) return;
    const control = this.#state?.you.offers[offer];
    if (!control) return popup.close();
    const { label, terms } = control;
    const yes = button("risky", () => this.#take(offer, popup), label);
    popup.draw(`${label}?`, terms, () => [make("p", "", terms)], "Cancel", yes);
  }

  /** @param {State} state */
  #drawOptions({ table, you }) {
    const about = [table.title, table.rules].filter(Boolean).join(" · ");
    const body = () => [
      make("p", "", about),
      make("div", "row", ...this.offerButtons(IN_OPTIONS)),
      linkRow(you.links),
      make("div", "", ...preferenceBoxes()),
      make("p", "small keys", "By keyboard: the arrow keys choose, and Enter plays."),
      // A guest who signed out could never sign in again.
      you.guest ? link("Your data", "me") : button("", signOut, "Sign out"),
    ];
    this.#options.draw("Options", [about, you.offers, you.links], body, "Done");
  }

  /** @param {State} state */
  #drawLastTrick(state) {
    const trick = state.table.hand?.lastTrick;
    if (!trick) return;
    const name = (/** @type {number} */ seat) => make("bdi", "", nameOf(state, seat));
    this.#lastTrick.draw("Last trick", [trick, state.table.seats, state.you.seat], () => [
      make(
        "ol",
        "plays",
        ...trick.plays.map(([seat, card]) =>
          make("li", seat === trick.winner ? "winner" : "", faceUp(card), name(seat)),
        ),
      ),
      make("p", "", make("strong", "", name(trick.winner), " won it. "), trick.why),
    ]);
  }
}
