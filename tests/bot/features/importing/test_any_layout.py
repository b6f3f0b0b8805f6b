"""Random results, written in random layouts, and read back by someone who answers truthfully."""

import csv
import io
from collections import Counter
from datetime import date, timedelta
from random import Random

from tests.support.sheets import read, workbook

NAMES = ["Ann", "Bo", "Cy", "Di", "May", "Mary-Jo", "José", "Al Lee", "O'Neil", "Max", "West", "李"]
DATES = [
    "%Y-%m-%d",
    "%m/%d/%Y",
    "%d.%m.%y",
    "%a %d %b %Y",
    "%B %d, %Y",
    "%y-%m-%d",
    "%d %b",
    "%m/%d",
]
LABELS = [
    ("Team 1", "Team 2"),
    ("Home", "Away"),
    ("Team A", "Team B"),
    ("Us", "Them"),
    ("NS", "EW"),
]


def results(source):
    day, games = date(2024, 1, 1) + timedelta(source.randrange(360)), {}
    for _ in range(source.randint(1, 4)):
        for _ in range(source.randint(1, 4)):
            a, b, c, d = source.sample(NAMES, 4)
            score = source.randint(10, 13), source.randrange(10)
            games[day, frozenset((a, b, c, d))] = day, (a, b), (c, d), score
        day += timedelta(7)
    return list(games.values())


def columns(source):
    """Blocks of headings, each with how to fill it from two sides, their points and the winner."""
    ranked, joiner = source.random() < 0.3, source.choice([" & ", "/", " and ", " + ", " - ", ", "])
    labels = ("Winner", "Loser") if ranked else source.choice(LABELS)
    naming = source.choice(["joined", "apart", "merged", "team"])
    scoring = source.choice(["labelled", "beside", "both"] + ["with winner"] * (not ranked))
    blocks, order = [], source.sample([0, 1], 2)
    for at in order:
        label = labels[at]
        titles, fill = {
            "joined": ([label], lambda side: [joiner.join(side)]),
            "apart": ([f"{label} player 1", f"{label} player 2"], list),
            "merged": ([label, ""], list),
            "team": ([label, f"{label} players"], lambda s: [f"The {s[0]}s", joiner.join(s)]),
        }[naming]
        beside = scoring == "beside"
        blocks.append(
            (
                titles + ["Score"] * beside,
                lambda s, p, w, at=at, fill=fill, beside=beside: fill(s[at]) + [p[at]] * beside,
            )
        )
    extras = {
        "labelled": [([f"{labels[at]} score"], lambda s, p, w, at=at: [p[at]]) for at in (0, 1)],
        "both": [(["Score"], lambda s, p, w: [f"{p[order[0]]}-{p[order[1]]}"])],
        "with winner": [
            (["Final score"], lambda s, p, w: [f"{max(p)} – {min(p)}"]),
            (["Winner"], lambda s, p, w: [source.choice([labels[w], " & ".join(s[w])])]),
        ],
    }.get(scoring, [])
    asides = [
        (["Notes"], lambda *_: [source.choice(["", "close one", "Bo went alone"])]),
        (["Loners"], lambda *_: [source.randrange(3)]),
        (["Host"], lambda *_: [source.choice(NAMES)]),
    ]
    for block in extras + source.sample(asides, source.randrange(3)):
        blocks.insert(source.randint(0, len(blocks)), block)
    return blocks, ranked


def written(source, games):
    style, once = source.choice(DATES), source.random() < 0.3
    blocks, ranked = columns(source)
    rows = [["Date", *(title for titles, _ in blocks for title in titles)]]
    each_player = source.random() < 0.15
    if each_player:
        rows = [["Date", "Player", "Partner", "Opponent 1", "Opponent 2", "Our score", "Theirs"]]
    latest = None
    for day, winners, losers, score in games:
        when = "" if once and day == latest else f"{day:{style}}"
        if day != latest and source.random() < 0.2:
            rows.append(source.choice([[], rows[0], ["", "No game (snow)"]]))
        latest, step = day, 1 if ranked else source.choice([1, -1])
        about = (winners, losers)[::step], score[::step], int(step < 0)
        if not each_player:
            rows.append([when, *(cell for _, fill in blocks for cell in fill(*about))])
            continue
        for ours, theirs, points in (winners, losers, score), (losers, winners, score[::-1]):
            rows += [[when, *ours[::way], *theirs, *points] for way in (1, -1)]
    rows = [["Thursday euchre"], []] * source.randrange(2) + rows
    rows += [["Total", "", len(games)]] * source.randrange(2)
    if source.random() < 0.1:
        return workbook(All=rows, Copy=rows)
    out = io.StringIO()
    csv.writer(out, delimiter=source.choice(",;\t")).writerows(rows)
    return out.getvalue().encode(source.choice(["utf-8", "utf-8-sig", "utf-16"]))


def truthful(question, games):
    days = [f"{day.day} {day:%B}{year}" for day, *_ in games for year in ("", f" {day.year}")]
    known = ["Two people", *days, str(games[0][0].year)]
    known += ["No, for all such", *["Yes"] * question.text.endswith(("was?", "rightly?"))]
    replies = [label for label in known if label in question.choices.values()]
    assert replies, question
    return replies[0]


def test_random_results_in_random_layouts_are_read_back():
    sheets, at_once = 300, 0
    for seed in range(sheets):
        source, replies = Random(seed), []
        games = results(source)
        data = written(source, games)
        while (reading := read(data, *replies)).question:
            replies.append(truthful(reading.question, games))
        at_once += not replies
        found = Counter(
            (g.day, *(frozenset(p.name for p in g.players[side::2]) for side in (0, 1)), g.score)
            for g in reading.games
        )
        wanted = Counter((day, frozenset(a), frozenset(b), score) for day, a, b, score in games)
        assert found == wanted, (seed, data, reading.problem)
    assert at_once > sheets * 0.4  # Half of them have commas or a doubtful date.
