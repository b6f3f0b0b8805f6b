// The end of a game, and the way on to the next.

import { button, listed, make, signed } from "./dom.js";
import { linkRow, Popup } from "./popup.js";

/** @import {Result} from "./frames.js" */
/** @typedef {{label: string, act: () => void, news: string}} Onward */

export class ResultPopup extends Popup {
  /** @param {Result} result @param {Onward | null} onward */
  show(result, onward) {
    this.element.className = result.won ? "result won" : "result";
    this.element.classList.toggle("wordy", result.title.length > 20);
    const body = () => [
      ...result.sides.map(({ names, score }, index) =>
        make(
          "p",
          `final side-${index}${result.winners.includes(index) ? " winner" : ""}`,
          make("bdi", "", listed(names)),
          make("strong", "", ` ${score}`.replace("-", "−")),
        ),
      ),
      result.note && make("p", "", result.note),
      ...result.ratings.map(([name, before, after]) =>
        make(
          "p",
          "small rating",
          make("bdi", "", name),
          make("span", "", ` rated ${after} (${signed(after - before)})`),
        ),
      ),
      linkRow(result.links),
      onward?.news && make("p", "news", onward.news),
    ];
    const next = onward && button("gold", onward.act, onward.label);
    this.draw(result.title, [result, onward], body, "Close", next);
  }
}
