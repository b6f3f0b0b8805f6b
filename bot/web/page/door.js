// Getting in, and what is shown in place of the table.

import { faceUp } from "./cards.js";
import { button, byId, fill, link, make, setVariables } from "./dom.js";

/** @import {Door, Next} from "./frames.js" */

const RETRY = 3000;

/** @param {string} title @param {string} advice @param {Element[]} ways  What can be done about it. */
export function showDoor(title, advice, ...ways) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  byId("door").hidden = false;
  byId("door-title").textContent = title;
  byId("door-advice").textContent = advice;
  fill(byId("door-ways"), ...ways);
  document.title = `${title} · Euchre`;
}

export const yourGames = () => link("Your games", "games");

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

/** A guest may have been sent the wrong link, so what loses them nothing comes first.
 * @param {Door["kind"]} kind @param {string} secret @param {() => void} goOn */
function waysPast(kind, secret, goOn) {
  if (kind === "confirm") return [button("gold", goOn, "Open my seat")];
  const replace = button("", () => signOut().then(goOn, goOn), "Sign out, and use this link");
  if (kind === "switch") return [replace, yourGames()];
  const same = Object.assign(make("button", "risky", "We are the same person"), {
    name: "secret",
    value: secret,
  });
  const form = Object.assign(make("form", "stack", same), { method: "post", action: "me/member" });
  return [link("Stay a guest", "games", "gold"), form, replace];
}

/** The table to join, once a link's secret has been traded for a cookie, if there is one. */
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
    const { title, advice, kind } = answer;
    if (kind === "final") return showDoor(title, advice, yourGames());
    await new Promise((/** @type {(_?: void) => void} */ goOn) => {
      showDoor(title, advice, ...(kind === "retry" ? [] : waysPast(kind, secret, goOn)));
      if (kind === "retry") setTimeout(goOn, RETRY);
    });
    sure ||= kind !== "retry";
  }
  const table = new URLSearchParams(location.search).get("table") ?? "";
  if (/^\d{1,15}$/.test(table)) return table;
  location.replace("games");
}
