// Getting in, and what is shown in place of the table.

import { faceUp } from "./cards.js";
import { byId, fill, onPress, setVariables } from "./dom.js";

/** @import {Door, Next} from "./frames.js" */

const RETRY = 3000;

/** @param {string} title @param {string} advice */
export function showDoor(title, advice) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  byId("door").hidden = false;
  byId("door-title").textContent = title;
  byId("door-advice").textContent = advice;
  document.title = `${title} · Euchre`;
}

export const signOut = () => fetch("sign-out", { method: "POST" });

/** @param {string} secret @returns {Promise<Door | Next>} */
async function redeem(secret) {
  try {
    return await (await fetch("sign-in", { method: "POST", body: secret.slice(0, 100) })).json();
  } catch {
    return {
      type: "barred",
      title: "Cannot reach the table",
      advice: "Trying again…",
      kind: "retry",
    };
  }
}

/** The table to join, once a link's secret has been traded for a cookie. Null if there is none. */
export async function enter() {
  fill(
    byId("door-cards"),
    ...["JH", "JD", "AH", "KH", "QH"].map((card, i) => setVariables(faceUp(card), { i })),
  );
  const secret = location.hash.slice(1);
  // A link that is pasted over this page changes only the fragment.
  addEventListener("hashchange", () => location.reload());
  while (secret) {
    const answer = await redeem(secret);
    if (answer.type === "next") {
      history.replaceState(null, "", `?table=${answer.table}`);
      break;
    }
    showDoor(answer.title, answer.advice);
    if (answer.kind === "final") return null;
    const offer = byId("door-switch");
    offer.hidden = answer.kind !== "switch";
    await new Promise((resolve) => {
      if (offer.hidden) setTimeout(resolve, RETRY);
      else onPress(offer, () => signOut().then(resolve, resolve));
    });
    offer.hidden = true;
  }
  const table = new URLSearchParams(location.search).get("table") ?? "";
  if (/^\d{1,15}$/.test(table)) return table;
  showDoor("A card table for Euchre", "Press Open table or Watch on a game in Discord to come in.");
  return null;
}
