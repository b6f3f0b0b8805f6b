"""A club's whole season, checked against a count that shares no code with the league's own."""

from collections import Counter
from datetime import datetime, time, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

from tests.support.club import text_of
from tests.support.leagues import Season

CHICAGO = ZoneInfo("America/Chicago")


def count(games, pair_of, forfeits, without):
    """The table, from games.csv alone: (pair, won, lost, scored, conceded), best first."""
    beat, scored, conceded = list(forfeits), Counter(), Counter()
    for game in games:
        if int(game["game id"]) not in without and game["status"] != "void":
            sides = [
                (int(game[f"side {n} score"]), pair_of.get(game[f"side {n} players"].split()[0]))
                for n in (1, 2)
            ]
            (high, winners), (low, losers) = sorted(sides, reverse=True)
            beat.append((winners, losers))
            scored.update({winners: high, losers: low})
            conceded.update({winners: low, losers: high})
    pairs = set(pair_of.values())
    assert sorted(map(sorted, beat)) == sorted(map(sorted, combinations(pairs, 2)))
    won, lost = Counter(a for a, _ in beat), Counter(b for _, b in beat)

    def merit(pair):
        among_equals = sum(a == pair and won[b] == won[a] for a, b in beat)
        return won[pair], among_equals, scored[pair] - conceded[pair], scored[pair]

    return [(p, won[p], lost[p], scored[p], conceded[p]) for p in sorted(pairs, key=merit)[::-1]]


async def test_ten_weeks_of_fourteen_pairs_and_their_play_offs(club):
    season, source, env = Season(club), club.source, club.env
    first_day = datetime.combine(env.now().date() + timedelta(18), time(18), CHICAGO)

    async def until(days, hours=0):
        moment = (first_day + timedelta(days, hours=hours)).timestamp()
        await season.wait(moment - club.clock.now())

    start = f"{first_day:%Y-%m-%d %H:%M}"
    created = await season.create(starts=start, weeks=10, best_of=3)
    await season.pick(created, "league-zone", f"{CHICAGO} {start}")
    await season.enter(14)
    pair_of = {person.name: f"Pair {n // 2}" for n, person in enumerate(season.people)}
    await season.restart()
    forfeits, casual, offsets = [], [], set()

    for week in range(10):
        # To the minute, at six on the local clock, in summer time too.
        await until(7 * week, -1 / 60)
        assert week not in {one.week for one in (await season.league()).fixtures if one.open}
        await until(7 * week)
        offsets.add(env.now().astimezone(CHICAGO).utcoffset())
        todo = await season.open_fixtures()
        assert f"Week {week + 1} of 10" in text_of(season.board("league-"))
        index = todo.pop()
        four, thread = await season.four(index), await season.thread_of(index)
        assert season.calls(thread) == [sorted(person.id for person in four)]
        pairs = [pair_of[person.name] for person in four[:2]]

        if week == 0:
            # A restart with three ready, and another with the cards dealt.
            for person in four:
                if person is four[3]:
                    await season.restart()
                await person.click(await season.card(index), label="Ready")
            await season.restart()
            await season.play_table(club.table(thread))
            casual.append(await club.play_game(four[:1], target=1))
        elif week == 1:
            sub = club.person("Sub")
            season.people.append(sub)
            await season.pick(await season.options(four[0], index), "league-sub", sub, by=four[0])
            await season.restart()
            pair_of["Sub"] = pairs[0]
            played = await club.stored(await season.play_fixture(index))
            assert [p.name for p in played.participants] == ["Sub", *(p.name for p in four[1:])]
        elif week == 2:
            # Only the first pair turns up. One reminder, whatever restarts, and then the forfeit.
            for person in four[::2]:
                await person.click(await season.card(index), label="Ready")
            forfeits.append(tuple(pairs))
        elif week == 3:
            said = await season.void(await season.play_fixture(index))
            assert "leaves the standings of Winter League" in said
            assert "is open again" in said
            await season.restart()
            await season.play_fixture(index)
        elif week == 4:
            asked = await four[1].click(
                (await season.options(four[1], index)).response, label=f"{pairs[1]} forfeit"
            )
            await four[1].click(asked.response, label="Forfeit")
            forfeits.append(tuple(pairs))
        elif week == 5:
            form = await four[0].click(
                (await season.options(four[0], index)).response, label="Enter a score"
            )
            asked = await four[0].submit_modal(form, {"side0": "10", "side1": "8"})
            await four[0].click(asked.response, label="Report it")  # Its games are to 1.
            assert "other pair" in text_of(
                await four[2].click(await season.card(index), label="Agree")
            )
            await season.restart()
            await four[3].click(await season.card(index), label="Agree")
        else:
            todo.append(index)

        for other in todo:
            await season.enter_score(
                other, source.choice([(10, n := source.randrange(10)), (n, 10)])
            )
        await env.settle()
        if week == 2:
            before = len(season.calls(thread))
            await until(7 * week + 5, 1)
            await season.restart()
            assert season.calls(thread)[before:] == [sorted(person.id for person in four)]
        elif week in (6, 9):
            await season.restart(down_for=3600)
    assert len(offsets) == 2

    table = count(await season.exported_games(), pair_of, forfeits, casual)
    shown = await season.organiser.slash(club.channel, "league standings")
    columns = ("Won", "Lost", "Scored", "Conceded")
    rows = await season.sheet(shown)
    assert [(row["Pair"], *(int(row[key]) for key in columns)) for row in rows] == table

    async def meeting(index):
        return [pair_of[person.name] for person in (await season.four(index))[:2]]

    seeds = [row[0] for row in table]
    semis = await season.open_fixtures()
    assert [await meeting(index) for index in semis] == [[seeds[0], seeds[3]], [seeds[1], seeds[2]]]
    for index, scores in zip(semis, ([(10, 1), (2, 10), (3, 10)], [(10, 0), (10, 5)]), strict=True):
        for score in scores:
            await season.enter_score(index, score)
        await season.restart()
    (final,) = await season.open_fixtures()
    finalists, wins = await meeting(final), Counter()
    assert finalists == [seeds[3], seeds[1]]
    while max(wins.values(), default=0) < 2:
        wins[finalists[(await club.stored(await season.play_fixture(final))).game.winner]] += 1
        await season.restart()

    (champions, _), podium = wins.most_common(1)[0], season.board("league-")
    assert f"{champions} won Winter League" in text_of(podium)
    assert f"**Semi-final** · {seeds[0]}" in text_of(podium)
    finalists.sort(key=lambda pair: pair != champions)
    by_place = sorted(await season.sheet(podium), key=lambda row: int(row["Final place"]))
    assert [row["Pair"] for row in by_place] == [*finalists, seeds[0], seeds[2], *seeds[4:]]
    assert len(club.channel.threads) == 91 + 3
    assert all(await season.archived())
    assert (await season.league()).closed
    assert club.sql("SELECT * FROM deadlines WHERE kind = 'league'") == []
