// The host's Invite dialog: the link, its QR code, and the guests who came.

import { button, make } from "./dom.js";
import { Popup } from "./popup.js";

/** @import {State} from "./frames.js" */
/**
 * @typedef {object} Party
 * @property {string} link  Empty if none is open.
 * @property {{id: string, name: string}[]} guests
 * @property {{name: string, link: string, terms: string} | null} back  For one guest's new phone.
 */

const WITHDRAW = "Withdraw the link? Whoever has not yet sat down will need a new one.";

export class Invite {
  #popup = new Popup();
  element = this.#popup.element;
  #table = 0;
  #inLobby = false;
  #seats = "";
  /** @type {Party} */
  #party = { link: "", guests: [], back: null };
  /** Answers are drawn in the order of their requests. */
  #asking = Promise.resolve();

  /** @param {State} state */
  show({ table, you }) {
    const seats = JSON.stringify(table.seats);
    if (!you.offers.invite) this.#popup.close();
    else if (this.element.open && seats !== this.#seats) this.#ask("look");
    [this.#table, this.#inLobby, this.#seats] = [table.id, !!you.lobby, seats];
  }

  open() {
    this.#party.back = null;
    this.#popup.draw("Invite guests", null, () => []);
    this.#popup.open();
    this.#ask(this.#inLobby ? "invite" : "look");
  }

  /** @param {string} action */
  #ask(action, guest = "") {
    const body = new URLSearchParams({ do: action, guest });
    this.#asking = this.#asking.then(async () => {
      const answer = await fetch(`invite/${this.#table}`, { method: "POST", body })
        .then((response) => response.json())
        .catch(() => ({ refused: "Cannot reach the table. Try again." }));
      this.#popup.news.textContent = answer.refused ?? "";
      if (answer.refused) return;
      this.#party = action === "look" ? { ...answer, back: this.#party.back } : answer;
      this.#draw();
    });
  }

  #draw() {
    const { link, guests, back } = this.#party;
    if (back) {
      const about = `Text this to ${back.name}, and to nobody else. ${back.terms}`;
      const body = () => [make("p", "", about), ...this.#sharing(back.link)];
      return this.#popup.draw("Give their seat back", back, body, "Done");
    }
    const code = () => ({ src: `${link}/qr.svg`, alt: "A QR code of the link" });
    const came = () =>
      guests.length
        ? make("ul", "list guests", ...guests.map((guest) => this.#guest(guest)))
        : make("p", "small", "No guest has come yet.");
    // In the lobby the code comes first, or each arrival would move it under the next one's camera.
    const body = () => [
      !this.#inLobby && came(),
      ...(link
        ? [
            make("p", "", "Anyone with this link can sit down, for a day. They need no account."),
            ...this.#sharing(link),
            Object.assign(make("img", "qr-code"), code()),
          ]
        : [
            make("p", "", "No link is open."),
            button("gold", () => this.#ask("invite"), "New link"),
          ]),
      this.#inLobby && came(),
      link && button("", () => confirm(WITHDRAW) && this.#ask("withdraw"), "Withdraw the link…"),
    ];
    this.#popup.draw("Invite guests", this.#party, body, "Done");
  }

  /** @param {{id: string, name: string}} guest */
  #guest({ id, name }) {
    const remove = () => confirm(`Remove ${name} from this table?`) && this.#ask("remove", id);
    return make(
      "li",
      "",
      make("bdi", "", name),
      make(
        "div",
        "row",
        button("", () => this.#ask("back", id), "New phone"),
        button("", remove, "Remove"),
      ),
    );
  }

  /** Without HTTPS a page can neither share nor copy, so the link is there to select too.
   * @param {string} url */
  #sharing(url) {
    const field = Object.assign(make("input", ""), { value: url, readOnly: true, name: "link" });
    field.setAttribute("aria-label", "The link");
    field.addEventListener("focus", () => field.select());
    const copy = async () => {
      await navigator.clipboard.writeText(url);
      this.#popup.news.textContent = "Copied.";
    };
    const share = () => navigator.share({ url }).catch(() => {});
    const ways = make(
      "div",
      "row",
      "share" in navigator && button("gold", share, "Send the link"),
      "clipboard" in navigator && button("", () => copy().catch(() => field.focus()), "Copy"),
    );
    return [field, ways];
  }
}
