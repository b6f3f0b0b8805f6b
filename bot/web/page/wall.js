// Fits each of the wall's lists to its box, as large as it will go. One that would be too small to
// read across a room is shown a page at a time. Keep to what browsers had in 2018.

import "./live.js";

const PAGE_SECONDS = 8;
/** Heights of a letter, as shares of a 16:9 screen's, and a row's height in letters. */
const SMALLEST = 0.028;
const LARGEST = 0.058;
const ROW = 1.5;
const PAIR_ROW = 2.5;
let turn = 0;

/** @param {HTMLElement} item */
function isCutShort(item) {
  const name = /** @type {Element} */ (item.querySelector(".name"));
  return name.scrollWidth > name.clientWidth || name.scrollHeight > 1.3 * name.clientHeight;
}

/** @param {HTMLElement} list */
function arrange(list) {
  const items = /** @type {HTMLElement[]} */ (Array.from(list.children));
  const screen = Math.min(innerHeight, (innerWidth * 9) / 16);
  const { clientWidth: width, clientHeight: height } = list;
  const letters = Number(list.dataset.letters);
  const tall = list.querySelector(".pair") ? PAIR_ROW : ROW;
  const most = Math.max(1, Math.floor(width / letters / (SMALLEST * screen)));
  const fit = Math.max(1, Math.floor(height / tall / (SMALLEST * screen)));
  const pages = Math.ceil(items.length / (most * fit)) || 1;
  const each = Math.ceil(items.length / pages) || 1;

  /** @param {number} across */
  const sizeIn = (across) =>
    Math.min(LARGEST * screen, width / across / letters, height / Math.ceil(each / across) / tall);
  let columns = 1;
  for (let more = 2; more <= most; more++) if (sizeIn(more) > sizeIn(columns)) columns = more;
  const rows = Math.ceil(each / columns);
  const row = Math.min(height / rows, (tall + 0.5) * sizeIn(columns));
  list.style.fontSize = `${sizeIn(columns)}px`;
  list.style.gridTemplate = `repeat(${rows}, ${row}px) / repeat(${columns}, minmax(0, 1fr))`;

  items.forEach((item, at) => {
    item.hidden = Math.floor(at / each) !== turn % pages;
    item.classList.remove("long", "longer");
  });
  for (const step of ["long", "longer"])
    for (const item of items.filter(isCutShort)) item.classList.add(step);
  const heading = /** @type {HTMLElement} */ (list.previousElementSibling);
  heading.dataset.page = pages > 1 ? `${(turn % pages) + 1}/${pages}` : "";
}

function arrangeAll() {
  for (const list of Array.from(document.querySelectorAll("[data-letters]")))
    arrange(/** @type {HTMLElement} */ (list));
}

document.addEventListener("redrawn", arrangeAll);
addEventListener("resize", arrangeAll);
setInterval(() => {
  turn++;
  arrangeAll();
  // Or a laptop would dim in the middle of a round. It is lost whenever the tab is hidden.
  if (!awake || awake.released) stayAwake();
}, 1000 * PAGE_SECONDS);
arrangeAll();

/** @type {WakeLockSentinel | null} */
let awake = null;
async function stayAwake() {
  if (navigator.wakeLock) awake = await navigator.wakeLock.request("screen").catch(() => null);
}
