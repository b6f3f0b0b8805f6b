// Getting in, and what is shown in place of the table.

import { faceUp } from "./cards.js";
import { byId, fill, make, onPress, setVariables } from "./dom.js";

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

/** @param {string} secret @param {boolean} sure @returns {Promise<Door | Next>} */
async function redeem(secret, sure) {
  try {
    const path = sure ? "sign-in" : "sign-in?ask";
    return await (await fetch(path, { method: "POST", body: secret.slice(0, 100) })).json();
  } catch {
    return {
      type: "barred",
      title: "Cannot reach the table",
      advice: "Trying again…",
      kind: "retry",
    };
  }
}

/** For a guest who has since joined the server. @param {string} secret */
function keepMyGames(secret) {
  const form = make(
    "form",
    "stack",
    Object.assign(make("input", ""), { type: "hidden", name: "secret", value: secret }),
    make("button", "gold", "Yes, and bring my games along"),
    Object.assign(make("a", "button", "No, stay a guest"), { href: "me" }),
  );
  return Object.assign(form, { method: "post", action: "me/member" });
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
  let sure = false;
  while (secret) {
    const answer = await redeem(secret, sure);
    if (answer.type === "next") {
      history.replaceState(null, "", `?table=${answer.table}`);
      break;
    }
    showDoor(answer.title, answer.advice);
    if (answer.kind === "final") return null;
    const offer = byId("door-switch");
    if (answer.kind === "retry") {
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      continue;
    }
    const keep = answer.kind === "guest" ? keepMyGames(secret) : null;
    if (keep) offer.before(keep);
    offer.hidden = false;
    offer.classList.toggle("gold", !keep);
    offer.textContent = answer.kind === "confirm" ? "Open my seat" : "Sign out, and use this link";
    await new Promise((resolve) => onPress(offer, () => resolve(null)));
    offer.hidden = true;
    keep?.remove();
    if (answer.kind !== "confirm") await signOut().catch(() => {});
    sure = true;
  }
  const table = new URLSearchParams(location.search).get("table") ?? "";
  if (/^\d{1,15}$/.test(table)) return table;
  location.replace("games");
  return null;
}
