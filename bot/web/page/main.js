// The page: its door, and then one table after another.

import { byId } from "./dom.js";
import { enter, showDoor, yourGames } from "./door.js";
import { LiveTable } from "./table.js";

/** @param {string} id */
function goTo(id) {
  history.replaceState(null, "", `?table=${id}`);
  showDoor("Finding your table…", "");
  const table = new LiveTable(id, {
    goTo,
    shown: () => byId("door").toggleAttribute("hidden", true),
    bar({ title, advice }) {
      table.remove(); // Whoever is signed out leaves no cards behind.
      showDoor(title, advice, yourGames());
    },
  });
  document.querySelector("euchre-table")?.remove();
  byId("door").before(table);
}

const first = await enter();
if (first) goTo(first);
