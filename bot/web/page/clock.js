// <euchre-clock> counts a turn down, on itself and on the ring round whoever's turn it is.

import { count, setVariables } from "./dom.js";

/** @import {Felt} from "./felt.js" */
/** @import {State} from "./frames.js" */

/** Seconds left, from which it is urgent. */
const HURRY = 10;

export class Clock extends HTMLElement {
  #ticking = 0;

  /** The server's time is used, since the viewer's may be wrong.
   * @param {State} state @param {Felt} felt */
  show({ table, you, now }, felt) {
    const ends = table.deadline && Date.now() + 1000 * (table.deadline - now);
    clearInterval(this.#ticking);
    this.setAttribute("role", "timer");
    this.hidden = !ends;
    setVariables(felt, { left: 1 });
    if (!ends) return;
    let warned = false;
    const tick = () => {
      const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
      this.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      this.classList.toggle("urgent", left <= HURRY);
      setVariables(felt, { left: left / table.timer });
      if (left <= HURRY && you.choices.length && !warned)
        felt.notes.announce(`${count(left, "second")} left.`);
      warned = left <= HURRY;
    };
    tick();
    this.#ticking = setInterval(tick, 1000);
  }

  disconnectedCallback() {
    clearInterval(this.#ticking);
  }
}

customElements.define("euchre-clock", Clock);
