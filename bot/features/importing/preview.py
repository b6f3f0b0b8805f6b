"""A file that has been read, set against what the server has: what importing it would do."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo

from bot.features.importing.reading.cells import Grid
from bot.features.importing.reading.model import PastGame, Question, Reading, Unanswered, day_words
from bot.features.importing.repeats import Change, Twin, sort_out
from bot.gathering.series import SeriesDay
from bot.people.matching import TypedName
from bot.results.periods import season_titles
from bot.text.words import count, score_words
from db.imports import KnownGame
from db.people import ANONYMOUS
from db.seasons import Season


@dataclass
class Draft:
    """Kept only in memory. A button carries its key."""

    guild_id: int
    channel_id: int
    zone: tzinfo
    grids: list[Grid]
    #: By `Question.key`, in the order given.
    answers: dict[str, str]
    #: From earlier sheets.
    remembered: dict[str, str]
    reading: Reading = field(default_factory=lambda: Reading({}))
    #: By `Player.who`. Nobody is taken out, since a button carries their index.
    people: dict[str, TypedName] = field(default_factory=dict)
    #: The one that was last shown.
    question: Question | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(8))


@dataclass
class Preview:
    draft: Draft
    question: Question | None = None
    #: Those that the server does not have yet, and the season of each.
    games: list[PastGame] = field(default_factory=list)
    seasons: list[Season | None] = field(default_factory=list)
    corrections: list[Change] = field(default_factory=list)
    #: The people in `games`.
    people: dict[str, TypedName] = field(default_factory=dict)
    #: The id or spelling of whoever was erased, by a game's place in `games` and theirs in it.
    erased: dict[tuple[int, int], int | str] = field(default_factory=dict)
    #: Seasons that the file names, and the server does not have.
    unknown_seasons: list[str] = field(default_factory=list)
    #: Seasons that have closed, and would change.
    closed: list[Season] = field(default_factory=list)
    #: Why it cannot be imported with the names matched as they are.
    clash: str | None = None
    #: For a tally: the series that will count it, and whether its day has a night already.
    series: SeriesDay | None = None
    second_night: bool = False

    def leaders(self, most: int) -> list[tuple[str, int, int]]:
        """Names, wins and losses in `games`."""
        won, lost = Counter[str](), Counter[str]()
        for game in self.games:
            for player in game.players:
                if player.who and game.ranks and any(game.ranks):
                    (lost if game.ranks[game.rules.side(player.seat)] else won)[player.who] += 1
        best = sorted(won, key=lambda who: (-won[who], lost[who]))[:most]
        return [(self.people[who].name, won[who], lost[who]) for who in best]


def preview_of(
    draft: Draft, stored: list[KnownGame], seasons: list[Season], erased_at: Mapping[str, float]
) -> Preview:
    users = {who: one.match.user_id for who, one in draft.people.items() if one.match}
    preview = Preview(draft)
    try:
        games, changes, twins = _new_games(draft, users, stored)
        asker = Reading(draft.answers)
        verdicts = _verdicts(changes, asker)
        verdicts |= {id(twin.game): _ask_about_twin(twin, asker) for twin in twins}
    except Unanswered as unanswered:
        return Preview(draft, unanswered.question)
    preview.corrections = [one for one in changes if verdicts[id(one.game)] == "correct"]
    for game in games:
        if verdicts.get(id(game), "another") != "another":
            continue
        matched = [users[player.who] for player in game.players if player.who in users]
        if len(set(matched)) < len(matched) and not preview.clash:
            twice = max(matched, key=matched.count)
            names = [repr(p.name) for p in game.players if users.get(p.who) == twice]
            preview.clash = f"{game.place}: {' and '.join(names)} are matched to the same person."
        players = list(game.players)
        for at, player in enumerate(players):
            if game.ended_at <= erased_at.get(player.who, 0):
                preview.erased[len(preview.games), at] = users.get(player.who, player.who)
                players[at] = player._replace(name=ANONYMOUS, who="")
        preview.games.append(game._replace(players=tuple(players)))
    playing = {player.who for game in preview.games for player in game.players}
    preview.people = {who: person for who, person in draft.people.items() if who in playing}

    titles = season_titles(seasons)
    by_title = {titles[season.number].casefold(): season for season in seasons}
    named = dict.fromkeys(game.season for game in preview.games if game.season)
    preview.unknown_seasons = [name for name in named if name.casefold() not in by_title]
    placed = [
        by_title.get(game.season.casefold()) or _season_at(game.ended_at, seasons)
        for game in (*preview.games, *(change.game for change in preview.corrections))
    ]
    preview.seasons = placed[: len(preview.games)]
    preview.closed = [season for season in dict.fromkeys(placed) if season and season.ended_at]
    return preview


def _new_games(
    draft: Draft, users: Mapping[str, int], stored: list[KnownGame]
) -> tuple[list[PastGame], list[Change], list[Twin]]:
    """A sheet with no dates may be last week's with more rows, or tonight's with a repeat."""
    games = draft.reading.games
    on_any_day = sort_out(games, users, stored, draft.zone)
    if not any(game.undated for game in games):
        return on_any_day
    by_day = sort_out([game._replace(undated=False) for game in games], users, stored, draft.zone)
    if (known := len(by_day[0]) - len(on_any_day[0])) <= 0:
        return by_day
    before = Reading(draft.answers).agrees(
        "imported before",
        "Has some of this sheet been imported before?",
        f"It has {count(known, 'game')} with the players and score of one from another day.",
        yes="Yes, add only the rest",
        no="No, they are new",
    )
    return on_any_day if before else by_day


def _verdicts(changes: Sequence[Change], asker: Reading) -> dict[int, str]:
    """By the identity of each row's game."""
    choices = {
        "correct": "Correct it",
        "another": "It is another game",
        "keep": "Keep the old score",
    }
    if len(changes) > 1:
        choices |= {"all correct": f"Correct all {len(changes):,}", "all another": "All are others"}
    return {
        id(game): asker.ask_each(
            "changed",
            f"{correction.game_id}:{game.score}",
            f"Does {game.place.replace('Row', 'row')} correct a score?",
            choices,
            f"The file has: {game.sentence()}.",
            f"Game {correction.game_id} has the same sides, and {score_words(was)}.",
        )
        for game, correction, was in changes
    }


def _ask_about_twin(twin: Twin, asker: Reading) -> str:
    game, known = twin
    day = date.fromisoformat(known.import_day or "")
    differs = "one name is different" if day == game.day else f"it is dated {day_words(day)}"
    choices = {"keep": "The same game", "another": "Another game"}
    return asker.ask_each(
        "twin",
        f"{known.id}:{game.place}",
        f"Was {game.place.replace('Row', 'row')} imported before?",
        choices | {"all keep": "The same, for all such", "all another": "All are others"},
        f"The file has: {game.sentence()}.",
        f"Game {known.id} is the same, except that {differs}.",
        "If it is the same game, I leave it as it is. To replace it, void it and import again.",
    )


def _season_at(moment: float, seasons: Sequence[Season]) -> Season | None:
    return next((s for s in seasons if s.started_at <= moment <= (s.ended_at or moment)), None)
