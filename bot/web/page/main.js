// Joins the parts: frames come in and are drawn, and presses go out as messages.

import { Connection } from "./connection.js";
import { button, byId, dialog, make, onPress, redraw } from "./dom.js";
import { enter, showDoor, signOut } from "./door.js";
import { focusFirstChoice, focusNextChoice, HandView } from "./hand.js";
import { drawKitty, drawLastTrick, drawTrick } from "./middle.js";
import { announce, clearNote, drawNotes, showNote } from "./notes.js";
import { applyPreferences, chime } from "./preferences.js";
import { drawResult, openResult } from "./result.js";
import { drawScore } from "./score.js";
import { drawSeats, seatBox } from "./seats.js";

/** @import {Frame, Message, State} from "./frames.js" */

/** Milliseconds for the last trick to be seen, before the result covers it. */
const BEFORE_RESULT = 1500;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @type {Connection | undefined} */
let connection;
/** @type {State | null} */
let shown = null;
/** Why the server last turned this page away, if it is to try again. */
let turnedAway = "";

const room = byId("room");
const hand = new HandView(request);

/** One at a time: until the server answers, further presses do nothing. @param {Message} message */
function request(message) {
  if (!room.classList.contains("waiting") && connection?.send(message))
    room.classList.add("waiting");
}

/** @param {boolean} warned */
function askForHint(warned) {
  if (!shown) return;
  request({ do: "hint", decision: shown.table.decision, warned });
  // On the bot's first start, the expert player takes a while to get ready.
  if (room.classList.contains("waiting")) showNote("hint", "Thinking…");
}

/** @param {State} state */
function draw(state) {
  const { table, you } = state;
  const earlier = shown;
  const before = earlier?.table.hand ?? null;
  const dealt = !!table.hand && table.hand.number > (before?.number ?? 0) && !table.hand.tricksDone;
  shown = state;
  byId("door").hidden = true;
  room.hidden = false;
  room.classList.toggle("watching", you.seat === null);
  room.dataset.decision = String(table.decision);
  drawScore(state);
  drawSeats(state, dealt);
  drawKitty(state, dealt);
  drawTrick(state, before, hand.heldAt);
  hand.show(state, dealt && table.hand ? seatBox(table.hand.dealer) : null);
  drawLastTrick(state);
  drawNotes(state, earlier);
  drawTools(state);
  if (
    you.choices.length &&
    (!earlier?.you.choices.length || earlier.table.decision !== table.decision)
  ) {
    chime();
    if (!document.activeElement?.closest("dialog, #tools")) focusFirstChoice();
  }
  if (table.result) {
    drawResult(table.result, !!you.offers.rematch);
    offerResult();
    if (!earlier?.table.result) {
      announce(`Game over. ${table.result.title}`);
      setTimeout(openResult, earlier ? BEFORE_RESULT : 0);
    }
  }
}

function offerResult() {
  redraw(byId("choices"), "result", () => [
    make("div", "row", button("gold", openResult, "See the result")),
  ]);
}

/** @param {State} state */
function drawTools({ table, you }) {
  byId("hint").hidden = !you.offers.hint;
  byId("hint").toggleAttribute("disabled", !you.choices.length);
  byId("undo").hidden = !you.offers.undo;
  byId("printed").textContent = `${table.title}\n${table.progress}`.trim();
  byId("menu-rules").textContent = [table.title, table.rules].filter(Boolean).join(" · ");
}

/** @param {number} table */
const goTo = (table) => location.replace(`?table=${table}`);

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type !== "here") room.classList.remove("waiting");
  if (frame.type === "table" || frame.type === "ended") setOffline("");
  switch (frame.type) {
    case "table":
      return draw(frame);
    case "ended":
      if (shown?.table.result) return;
      leave("This game is over", "Its table has been cleared away.");
      drawResult(frame.result, frame.rematch);
      return openResult();
    case "next":
      byId("rematch").hidden = true;
      byId("next-game").hidden = false;
      byId("next-game").onclick = () => goTo(frame.table);
      return frame.now ? goTo(frame.table) : announce("Your next game is ready.");
    case "hint":
      if (frame.decision !== shown?.table.decision) return;
      hand.hint(frame.move);
      return showNote("hint", frame.words, `${frame.title}.`);
    case "warning":
      clearNote("hint");
      return dialog("warning").showModal();
    case "refused":
      clearNote("hint");
      if (!dialog("result").open) return showNote("refusal", frame.words);
      byId("result-news").textContent = frame.words;
      return;
    case "invited":
      byId("result-news").textContent = frame.words;
      return;
    case "barred":
      turnedAway = `${frame.title}. ${frame.advice}`;
      if (frame.kind === "retry") return;
      connection?.stop();
      return shown?.table.result && frame.kind === "over"
        ? setOffline("")
        : leave(frame.title, frame.advice);
  }
}

/** Whoever is signed out leaves no cards behind. @param {string} title @param {string} advice */
function leave(title, advice) {
  room.hidden = true;
  for (const id of ["hand", "announcements", "notes", "offline"]) byId(id).replaceChildren();
  showDoor(title, advice);
}

/** @param {string} words */
function setOffline(words) {
  if (byId("offline").textContent !== words) byId("offline").textContent = words;
  room.classList.toggle("offline", !!words);
  turnedAway = "";
}

function listen() {
  onPress(byId("hint"), () => askForHint(false));
  onPress(byId("hint-anyway"), () => askForHint(true));
  onPress(byId("undo"), () => shown && request({ do: "undo", decision: shown.table.decision }));
  onPress(byId("rematch"), () => request({ do: "rematch" }));
  onPress(byId("last-trick"), () => dialog("last-trick").showModal());
  onPress(byId("menu"), () => dialog("menu").showModal());
  onPress(byId("sign-out"), signOut);
  for (const each of [dialog("last-trick"), dialog("menu")]) {
    // Outside its box, a click on a dialog is a click on its backdrop.
    each.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const box = each.getBoundingClientRect();
      if (target === each && (x < box.left || x > box.right || y < box.top || y > box.bottom))
        each.close();
    });
  }
  addEventListener("pointerdown", () => document.body.classList.remove("by-keyboard"));
  addEventListener("keydown", (event) => {
    document.body.classList.add("by-keyboard");
    // A key that is held down would play the next card too.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (
      event.key in ARROWS &&
      !event.altKey &&
      !event.metaKey &&
      !document.querySelector("dialog[open]")
    ) {
      event.preventDefault();
      focusNextChoice(ARROWS[event.key]);
    }
  });
}

const table = await enter();
if (table) {
  applyPreferences();
  listen();
  connection = new Connection(table, receive, () =>
    setOffline(turnedAway || "Connection lost. Reconnecting…"),
  );
}
