// The socket to one table. It comes back by itself, and never sends a message again.

/** @import {Frame, Message} from "./frames.js" */

/** Milliseconds. */
const CHECK_AFTER = 15_000;
const PATIENCE = 5000;
const LONGEST_WAIT = 5000;
/** After this long without a touch or a key, the viewer has walked away, and may be pinged. */
const WALKED_AWAY = 120_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #quiet = 0;
  #touchedAt = Date.now();
  #looking = false;
  #life = new AbortController();
  #url;
  #onFrame;
  #onLost;

  /** @param {string} table @param {(frame: Frame) => void} onFrame @param {() => void} onLost */
  constructor(table, onFrame, onLost) {
    this.#url = new URL(`socket/${table}`, location.href).href.replace(/^http/, "ws");
    this.#onFrame = onFrame;
    this.#onLost = onLost;
    const { signal } = this.#life;
    // A sleeping phone's socket can look open long after it has died.
    const wake = () => {
      this.#touchedAt = Date.now();
      if (this.#socket) this.#check();
      else this.#open();
    };
    for (const event of ["online", "pageshow", "focus", "visibilitychange"])
      addEventListener(event, wake, { signal });
    addEventListener("blur", () => this.#check(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    const touch = () => {
      this.#touchedAt = Date.now();
      if (!this.#looking) this.#check();
    };
    for (const event of ["pointerdown", "keydown"]) addEventListener(event, touch, { signal });
    this.#open();
  }

  /** False if there is no connection. @param {Message} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  stop() {
    this.#life.abort();
    this.#drop();
  }

  #open() {
    if (this.#life.signal.aborted) return;
    this.#drop();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => this.#check();
    socket.onclose = () => this.#lose();
    socket.onmessage = (event) => {
      /** @type {Frame} */
      const frame = JSON.parse(event.data);
      clearTimeout(this.#silence);
      this.#silence = 0;
      if (frame.type === "here") this.#failures = 0;
      // While frames come, the connection is alive, and only a change is worth a message.
      clearTimeout(this.#quiet);
      this.#quiet = setTimeout(() => this.#check(), CHECK_AFTER);
      if (this.#looking !== this.#isLooking()) this.#check();
      this.#onFrame(frame);
    };
  }

  #isLooking() {
    return !document.hidden && document.hasFocus() && Date.now() - this.#touchedAt < WALKED_AWAY;
  }

  /** Says whether the viewer is looking. The answer shows that the connection is alive. */
  #check() {
    this.#looking = this.#isLooking();
    this.send({ do: "look", looking: this.#looking });
  }

  /** A slow network gets longer with each failure. */
  #expectAnswer() {
    this.#silence ||= setTimeout(() => this.#lose(), PATIENCE * Math.min(1 + this.#failures, 3));
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#quiet);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  #lose() {
    if (this.#life.signal.aborted) return;
    this.#drop();
    this.#onLost();
    // At random, so that a restart does not bring every page back at once.
    const wait = Math.min(LONGEST_WAIT, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
  }
}
