// What the page says: the prompt, the timer, passing notes, and announcements for screen readers.

import { cardName } from "./cards.js";
import { button, byId, count, fill, listed, make, setVariables, signed } from "./dom.js";
import { sideName, sidesInOrder } from "./score.js";
import { nameOf } from "./seats.js";

/** @import {State} from "./frames.js" */

/** Milliseconds. */
const NOTE_TIME = 7000;
const BANNER_TIME = 4500;
/** Seconds left, from which the timer is urgent. */
const HURRY = 10;
const KEPT_ANNOUNCEMENTS = 20;

/** @param {string} words */
export function announce(words) {
  const log = byId("announcements");
  log.append(make("p", "", words));
  if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstElementChild?.remove();
}

/** A tap puts it away. A hint stays until the next move, and a lasting note while it is true.
 * @param {"hint" | "lasting" | "refusal" | "notice"} kind @param {string} words */
export function showNote(kind, words, title = "") {
  clearNote(kind);
  const note = button(
    `note ${kind}`,
    () => note.remove(),
    title && make("strong", "", `${title} `),
    words,
  );
  byId("notes").append(note);
  announce(`${title} ${words}`);
  if (kind === "refusal" || kind === "notice") setTimeout(() => note.remove(), NOTE_TIME);
}

/** @param {string} kind */
export function clearNote(kind) {
  byId("notes").querySelector(`.${kind}`)?.remove();
}

let ticking = 0;

/** The server's clock is used, since the viewer's may be wrong. @param {State} state */
function drawTimer({ table, you, now }) {
  const clock = byId("clock");
  const ends = table.deadline && Date.now() + 1000 * (table.deadline - now);
  clearInterval(ticking);
  clock.hidden = !ends;
  setVariables(byId("room"), { left: 1 });
  if (!ends) return;
  let warned = false;
  const tick = () => {
    const left = Math.max(0, Math.ceil((ends - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", left <= HURRY);
    setVariables(byId("room"), { left: left / table.timer });
    if (left <= HURRY && you.choices.length && !warned) announce(`${count(left, "second")} left.`);
    warned = left <= HURRY;
  };
  tick();
  ticking = setInterval(tick, 1000);
}

let bannerTimer = 0;

/** @param {State} state */
function showOutcome(state) {
  const outcome = state.table.hand?.outcome;
  if (!outcome) return;
  const banner = byId("banner");
  const sides = sidesInOrder(state);
  const scored = sides.filter((side) => outcome.points[side]);
  fill(
    banner,
    outcome.title && make("strong", "", outcome.title),
    make("p", "", outcome.words),
    ...scored.map((side) =>
      make(
        "span",
        `gain side-${side}`,
        make("bdi", "", sideName(state, side)),
        ` ${signed(outcome.points[side])}`,
      ),
    ),
  );
  banner.hidden = false;
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(() => banner.toggleAttribute("hidden", true), BANNER_TIME);
  const score = sides.map((side) => `${sideName(state, side)} ${state.table.score[side]}`);
  announce(`${outcome.title} ${outcome.words} Score: ${score.join(", ")}.`);
}

/** @param {State} state @param {State | null} earlier */
function tellNews(state, earlier) {
  const { hand } = state.table;
  const before = earlier?.table.hand;
  if (!hand) return;
  const same = before?.number === hand.number;
  const scored = before && hand.outcome && hand.outcome.hand !== before.outcome?.hand;
  if (scored && !same) showOutcome(state);
  if (!same) {
    const turned = hand.upCard ? ` and turned up the ${cardName(hand.upCard)}` : "";
    const held = state.you.cards.map(({ card }) => cardName(card));
    announce(
      `${nameOf(state, hand.dealer)} dealt${turned}.${held.length ? ` You hold: ${listed(held)}.` : ""}`,
    );
  }
  const fresh = hand.moves - (same ? before.moves : 0);
  if (fresh < 0) announce("The move was taken back.");
  for (const [seat, words] of fresh > 0 ? hand.told.slice(-fresh) : [])
    announce(`${nameOf(state, seat)} ${words}.`);
  if (same && hand.tricksDone > before.tricksDone && hand.lastTrick) {
    announce(`${nameOf(state, hand.lastTrick.winner)} won the trick.`);
  }
  if (scored && same) showOutcome(state);
  if (!hand.outcome || state.table.result) byId("banner").hidden = true;
}

/** @param {State | null} state @param {boolean} lasting */
const notices = (state, lasting) =>
  (state?.you.notices ?? []).filter((one) => one.lasting === lasting).map((one) => one.words);

/** The latest news that was shown. @type {string[]} */
let news = [];

/** Whatever a frame no longer carries has stopped being true.
 * @param {State} state @param {State | null} earlier */
function drawNotices(state, earlier) {
  const [lasting, before] = [state, earlier].map((each) => notices(each, true).join(" "));
  if (!lasting) clearNote("lasting");
  else if (lasting !== before) showNote("lasting", lasting);
  const told = notices(state, false);
  const fresh = told.filter((words) => !notices(earlier, false).includes(words));
  if (fresh.length) {
    news = fresh;
    showNote("notice", news.join(" "));
  } else if (news.some((words) => !told.includes(words))) clearNote("notice");
}

/** @param {State} state @param {State | null} earlier */
export function drawNotes(state, earlier) {
  const [lead, more] = state.you.headline;
  const yourTurn = state.you.choices.length > 0;
  byId("prompt-lead").textContent = lead;
  byId("prompt-more").textContent = more;
  byId("room").classList.toggle("your-turn", yourTurn);
  document.title = yourTurn ? "Your turn · Euchre" : "Euchre";
  drawTimer(state);
  tellNews(state, earlier);
  const moved = state.table.decision !== earlier?.table.decision;
  if (moved) clearNote("hint");
  drawNotices(state, earlier);
  if (state.table.stopped && lead !== earlier?.you.headline[0]) announce(`${lead}.`);
  if (yourTurn && (moved || !earlier?.you.choices.length))
    announce(`${lead}. ${more} ${state.you.restrictions}`);
}
