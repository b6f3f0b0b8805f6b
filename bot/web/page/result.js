// The end of a game.

import { byId, dialog, listed, make, redraw, signed } from "./dom.js";

/** @import {Result} from "./frames.js" */

/** @param {Result} result @param {boolean} rematch */
export function drawResult(result, rematch) {
  byId("result-title").textContent = result.title;
  byId("rematch").hidden = !rematch || !byId("next-game").hidden;
  dialog("result").classList.toggle("won", result.won);
  redraw(byId("result-body"), result, () => [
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
  ]);
}

export function openResult() {
  for (const other of document.querySelectorAll("dialog"))
    if (other !== dialog("result")) other.close();
  if (!dialog("result").open) dialog("result").showModal();
}
