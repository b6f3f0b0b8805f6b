"""A whole evening with real cards, in Discord and a browser, counted again apart from the bot."""

import math
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from fractions import Fraction
from random import Random

import pytest
from openskill.models import PlackettLuce
from playwright.async_api import expect

from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.night_pages import look, organisers_link, press, type_score, wall_links
from tests.support.nights import places
from tests.support.real_cards import Bar, said
from tests.support.results import exported

PASTED, LATE, GUEST = ["Gran", "Walt", "Opal", "Nils"], "Marge", "Ruth (guest)"


class Game:
    def __init__(self, sides, source):
        self.sides, self.score = sides, [source.randint(4, 12), source.randint(4, 12)]
        self.loners = Counter()

    def side_of(self, name):
        return next((side for side, pair in enumerate(self.sides) if name in pair), None)

    def seen_by(self, name):
        return self.score[::-1] if self.side_of(name) else self.score


def merits(games):
    """Points, wins, loners and points conceded, each for a round played."""
    rounds = defaultdict(list)
    for game in games:
        for name in (name for pair in game.sides for name in pair):
            own, other = game.seen_by(name)
            rounds[name].append((own, own > other, game.loners[name], -other))
    return {
        name: tuple(Fraction(sum(column), len(played)) for column in zip(*played, strict=True))
        for name, played in rounds.items()
    }


def ratings(games):
    model = PlackettLuce(beta=400 / math.log(10) * math.sqrt(2), tau=4, gamma=lambda *_: 1)
    skills = defaultdict(lambda: model.rating(1500, 120))
    for game in games:
        if game.side_of(GUEST) is None:
            ranks = [float(points < max(game.score)) for points in game.score]
            rated = model.rate([[skills[name] for name in pair] for pair in game.sides], ranks)
            for pair, new in zip(game.sides, rated, strict=True):
                skills.update(zip(pair, new, strict=True))
    return {name: skill.mu for name, skill in skills.items()}


async def seating_on(wall, number):
    """Each table's two sides, and the byes."""
    await look(wall)
    await expect(wall.locator("h1")).to_have_text(f"Round {number} of 7")
    names = await wall.locator(".seating .name").all_text_contents()
    assert names == sorted(names)
    at = defaultdict(list)
    for name, seat in zip(names, await wall.locator(".table").all_text_contents(), strict=True):
        at[seat].append(name)
    return [(at[f"{table}A"], at[f"{table}B"]) for table in range(1, 6)], at["bye"]


async def at_own_table(phone, number):
    await look(phone)
    await expect(phone.locator("h1")).to_have_text(f"Round {number} of 7")
    return phone.locator("main > section")


@pytest.mark.web
@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")
async def test_22_people_play_seven_rounds(club):
    bar, source, games, byes = Bar(club), Random(24), [], Counter()
    members = {
        name: club.person(name) for name in (f"Member {letter}" for letter in "ABCDEFGHIJKLMNOP")
    }
    await bar.series()
    await bar.open(members.values(), where="in person", rounds=7)
    await bar.press(
        await bar.choose(await bar.manage(), "How long", "20 minutes"), "Loners: not counted"
    )
    await bar.paste(PASTED)
    address, door = await wall_links(bar)
    async with web.chromium() as browser, AsyncExitStack() as tabs:
        links = address, await organisers_link(bar), door, door
        wall, desk, gran, ruth = [
            await tabs.enter_async_context(web.tab(browser, to)) for to in links
        ]
        await wall.set_viewport_size({"width": 1920, "height": 1080})
        await gran.get_by_label("Pick your name").select_option(label="Gran")
        await press(gran, "That is me")
        await ruth.get_by_label("Type your name").fill("Ruth")
        await press(ruth, "Check in")
        await expect(ruth.get_by_text(f"You are {GUEST}")).to_be_visible()
        phones, here, disputed = {"Gran": gran, GUEST: ruth}, {*members, *PASTED, GUEST}, False

        for number in range(1, 8):
            await press(desk, f"Seat round {number}" if number > 1 else "Start")
            await press(desk, "Start the clock")
            tables, resting = await seating_on(wall, number)
            assert {
                *resting,
                *(name for sides in tables for pair in sides for name in pair),
            } == here
            byes.update(resting)
            games += (playing := [Game(sides, source) for sides in tables])
            missing = dict(enumerate(playing))

            if number == 1:
                await press(desk, "Pause")
                await press(desk, "+5 min")
                await look(wall)
                await expect(wall.get_by_role("timer")).to_have_text("25:00")
                own = await bar.my_table(leaver := members["Member A"])
                link = web.url_in(await leaver.click(own.response, label="Open page"))
                await ruth.goto(link)
                phones = {"Gran": gran, "Member A": ruth}
            if number == 2:
                await bar.paste([LATE])
                here.add(LATE)
            if number == 4:
                await bar.restart()

            for index, game in enumerate(playing):
                at_table = [name for pair in game.sides for name in pair]
                side = game.side_of("Gran")
                rivals = [] if side is None else [n for n in game.sides[1 - side] if n in members]
                if rivals and number > 2 and not disputed:
                    await bar.enter(members[rivals[0]], 13, 1)
                    await expect(
                        (await at_own_table(gran, number)).locator(".points")
                    ).to_have_text(["1", "13"])
                    await press(gran, "Dispute this score")
                    assert "Gran disputes" in said(await bar.my_table(members[rivals[0]]))
                    await look(desk)
                    await expect(desk.get_by_text("Gran disputes")).to_be_visible()
                    assert await web.violations(desk) == await web.violations(gran) == []
                    disputed = True
                elif name := next((name for name in phones if name in at_table), None):
                    form = await at_own_table(phones[name], number)
                    await type_score(form, *game.seen_by(name))
                    await form.get_by_label(name, exact=True).fill("1")
                    await press(phones[name], "Send the score")
                    game.loners[name] += 1
                    del missing[index]
                elif index == 0 and (name := next((n for n in at_table if n in members), None)):
                    await bar.enter(members[name], *game.seen_by(name))
                    del missing[index]

            # What the organiser has typed must outlast the other tables' scores coming in.
            for index, game in missing.items():
                await type_score(desk.locator("fieldset").nth(index), *game.score)
            await look(desk)
            await expect(desk.locator("legend .error")).to_have_count(len(missing))
            await press(desk, f"Save round {number}")
            await expect(desk.locator("legend .error")).to_have_count(0)

            if number == 3:
                await ruth.get_by_text("Leave the night").click()
                await press(ruth, "Yes, leave")
                here.remove("Member A")
                del phones["Member A"]

        await desk.get_by_role("link", name="R2").click()
        wrong = next(game for game in games[5:10] if not game.loners)
        wrong.score = [wrong.score[1] + 1, 2]
        await type_score(desk.locator("fieldset").nth(games.index(wrong) - 5), *wrong.score)
        await press(desk, "Save round 2")
        await press(desk, "Yes, save it")
        await press(desk, "Finish the night")

        counted = merits(games)
        final = places({name: merit for name, merit in counted.items() if name != "Member A"})
        await look(wall)
        winners = [name for name, place in final.items() if place == 1]
        await expect(wall.locator(".place-1 bdi")).to_have_text(winners)
        assert await web.violations(wall) == []

    partners = Counter(frozenset(pair) for game in games for pair in game.sides)
    assert disputed and len(counted) == 22
    assert max(partners.values()) == max(byes.values()) == 1
    rows = await bar.sheet()
    assert {row["Player"]: int(row["Place"]) for row in rows if row["Place"]} == final
    assert {row["Player"]: int(row["Points"]) for row in rows} == {
        name: sum(game.seen_by(name)[0] for game in games if game.side_of(name) is not None)
        for name in counted
    }
    series = await bar.sheet(await bar.organiser.slash(club.channel, "league standings"))
    assert {row["Player"]: int(row["Points"]) for row in series} == {
        name: 100 - 90 * (place - 1) // (len(final) - 1) for name, place in final.items()
    }
    ladder, stored = await exported(club, club.person("Admin", manage_guild=True))
    assert len(stored) == 35
    assert {row["name"]: int(row["rating"]) for row in ladder} == pytest.approx(
        ratings(games), abs=0.51
    )
