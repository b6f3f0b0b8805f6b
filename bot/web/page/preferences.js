// What this browser remembers of how its viewer likes the table.

import { checkbox } from "./dom.js";

const PREFERENCES = {
  "only-card": ["Play my only legal card", "After a pause like your own, so nobody can tell."],
  "mute-reactions": ["Mute reactions"],
  "four-colours": ["Four-colour deck"],
  "turn-sound": ["Sound at my turn"],
};

/** @param {keyof typeof PREFERENCES} key */
export const wants = (key) => localStorage.getItem(key) === "on";

/** @type {AudioContext | undefined} */
let audio;

export function chime() {
  if (!wants("turn-sound") || !audio) return;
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
  if (!wants("turn-sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}

const colourCards = () => document.body.classList.toggle("four-colours", wants("four-colours"));

export const preferenceBoxes = () =>
  Object.entries(PREFERENCES).map(([key, [label, about]]) =>
    checkbox(label, about, localStorage.getItem(key) === "on", (on) => {
      localStorage.setItem(key, on ? "on" : "off");
      colourCards();
      wakeAudio();
      if (key === "turn-sound") chime();
    }),
  );

colourCards();
addEventListener("click", wakeAudio);
