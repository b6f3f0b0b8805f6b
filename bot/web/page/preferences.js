// The four-colour deck and the turn sound, which this browser remembers.

import { byId } from "./dom.js";

/** @param {string} id @param {(on: boolean, byHand: boolean) => void} apply */
function preference(id, apply) {
  const box = /** @type {HTMLInputElement} */ (byId(id));
  box.checked = localStorage.getItem(id) === "on";
  apply(box.checked, false);
  box.addEventListener("change", () => {
    localStorage.setItem(id, box.checked ? "on" : "off");
    apply(box.checked, true);
  });
}

let wantsSound = false;
/** @type {AudioContext | undefined} */
let audio;

export function chime() {
  if (!wantsSound || !audio) return;
  for (const [step, frequency] of [659, 880].entries()) {
    const at = audio.currentTime + 0.11 * step;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
}

/** A browser allows sound to start only from a tap or a key. */
function wakeAudio() {
  if (!wantsSound) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function applyPreferences() {
  preference("four-colours", (on) => document.body.classList.toggle("four-colours", on));
  preference("turn-sound", (on, byHand) => {
    wantsSound = on;
    if (byHand) {
      wakeAudio();
      chime();
    }
  });
  addEventListener("click", wakeAudio);
}
