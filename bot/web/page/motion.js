// Cards on the move. The page is always drawn in its final state first, so none of this matters to play.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.2, .7, .3, 1)";

/** @param {Element} target @param {DOMRect} other */
function towards(target, other) {
  const own = target.getBoundingClientRect();
  const x = other.x + other.width / 2 - own.x - own.width / 2;
  return `${x}px ${other.y + other.height / 2 - own.y - own.height / 2}px`;
}

const isStill = () => calm.matches || document.hidden;

/** @param {Element} card @param {DOMRect} from @param {number} delay  In milliseconds. */
export function flyIn(card, from, delay = 0) {
  // Where it lands is known only once the rest has been drawn.
  if (!isStill()) queueMicrotask(() => fly(card, from, delay));
}

/** @param {Element} card @param {DOMRect} from @param {number} delay */
function fly(card, from, delay) {
  const scale = Math.min(1.3, Math.max(0.4, from.width / (card.clientWidth || 1)));
  const start = {
    translate: towards(card, from),
    scale: String(scale),
    opacity: scale < 1 ? 0 : 1,
    offset: 0,
  };
  card.animate([start, { opacity: 1, offset: 0.3 }], {
    duration: 260,
    delay,
    easing: EASING,
    fill: "backwards",
  });
}

/** Together into the middle, then away to `to`, and off the page.
 * @param {Element[]} cards @param {DOMRect} middle @param {DOMRect} to */
export function gather(cards, middle, to) {
  for (const card of cards) {
    if (isStill()) {
      card.remove();
      continue;
    }
    card.setAttribute("aria-hidden", "true");
    const way = [
      { translate: towards(card, middle), scale: "1", opacity: 1, offset: 0.4 },
      { translate: towards(card, to), scale: "0.35", opacity: 0 },
    ];
    card.animate(way, { duration: 420, easing: "ease-in-out" }).onfinish = () => card.remove();
  }
}
