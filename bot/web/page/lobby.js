// <euchre-lobby> shows a table before its first deal: who sits where, and the rules.

import { ask, button, checkbox, make, redraw, region, select } from "./dom.js";
import { Popup } from "./popup.js";
import { colourOf, nameOf } from "./position.js";

/** @import {Frame, Lobby as Facts, Menu, State} from "./frames.js" */

export class Lobby extends HTMLElement {
  /** These two are for the page's own: the viewer's offers, and its tools. */
  controls = make("div", "controls row");
  tools = region("nav", "tools", "Tools");
  /** For what the server says. */
  news = make("p", "news");

  #heading = make("div", "");
  #seats = region("section", "stack", "Seats");
  #rules = region("section", "stack", "Rules");
  #editor = new Popup();
  /** @type {State | null} */
  #state = null;
  /** @type {Menu | null} */
  #presets = null;
  /** After a refusal the fields are drawn again, to show what is true. */
  #refusals = 0;

  connectedCallback() {
    this.news.setAttribute("role", "status");
    const sheet = make("div", "sheet", this.#heading, this.#seats, this.#rules);
    const foot = make("footer", "", make("div", "sheet", this.news, this.controls), this.tools);
    this.replaceChildren(sheet, foot, this.#editor.element);
  }

  /** @param {State} state */
  show(state) {
    const { table, you } = state;
    const lobby = you.lobby;
    this.#state = state;
    if (!lobby) return;
    const [[game, timer], ...house] = lobby.rules;
    const host = lobby.chairs.findIndex((chair) => chair.host);
    const waits = you.seat !== null && host >= 0 && host !== you.seat;
    const waiting = waits && `You are in. Waiting for ${nameOf(state, host)} to start.`;
    redraw(this.#heading, [game, timer, table.title, waiting], () => [
      make("h2", "", game),
      make("p", "small", [table.title, timer].filter(Boolean).join(" · ")),
      waiting && make("p", "seated", waiting),
    ]);
    const { chairs, levels, menus } = lobby;
    redraw(this.#seats, [table.seats, chairs, levels, you.seat, this.#refusals], () => [
      this.#sides(state, lobby),
      make("p", "small", you.headline[1]),
    ]);
    redraw(this.#rules, [house, menus.length > 0], () => [
      make("h3", "", house.length ? "House rules" : "No house rules"),
      ...house.map(([name, about]) => make("p", "", name, make("span", "small", ` · ${about}`))),
      menus.length > 0 && button("", () => this.#edit(), "Change the rules"),
    ]);
    this.news.textContent = you.notices.at(-1)?.words ?? "";
    if (!menus.length) this.#editor.close();
    const fields = () => [this.#presets, ...menus].map((menu) => menu && this.#field(menu));
    this.#editor.draw("Rules", [menus, this.#presets, this.#refusals], fields, "Done");
  }

  /** Every frame but the table itself. @param {Frame} frame */
  receive(frame) {
    if (frame.type === "presets") this.#presets = frame.menu;
    else if (frame.type === "refused") this.#refusals++;
    else return;
    if (this.#state) this.show(this.#state);
  }

  #edit() {
    ask(this, { do: "presets" });
    this.#editor.open();
  }

  /** Partners are listed together. @param {State} state @param {Facts} lobby */
  #sides(state, lobby) {
    const { seats, score } = state.table;
    const rows = seats.map((_, seat) => this.#seat(state, lobby, seat));
    if (score.length === seats.length) return make("ul", "list teams", ...rows);
    const teams = score.map((_, side) =>
      make(
        "div",
        `side-${side}`,
        make("h3", "team", colourOf(side)),
        make("ul", "list", ...rows.filter((_, seat) => seats[seat].side === side)),
      ),
    );
    return make("div", "stack teams", ...teams);
  }

  /** @param {State} state @param {Facts} lobby @param {number} seat */
  #seat({ table, you }, { chairs, levels }, seat) {
    const { name, side, keptFor, guest } = table.seats[seat];
    const { host, level, maySit } = chairs[seat];
    const who = keptFor ? `Held for ${keptFor}` : level ? "Free" : name;
    const about = [
      seat === you.seat && "You",
      host && "Host",
      guest && "Guest",
      level && (levels.length ? "or computer" : `or computer (${level})`),
    ];
    const items = levels.map((item) => ({ ...item, chosen: item.value === level }));
    const sit = button("", () => ask(this, { do: "sit", seat }), "Sit here");
    sit.name = `sit ${seat}`;
    return make(
      "li",
      `side-${side}`,
      make("p", "", make("bdi", "", who), make("span", "small", about.filter(Boolean).join(" · "))),
      level &&
        items.length > 0 &&
        select(`Computer in seat ${seat + 1}`, items, (value) =>
          ask(this, { do: "level", seat, level: /** @type {typeof level} */ (value) }),
        ),
      maySit && sit,
    );
  }

  /** @param {Menu} menu */
  #field({ field, title, items, many }) {
    const send = (/** @type {string[]} */ values) => ask(this, { do: "edit", field, values });
    if (!many) {
      const menu = select(title, items, (value) => send([value]));
      return make("label", "", title, menu);
    }
    const chosen = new Set(items.filter((item) => item.chosen).map((item) => item.value));
    const boxes = items.map(({ label, about, value }) =>
      checkbox(label, about, chosen.has(value), (on) => {
        chosen[on ? "add" : "delete"](value);
        send([...chosen]);
      }),
    );
    return make("fieldset", "", make("legend", "", title), ...boxes);
  }
}

customElements.define("euchre-lobby", Lobby);
