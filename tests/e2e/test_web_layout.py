"""Nothing on the card table covers anything: every game and phase, at the smallest sizes."""

import json
from dataclasses import replace
from random import Random

import pytest

from bot.tables import notices, play
from bot.tables.setup import PRACTICE, Happening, Status, Vote
from euchre.moves import PASS
from euchre.rules import Rules
from euchre.state import Phase
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.felt import fed_page, frame_of
from tests.support.tables import tables_of

pytestmark = [pytest.mark.web, pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")]

SIZES = [(320, 568), (390, 664), (667, 320), (1280, 720)]
NAMES = [f"{name} of the Very Long Name" for name in ("Wm", "Dad", "Mo", "Di", "Ed", "Flo")]
_RESCUES = {"going_under": True, "farmers_hand": True, "no_trump": True, "low_no_trump": True}
GAMES = [
    {"players": 2},
    {"players": 3, "going_under": True},
    _RESCUES | {"stick_the_dealer": True, "defend_alone": True},
    {"benny": True, "partners_best": True},
    {"players": 6, "no_trump": True, "low_no_trump": True},
    {"game": "bid"},
    {"game": "bid", "deck": 48, "low_no_trump": True},
    {"game": "pepper"},
]
CALLING = Phase.ROUND_ONE, Phase.ROUND_TWO, Phase.AUCTION
HINT = {
    "type": "hint",
    "title": "Hint: play the queen of diamonds",
    "words": "Your partner is winning the trick, so keep your aces. It ignores the open hands.",
}
#: Draws each scene and returns what is wrong with it.
FAULTS = """async (scenes) => {
  const PARTS = `.avatar, .plate, .said, .fan, .open-hand .chip, .trick .card, .pack, .aside,
    .hand .card, .side, .trump, .goal, .notes, .prompt p, euchre-clock, .choices p,
    :is(.choices, .controls, .tools) button`;
  const WHOLE = ".points, .side-tricks, .progress, .trump-name, .plate, .choices button";
  const all = (parts) => [...document.querySelectorAll(parts)]
    .map((part) => [part, part.getBoundingClientRect()])
    .filter(([, box]) => box.width && box.height);
  const within = (a, b, slack = 1) => a.left > b.left - 1 && a.right < b.right + 1
    && a.top > b.top - 1 && a.bottom < b.bottom + slack;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  // A card's picture takes most of the time to lay out, and none of the room.
  const plain = new CSSStyleSheet();
  plain.replaceSync(".face > :not(:nth-last-child(2)) { display: none }");
  document.adoptedStyleSheets = [plain];
  const faults = [];
  let over = true;
  for (const [name, frames] of JSON.parse(scenes)) {
    if (over) feed({type: "next", table: 1, now: true});
    for (const frame of frames) feed(frame);
    await null;
    const fault = (what, ...parts) =>
      faults.push([name, what, ...parts.map((part) => part.className || part.tagName)].join(" | "));
    const parts = all(PARTS), [[, cloth]] = all(".cloth"), [[, notes]] = all(".notes");
    parts.forEach(([part, box], index) => {
      if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight))) fault("off screen", part);
      if (part.closest(".cloth") && !within(box, cloth)) fault("off the cloth", part);
      for (const [other, its] of parts.slice(0, index))
        if (meet(box, its) && !(part.closest(".hand") && other.closest(".hand")))
          fault("overlap", part, other);
    });
    // A hand is fanned, so each card must show its corner.
    for (const [part, box] of all(".hand .card .face > g:nth-last-child(2) > use")) {
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      if (!part.closest(".card").contains(top)) fault("corner hidden");
    }
    for (const [part] of all(WHOLE))
      if (part.scrollWidth > part.clientWidth + 1) fault("cut short", part);
    // Only passing news may have to be scrolled to, and only once every ornament has gone.
    for (const [part, box] of all(".hint, .lasting, euchre-felt:not([data-room=tight]) .note"))
      if (!within(box, notes, 2)) fault("scrolled away", part); // Scroll heights are rounded.
    for (const [part, box] of all(".trick .card, .hand .card, .name"))
      if (box.width < (part.matches(".name") ? 20 : 30)) fault("too small", part);
    const {table} = frames.findLast((frame) => frame.table);
    over = table.result;
    const shown = [".name", ".dealer", ".progress"].map((part) => all(part).length);
    if (String(shown) !== String([table.seats.length, 1, 1])) fault(`missing ${shown}`);
    if (!all(".note").length) fault("no note");
  }
  return faults;
}"""


def with_news(table, seat, *, offer):
    """Someone else has come back or, in a game that counts, timed out and made an offer."""
    other = table.seats[seat - 1].person
    if not offer:
        return notices.add(table, Happening.BACK, other)
    table = replace(table, votes=((other.id, Vote.CALL_OFF),), title="Round 12, table 34")
    return notices.add(table, Happening.TIMED_OUT, other, PASS)


def kind_of(table):
    """Positions of one kind take the same room."""
    board = table.game.hand.board
    if board.phase is Phase.PLAY:
        last = board.tricks[-1].plays if board.tricks and not board.trick else ()
        if len(last) == table.rules.players:
            return "a whole trick"
        return "a full hand" if not board.tricks and not board.trick else None
    if board.turn is None:
        return "game over" if table.status is Status.OVER else "hand over"
    if board.went_under is not None:
        return "gone under"
    if board.phase in CALLING and board.turn != board.dealer:  # By then every seat has spoken.
        return "the first bid" if board.phase is Phase.AUCTION else None
    return board.phase.name


def positions_of(options):
    """One of each kind, with the position before it."""
    rules, found = Rules.of(options | {"hands": 4}), {}
    for seed in range(16 if "benny" in options or "going_under" in options else 2):
        # Once a hand has been scored, an offer to end the game needs an answer.
        tables = [t for t in tables_of(rules, Random(seed), NAMES) if t.game.hands_scored]
        passed = next(table for table in tables if table.game.turn is not None)
        while not seed and PASS in passed.game.legal():
            tables.append(passed := play.make_move(passed, PASS, play.PERSON))
        for before, table in zip(tables[:1] + tables, tables, strict=False):
            if kind := kind_of(table):
                found.setdefault(kind, (before, table))
    return found


def scenes_of(options):
    for kind, (before, table) in positions_of(options).items():
        seat, name = table.game.turn or 0, f"{options}, {kind}"
        lead_up = [before] * (kind == "a whole trick")
        shown = [*lead_up, with_news(table, seat, offer=True)]
        yield name, [frame_of(each, seat + 1) for each in shown]
        if lead_up:
            yield f"{options}, watched", [frame_of(each, 99) for each in shown]
        if table.game.turn is not None:
            shown = [*lead_up, with_news(table, seat, offer=False)]
            frames = [frame_of(replace(t, policy=PRACTICE, timer=0), seat + 1) for t in shown]
            move = frames[-1]["you"]["choices"][0]["move"]
            yield f"{name}, practice", [*frames, HINT | {"decision": table.decision, "move": move}]


def all_scenes():
    return [scene for game in GAMES for scene in scenes_of(game)]


async def test_no_seat_card_or_score_is_covered_or_off_screen(club):
    scenes = all_scenes()
    for phase in set(Phase) - {Phase.PLAY, Phase.DONE}:
        assert any(phase.name in name for name, _ in scenes), phase
    async with web.chromium() as browser, fed_page(club, browser) as page:
        faults = []
        for width, height in SIZES:
            await page.set_viewport_size({"width": width, "height": height})
            found = await page.evaluate(FAULTS, json.dumps(scenes))
            faults += [f"{width}x{height} {fault}" for fault in dict.fromkeys(found)]
        assert not faults, "\n".join(faults)
