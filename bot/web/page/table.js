// <euchre-table> is one live table: frames come in and are drawn, and presses go out as messages.

import { Clock } from "./clock.js";
import { Connection } from "./connection.js";
import { button, make, redraw } from "./dom.js";
import { Felt } from "./felt.js";
import { Lobby } from "./lobby.js";
import { OnlyCard } from "./only-card.js";
import { nameOf } from "./position.js";
import { chime, wants } from "./preferences.js";
import { ResultPopup } from "./result.js";
import { Tools } from "./tools.js";

/** @import {Door, Frame, Message, Result, State} from "./frames.js" */
/** @import {Plain} from "./tools.js" */

/** Milliseconds for the last trick to be seen, before the result covers it. */
const BEFORE_RESULT = 1500;
/** Until one of these is answered, another does nothing. */
const ONE_AT_A_TIME = ["move", "hint", "undo", "rematch"];
/** @type {Plain[]} */
const IN_LOBBY = ["leave", "invite", "join", "start"];
/** Beside the game, while they answer what the viewer is being told. @type {Plain[]} */
const PRESSING = ["back", "resume", "concede", "call-off", "withdraw"];

export class LiveTable extends HTMLElement {
  #felt = new Felt();
  #lobby = new Lobby();
  #clock = new Clock();
  #tools = new Tools();
  #resultPopup = new ResultPopup();
  #onlyCard = new OnlyCard((move) => this.#felt.choose(move));
  #stage = make("div", "stage");
  #offline = make("p", "offline");
  /** In place of the felt, when there is no longer a table to draw. */
  #over = make("div", "sheet");
  #controls = this.#felt.controls;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {State | null} */
  #state = null;
  /** @type {{result: Result, rematch: boolean} | null} */
  #end = null;
  /** What follows this game: a seat that is held, or a table that has seated the viewer. */
  #invited = "";
  #next = 0;
  /** Why the server last turned this page away, if it is to try again. */
  #turnedAway = "";
  #id;
  #page;

  /**
   * @param {string} id
   * @param {{shown: () => void, goTo: (id: string) => void, bar: (door: Door) => void}} page
   */
  constructor(id, page) {
    super();
    this.#id = id;
    this.#page = page;
    this.#offline.setAttribute("role", "status");
    this.#felt.clock.append(this.#clock);
    this.addEventListener("ask", (event) => this.#send(/** @type {CustomEvent} */ (event).detail));
    this.addEventListener("move", (event) => {
      const decision = this.#state?.table.decision ?? 0;
      const move = /** @type {CustomEvent} */ (event).detail;
      if (this.#send({ do: "move", decision, move })) this.#onlyCard.moved();
    });
  }

  connectedCallback() {
    this.append(this.#offline, this.#stage, this.#tools.element, this.#resultPopup.element);
    this.#connection = new Connection(
      this.#id,
      (frame) => this.#receive(frame),
      () => this.#setOffline(this.#turnedAway || "Connection lost. Reconnecting…"),
    );
  }

  disconnectedCallback() {
    this.#connection?.stop();
    this.#onlyCard.stop();
  }

  /** @param {Message} message */
  #send(message) {
    const waits = ONE_AT_A_TIME.includes(message.do);
    if (waits && this.classList.contains("waiting")) return false;
    if (!this.#connection?.send(message)) return false;
    if (waits) this.classList.add("waiting");
    // On the bot's first start, the expert player takes a while to get ready.
    if (message.do === "hint") this.#felt.notes.add("hint", "Thinking…");
    return true;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const notes = this.#felt.notes;
    if (frame.type !== "here" && frame.type !== "heard") this.classList.remove("waiting");
    if (frame.type !== "table" && this.#lobby.isConnected) this.#lobby.receive(frame);
    switch (frame.type) {
      case "table":
        return this.#draw(frame);
      case "ended":
        this.#setOffline("");
        if (this.#end) return;
        this.#controls = make("div", "row");
        this.#over.append(make("h2", "", "This game is over"), this.#controls);
        this.#put(this.#over);
        return this.#showEnd(frame, 0);
      case "next":
        if (frame.now) return this.#page.goTo(String(frame.table));
        this.#next = frame.table;
        return this.#drawControls();
      case "invited":
        this.#invited = frame.words;
        return this.#drawControls();
      case "hint":
        if (frame.decision !== this.#state?.table.decision) return;
        return this.#felt.hint(frame.move, frame.words, `${frame.title}.`);
      case "warning":
        notes.clear("hint");
        return this.#tools.warnOfHint();
      case "heard":
        if (!this.#state || wants("mute-reactions")) return;
        return this.#tell("reaction", frame.words, `${nameOf(this.#state, frame.seat)}:`);
      case "refused":
        notes.clear("hint");
        return this.#tell("refusal", frame.words);
      case "barred":
        this.#turnedAway = `${frame.title}. ${frame.advice}`;
        if (frame.kind === "retry") return;
        this.#connection?.stop();
        return this.#end && frame.kind === "over" ? this.#setOffline("") : this.#page.bar(frame);
    }
  }

  /** Wherever the viewer is looking. @param {"refusal" | "reaction"} kind @param {string} words */
  #tell(kind, words, title = "") {
    const line = this.querySelector("dialog[open] > .news") ?? this.querySelector("footer .news");
    if (line) line.textContent = `${title} ${words}`;
    else this.#felt.notes.add(kind, words, title);
  }

  /** @param {HTMLElement} view */
  #put(view) {
    if (!view.isConnected) this.#stage.replaceChildren(view);
    this.#page.shown();
  }

  /** @param {State} state */
  #draw(state) {
    const { table, you } = state;
    const earlier = this.#state;
    const view = you.lobby ? this.#lobby : this.#felt;
    this.#state = state;
    this.#setOffline("");
    this.#put(view);
    if (!view.tools.contains(this.#tools.row)) view.tools.append(this.#tools.row);
    this.#controls = view.controls;
    this.#tools.show(state);
    this.#drawControls();
    this.#clock.show(state, this.#felt);
    if (this.#onlyCard.show(state)) you.headline[1] += ". Your only card plays itself";
    view.show(state);
    document.title = you.choices.length ? "Your turn · Euchre" : "Euchre";
    const moved = !earlier?.you.choices.length || earlier.table.decision !== table.decision;
    if (you.choices.length && moved) chime();
    if (table.result)
      this.#showEnd(
        { result: table.result, rematch: !!you.offers.rematch },
        earlier ? BEFORE_RESULT : 0,
      );
  }

  /** @param {{result: Result, rematch: boolean}} end @param {number} delay */
  #showEnd(end, delay) {
    if (!this.#end) {
      this.#felt.notes.announce(`Game over. ${end.result.title}`);
      setTimeout(() => this.#resultPopup.open(), delay);
    }
    this.#end = end;
    this.#drawControls();
  }

  #onward() {
    const next = () => this.#page.goTo(String(this.#next));
    if (this.#next) return { label: "Next game", act: next, news: "Your next game is ready." };
    if (!this.#end?.rematch) return null;
    const label = this.#invited ? "Join the rematch" : "Rematch";
    return { label, act: () => this.#send({ do: "rematch" }), news: this.#invited };
  }

  #drawControls() {
    if (this.#end) {
      const onward = this.#onward();
      this.#resultPopup.show(this.#end.result, onward);
      const changed = redraw(this.#controls, ["over", onward], () => [
        button("", () => this.#resultPopup.open(), "See the result"),
        onward && button("gold", onward.act, onward.label),
      ]);
      if (changed && onward?.news) this.#felt.notes.add("lasting", onward.news);
      else if (changed) this.#felt.notes.clear("lasting");
    } else if (this.#state) {
      const { offers, lobby } = this.#state.you;
      const wanted = lobby ? IN_LOBBY : PRESSING.filter((offer) => offers[offer]?.pressing);
      const facts = wanted.map((offer) => [offer, offers[offer]]);
      redraw(this.#controls, facts, () => this.#tools.offerButtons(wanted));
    }
  }

  /** @param {string} words */
  #setOffline(words) {
    if (this.#offline.textContent !== words) this.#offline.textContent = words;
    this.#turnedAway = "";
  }
}

customElements.define("euchre-table", LiveTable);
