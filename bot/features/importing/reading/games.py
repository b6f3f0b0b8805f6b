"""An entry as a game that can be stored."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.features.importing.reading.dates import Calendar
from bot.features.importing.reading.model import (
    LEAVE_OUT,
    LIKEWISE,
    PastGame,
    Player,
    Reading,
    Role,
)
from bot.features.importing.reading.names import shown
from bot.features.importing.reading.scores import Entry
from bot.features.importing.reading.values import OTHER_GAMES, ends_a_game
from bot.text.words import score_words
from euchre.errors import EuchreError, quote
from euchre.forms import GAME_TYPES
from euchre.rules import Rules
from euchre.scorebook.in_person import result_in_person, typed_game
from euchre.scorebook.results import rank_sides

_USUAL = Rules().game


def games_of(
    entries: Sequence[Entry], calendar: Calendar, reading: Reading
) -> Iterator[tuple[Entry, PastGame]]:
    """`entries` have their winners first."""
    highest = max((max(entry.score) for entry in entries), default=0)
    usual = 2 * sum(ends_a_game(entry.score) for entry in entries) > len(entries)
    for entry in reading.each(entries):
        line, written = entry.line, entry.line.first(Role.GAME)
        if OTHER_GAMES.search(written):
            reading.skip(line.place, f"a game of {quote(written)}")
            continue
        try:
            when = calendar.when(line.date, line.first(Role.TIME), line.table.sheet)
            game_type = _game_type(entry, written, reading)
            _check_sides(entry, reading)
            strict = usual or _odd_key(game_type, entry.score) in reading.answers
            if _is_odd(game_type, entry.score, highest, strict):
                game_type = _ask_about_odd(entry, game_type, reading)
            sizes = tuple(map(len, entry.sides))
            rules, score, ranks, seats = _result(game_type, sizes, entry.score)
        except (Refusal, EuchreError) as fault:
            reading.fault(line.place, fault)
            continue
        names = [name for side in entry.sides for name in side]
        players = (
            Player(n, shown(names[at]), spelling_of(names[at])) for n, at in enumerate(seats)
        )
        game = PastGame(line.place, *when, rules, score, ranks, tuple(players))
        yield entry, game._replace(season=line.first(Role.SEASON), undated=line.undated)


@lru_cache(maxsize=2048)
def _result(
    game_type: str, sizes: tuple[int, ...], score: tuple[int, ...]
) -> tuple[Rules, tuple[int, ...], tuple[int, ...], list[int]]:
    """The rules, score and ranks, and which of the names, counted from 0, is in each seat."""
    people = [(at, "") for at in range(sum(sizes))]
    result = result_in_person(
        game_type, people[: sizes[0]], people[sizes[0] :], score[0], score[-1]
    )
    game = typed_game(result.game.rules, score) if len(sizes) == 3 else result.game
    return game.rules, game.score, rank_sides(game), [p.user_id or 0 for p in result.participants]


def _game_type(entry: Entry, written: str, reading: Reading) -> str:
    for key in reversed(GAME_TYPES):
        if key in written.casefold():
            return key
    if not re.search(r"[^\W\d]{2}", written):
        return _USUAL
    choices = {key: form.title for key, form in GAME_TYPES.items()} | {LEAVE_OUT: "None of these"}
    asked = f"Which game is {quote(written)}?"
    answer = reading.ask(f"game:{written.casefold()}", asked, choices, entry.line.words())
    if answer == LEAVE_OUT:
        raise Refusal(f"{quote(written)} is not a game that I keep.")
    return answer


def _check_sides(entry: Entry, reading: Reading) -> None:
    names = [name for side in entry.sides for name in side]
    if len({*map(spelling_of, names)}) < len(names):
        ((twice, _),) = Counter(map(spelling_of, names)).most_common(1)
        raise Refusal(f"{quote(next(n for n in names if spelling_of(n) == twice))} is named twice.")
    sizes = [*map(len, entry.sides)]
    if len(sizes) == 3 and len(names) > 3:
        raise Refusal("With three sides, each has one player.")
    if sizes == [1, 2]:
        asked = f"{entry.line.place} has one against two. Was it three-handed?"
        yes, no = "Yes, three-handed", "No, a name is missing"
        if not reading.agrees("cutthroat", asked, entry.line.words(), LIKEWISE, yes=yes, no=no):
            raise Refusal("A side lacks a player.")
    elif sizes == [3, 3]:
        asked = f"{entry.line.place} has three against three. Was it six-handed?"
        details = " v ".join(map(" & ".join, entry.sides)), LIKEWISE
        if not reading.agrees("six", asked, *details, yes="Yes, six-handed"):
            raise Refusal("Each side has a name too many.")
    elif len(set(sizes)) > 1:
        larger = " & ".join(entry.sides[sizes.index(max(sizes))])
        raise Refusal(f"{quote(larger)} is a team of {max(sizes)}, against {min(sizes)}.")


def _odd_key(game_type: str, score: Sequence[int]) -> str:
    return f"odd:{game_type}:{max(score) > GAME_TYPES[game_type].target}"


def _is_odd(game_type: str, score: Sequence[int], highest: int, strict: bool) -> bool:
    """Clubs play to other targets, and for so many hands, so only `strict` holds them to 10."""
    form = GAME_TYPES[game_type]
    if not form.auction:
        if strict and not ends_a_game(score):
            return True
        unfinished = highest < form.target  # Then the table may count games won, and not points.
        return unfinished or min(score) < 0 or not form.target / 2 <= max(score) < 2 * form.target
    sunk = min(score) <= -form.target
    return max(map(abs, score)) > 2 * form.target or (max(score) < form.target / 2 and not sunk)


def _ask_about_odd(entry: Entry, game_type: str, reading: Reading) -> str:
    form, high = GAME_TYPES[game_type], max(entry.score) > GAME_TYPES[game_type].target
    choices = {game_type: "Yes, keep such scores"}
    if (high or min(entry.score) < 0) and not entry.line.first(Role.GAME):
        choices |= {key: f"It was {one.title}" for key, one in GAME_TYPES.items() if one.auction}
    answer = reading.ask(
        _odd_key(game_type, entry.score),
        f"Is {score_words(entry.score)} really the score of one game?",
        choices | {LEAVE_OUT: "No, leave such rows out"},
        f"{entry.line.place}: {entry.line.words()}",
        f"A game of {form.title} usually ends at about {form.target}.",
    )
    if answer == LEAVE_OUT:
        raise Refusal(f"{score_words(entry.score)} is not the score of a game.")
    return answer
