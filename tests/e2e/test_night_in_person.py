"""Nights with real cards, with the card table off."""

import re
from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction

import discord
import pytest

from bot.results.exports import games_csv
from tests.support.club import buttons_of, parts_of
from tests.support.pdf import text_by_page
from tests.support.real_cards import Bar, coloured, menu_of, said
from tests.support.results import exported
from tests.support.sheets import read

NAMES = ["Ann", "Bob", "Cat", "Dee", "Eli", "Fox", "Gus", "Hal", "Ivy", "Joy"]


@pytest.fixture
def bar(club):
    return Bar(club)


def news(bar):
    return said(bar.club.public()[-1])


def pinged(bar, words):
    return [bar.pinged_by(one) for one in bar.club.public() if words in said(one)]


async def test_one_phone_runs_a_night_with_a_latecomer_a_leaver_and_a_correction(bar):
    club = bar.club
    await bar.series()
    assert coloured(await bar.announce(rounds=4)) == ["Add players"]
    assert "9 players here" in said(await bar.paste(NAMES[:9]))
    desk, games, byes = await bar.manage(), [], Counter()
    for number, label in enumerate(["Start", "Seat round 2", "Seat round 3", "Seat round 4"], 1):
        assert coloured(desk) == [label]
        assert coloured(await bar.press(desk, label)) == ["Enter scores"]
        seats = bar.seats()
        here = {*NAMES[:9], *["Joy"] * (number > 1)} - {*["Ann"] * (number > 2)}
        assert len(seats) == 2 and {name for four in seats for name in four} < here
        byes.update(here.difference(*seats))
        if number == 1:
            await bar.paste(["Joy"])
        if number == 2:
            await bar.press(await bar.player("Ann"), "Gone home")
            await bar.restart()
        desk = await bar.enter_round(f"{6 + number}-4", "3 9")
        games += [[seats[0], (6 + number, 4)], [seats[1], (3, 9)]]
    assert "Round 1, table 2 is saved" in said(await bar.correct(1, 2, 9, 2))
    games[1][1] = (9, 2)
    await bar.manage("Finish the night")

    partners = Counter(frozenset(four[n : n + 2]) for four, _ in games for n in (0, 2))
    assert max(partners.values()) == max(byes.values()) == 1
    points = defaultdict(list)
    for four, score in games:
        for seat, name in enumerate(four):
            points[name].append(score[seat // 2])
    rows = await bar.sheet()
    assert {r["Player"]: int(r["Points"]) for r in rows} == {n: sum(p) for n, p in points.items()}
    means = [Fraction(sum(points[r["Player"]]), len(points[r["Player"]])) for r in rows]
    assert means == sorted(means, reverse=True)
    assert "night in person" in said(bar.board("night-standings"))
    exported = await bar.exported_games()
    assert len(exported) == 8 and all({"in person", "rated"} <= {*row.values()} for row in exported)
    assert rows[0]["Player"] in said(await bar.organiser.slash(club.channel, "league standings"))
    assert not club.channel.threads

    await bar.announce()
    screen = await bar.choose(await bar.manage("Add players"), "Tick the", "Ann", "Joy")
    assert "2 players here\nAnn, Joy" in said(screen)


async def four_members(bar, **options):
    people = {name: bar.club.person(name) for name in NAMES[:4]}
    await bar.begin(NAMES[:4], **options)
    return [people[name] for name in bar.seats()[0]]


async def test_a_score_is_seen_by_all_four_and_a_dispute_holds_up_the_finish(bar):
    a, b, c, d = await four_members(bar, format="knockout", loners=True)
    own = await bar.my_table(a)
    assert f"You and **{b.name}**" in said(own) and "Open page" not in buttons_of(own)
    await bar.enter(c, 10, 6, loners=["1 2"])
    assert pinged(bar, f"entered by {c.name}") == [sorted([a.id, b.id, d.id])]
    notice = next(one for one in bar.club.public() if "entered by" in said(one))
    assert f"{a.name} & {b.name} **6–10** {c.name} & {d.name}" in said(notice)
    assert f"Loners: {c.name} 2" in said(notice)
    for person in (d, bar.club.person("Passer-by")):
        assert "Only the other side" in said(await person.click(notice, label="Dispute"))
    await a.click(notice, label="Dispute")
    assert bar.organiser.id in pinged(bar, "disputes round 1")[0]
    await bar.restart(down_for=3600)
    assert coloured(await bar.manage()) == ["Settle table 1"]
    assert "Change it" not in buttons_of(await bar.my_table(a))

    await bar.press(await bar.enter(d, 6, 10, "Change it", loners=["1 1"]), "It is right", by=d)
    assert "has since been changed" in said(await b.click(notice, label="Dispute"))
    assert coloured(await bar.manage()) == ["Finish the night"]
    await bar.wait(16 * 60)
    podium = said(bar.board("night-standings")).splitlines()[0]
    assert a.name in podium and b.name in podium
    assert len(await bar.exported_games()) == 1


async def test_people_who_enter_at_once_make_one_game(bar):
    a, b, c, d = await four_members(bar)
    forms = [await one.click(bar.board("room-mine"), label="Enter score") for one in (a, b, c, d)]
    await a.submit_modal(forms[0], {"side0": "9", "side1": "4"})
    same = await d.submit_modal(forms[3], {"side0": "9", "side1": "4"})
    assert f"Entered by {a.name}" in said(same)
    other = await c.submit_modal(forms[2], {"side0": "4", "side1": "9"})
    assert "yours was not saved" in said(other) and "Dispute" in buttons_of(other)
    partner = await b.submit_modal(forms[1], {"side0": "9", "side1": "5"})
    assert f"{a.name} has already entered 9–4" in said(partner)
    assert len(await bar.exported_games()) == 1
    assert "**9–4**" in said(bar.board("night-table"))
    assert pinged(bar, "Every score of round 1") == [[bar.organiser.id]]


async def test_of_two_partners_in_one_instant_the_second_is_asked(bar):
    a, b, *_ = await four_members(bar)
    board = bar.board("room-mine")
    form = (await a.click(board, label="Enter score")).modal["custom_id"]
    first = bar.club.emit_click(a, board, form, {"side0": "9", "side1": "4"})
    second = bar.club.emit_click(b, board, form, {"side0": "9", "side1": "5"})
    await bar.club.env.settle()
    assert f"Entered by {a.name}" in said(first)
    assert f"{a.name} has already entered 9–4" in said(second)
    assert "**9–4**" in said(bar.board("night-table"))


async def test_a_score_that_cannot_be_is_questioned(bar):
    a, b, *_ = await four_members(bar, loners=True)
    assert "No 8 hands can add up to 2–1" in said(await bar.enter(a, 2, 1))
    assert "whole number" in said(await bar.enter(a, "ten", 1))
    asked = await bar.enter(a, 3, 9, loners=["0 1"])
    assert "1 loner would be 4 points, not 3" in said(asked)
    assert not await bar.exported_games()
    await bar.enter(b, 9, 4)
    asked = await bar.press(asked, "It is right", by=a)
    assert f"{b.name} has already entered 9–4" in said(asked)
    assert "**9–4**" in said(bar.board("night-table"))
    assert "**3–9**" in said(await bar.press(asked, "It is right", by=a))


async def test_a_form_or_a_button_from_before_a_change_does_not_undo_it(bar):
    await bar.announce()
    call_off = await bar.manage("More", "End the night")
    people = {name: bar.club.person(name) for name in NAMES[:8]}
    await bar.paste(NAMES[:8])
    await bar.press(await bar.manage("Loners: not counted"), "Start")
    assert "out of date" in said(await bar.press(call_off, "End the night"))

    a, b, c, _ = map(people.get, bar.seats()[0])
    asked = await bar.enter_round("1-1", None)
    await bar.enter(a, 9, 4)
    asked = await bar.choose(asked, "Tick any", "Table 1")
    assert f"{a.name} has already entered 9–4" in said(asked)

    form = await bar.press(await bar.my_table(b), "Change it", by=b)
    await bar.enter(a, 9, 4, "Change it", loners=["0 1"])
    await bar.press(await bar.my_table(c), "Dispute", by=c)
    asked = await b.submit_modal(form, {"side0": "9", "side1": "5"})
    assert "has already entered 9–4 with 1 loner" in said(asked)
    assert "**9–4**" in said(bar.board("night-table"))


async def test_a_round_on_one_screen_keeps_the_lines_that_are_good(bar):
    await bar.begin([f"{name} {n}" for name in NAMES[:8] for n in ("North", "West")], loners=True)
    loner = bar.seats()[0][1]
    screen = await bar.enter_round(f"10-6 {loner.lower()} 2", "1-1", "ten", None)
    assert "1 other score saved" in said(screen)
    assert "Table 2:** No 8 hands" in said(screen) and "Table 3, “ten”" in said(screen)
    desk = await bar.choose(screen, "Tick any", "Table 2")
    assert (
        "2 of 4 scores in" in said(desk) and "⏳ `3`" in said(desk) and "⏳ `2`" not in said(desk)
    )
    assert "2 loners" in await bar.standings()
    desk = await bar.manage("More", "Go on without the missing scores")
    assert coloured(desk) == ["Seat round 2"] and "No score was entered for 2 tables" in said(desk)
    await bar.press(desk, "Seat round 2")
    await bar.correct(1, 4, 8, 5)
    assert len(await bar.exported_games()) == 3


async def test_a_form_from_before_a_round_was_seated_again_is_refused(bar):
    a, *_ = await four_members(bar)
    form = await bar.press(await bar.my_table(a), "Enter score", by=a)
    await bar.press(await bar.paste(NAMES[4:8]), "Seat this round again", "Seat it again")
    assert len(bar.seats()) == 2
    assert "seated again" in said(await a.submit_modal(form, {"side0": "9", "side1": "4"}))
    for custom_id in buttons_of(await bar.manage()).values():
        assert "Manage Events" in said(await bar.club.force_click(a, bar.board(), custom_id))


async def test_the_clock_starts_pauses_extends_and_calls_time_after_a_restart(bar):
    people = await four_members(bar, length="20 minutes")
    assert coloured(await bar.manage()) == ["Start the clock"]
    await bar.manage("Start the clock")
    await bar.wait(5 * 60)
    await bar.manage("Pause")
    await bar.wait(3600)
    assert "Paused, with 20 minutes left" in said(await bar.manage("+5 min"))
    await bar.manage("Resume the clock")
    await bar.restart(down_for=19 * 60)
    assert not pinged(bar, "Finish the hand")
    await bar.wait(61)
    assert sorted(one.id for one in [*people, bar.organiser]) in pinged(bar, "Finish the hand")
    assert "25 minutes is too short" in said(await bar.enter(people[0], 90, 3))
    await bar.manage("+5 min")
    await bar.restart(down_for=12 * 3600)
    await bar.wait(1)
    assert sum(map(bool, pinged(bar, "Finish the hand"))) == 1
    assert "**2–1**" in said(await bar.enter(people[0], 2, 1))


async def test_a_name_that_is_nearly_someones_is_asked_about(bar):
    ann, john = bar.club.person("Ann"), bar.club.person("Johnny")
    await bar.announce(format="teams")
    refused = said(await bar.paste(["Zed & Yul", "Yul & Kim"]))
    assert "Yul is listed twice" in refused and "Zed & Yul\nYul & Kim" in refused
    asked = await bar.paste(["Zed & John", "Kim", "ann + Yul", "Uma", "Pat"])
    assert "Who is John?" in said(asked)
    assert coloured(await bar.manage()) == ["Check 1 name"]
    screen = await bar.choose(await bar.manage("Check 1 name"), "Choose", "Johnny")
    assert "Zed & Johnny\nAnn & Yul\nKim & Uma & Pat" in said(screen)
    await bar.manage("Start")
    assert pinged(bar, "**Table 1**") == [sorted([ann.id, john.id])]
    assert "computer" not in str(bar.seats())

    await bar.manage("More", "End the night", "End the night")
    await bar.announce(format="teams")
    ticked = await bar.choose(await bar.manage("Add players"), "Tick", "Ann", "Joh", "Yul", "Zed")
    assert "Ann & Yul\nJohnny & Zed" in said(ticked)
    two = await bar.paste(["Zedd", "Kimm"])
    await bar.press(await bar.manage("Check 2 names"), "Leave them out")
    assert "Who is Kimm?" in said(await bar.press(two, "All 2 are new"))


async def test_a_knockout_pair_needs_a_stand_in(bar):
    await bar.begin(NAMES[:8], format="knockout")
    (winner, partner, *_), _ = bar.seats()
    assert "needs a winner" in said(await bar.enter_round("10-4", "9-9"))
    await bar.enter_round("10-7")
    await bar.press(await bar.player(winner), "Gone home")
    assert "need a stand-in" in said(await bar.manage())
    form = await bar.press(await bar.player(winner), "Type a stand-in's name")
    await bar.organiser.submit_modal(form, {"name": "Zed"})
    await bar.manage("Seat round 2")
    assert {"Zed", partner} < {*bar.seats()[0]}


async def test_latecomers_to_a_knockout_take_a_bye_or_are_drawn_in_before_any_score(bar):
    await bar.begin(NAMES[:8], format="knockout")
    await bar.paste(NAMES[8:])
    assert "No bye is left for Ivy and Joy" in said(await bar.manage())
    await bar.manage("Players", "Seat this round again", "Seat it again")
    waiting = {*NAMES}.difference(*bar.seats())
    await bar.enter_round("10-4", "10-7")

    await bar.paste(["Yul"])
    assert "Yul needs a partner" in said(await bar.manage())
    zed = bar.club.person("Zed")
    assert "Yul and Zed will play" in said(await zed.slash(bar.club.channel, "night join"))
    assert "no bye is left" in said(await bar.paste(["Uma"]))
    await bar.restart()
    await bar.manage("Seat round 2")
    assert [{*four} for four in bar.seats()] == [{*waiting, "Yul", "Zed"}]
    await bar.enter_round("4-10")
    await bar.manage("Seat round 3")
    assert "Your pair is out" not in said(await bar.my_table(zed))
    await bar.enter_round("4-10")
    assert "Your pair is out" in said(await bar.my_table(zed))
    await bar.manage("Seat round 4")
    await bar.enter_round("10-4")
    await bar.manage("Finish the night")
    assert "**Semi-final** · Yul & Zed" in said(bar.board("night-standings"))


async def test_the_night_is_seated_as_it_was_printed(bar):
    await bar.announce(rounds=3)
    await bar.paste(NAMES[:9])
    sent = await bar.manage("Print", "A4")
    (file,) = [part for part in parts_of(sent) if part["type"] == 13]
    pages = text_by_page(await bar.club.bot.http.get_from_cdn(file["file"]["url"]))
    printed = " ".join(str(pages).replace("&", " ").split())
    printed = [word for word in re.findall(r"\w+", printed) if word in NAMES]
    for label in ("Start", "Seat round 2"):
        await bar.manage(label)
        assert " ".join(name for four in bar.seats() for name in four) in " ".join(printed)
        assert "since it was printed" not in said(await bar.enter_round("9-4", "9-4"))
    await bar.paste(["Zed"])
    assert "since it was printed" in said(await bar.manage())


async def test_sixty_four_long_names_fit_every_screen(bar):
    names = [f"{'_*' * 12}{chr(0x4E00 + 7 * n) * 8}" for n in range(64)]
    await bar.begin(names, format="teams", loners=True)
    await bar.manage("Players", "Change one player")
    screen = await bar.enter_round(*["1-1"] * 16)
    tables = [option["label"] for option in menu_of(screen, "Tick any")["options"]]
    assert coloured(await bar.choose(screen, "Tick any", *tables)) == ["Seat round 2"]
    await bar.manage("More", "Correct a score")
    assert said(bar.board("night-table")).count("✅") == 16


async def test_a_weekly_night_is_in_person_for_one_date(bar):
    assert "played online" in said(await bar.announce(format="duplicate"))
    club = bar.club
    admin = club.person("Admin", manage_guild=True)
    await admin.slash(club.channel, "euchre-admin settings", time_zone="UTC")
    day = club.env.now() + timedelta(days=2)
    await bar.announce(where="online", when=f"{day:%Y-%m-%d} 19:00", repeat="weekly")
    later = day + timedelta(weeks=1)
    await bar.choose(await bar.manage("Change a date"), "Online or", f" {later.day} {later:%b}")
    assert f"In person on {later.day} {later:%b}" in said(bar.board())
    await bar.manage("Skip this one", "Skip this one")
    assert "night in person" in said(bar.board("night-join"))

    # Nobody has checked in at the hour, and it waits for its organiser.
    await bar.wait((later.replace(hour=20) - club.env.now()).total_seconds())
    await bar.paste(NAMES[:4])
    await bar.choose(await bar.manage(), "How long", "a game to 10")
    await bar.manage("Start")
    await bar.enter_round("10-3")
    await bar.wait(3 * 86_400)
    assert "won the night" in str([said(one) for one in club.public()])
    board = said(bar.board("night-join"))
    assert "in person" not in board and "8 hands" in board


async def test_every_member_of_a_full_list_is_found(bar):
    names = [f"{a}{b}{a}{b}{b}" for a in "bcdfghjk" for b in "lmnpqrst"]
    people = [bar.club.person(name) for name in names]
    await bar.begin(names)
    assert pinged(bar, "**Table 1**") == [sorted(one.id for one in people)]


async def test_a_member_is_no_new_name_when_discord_does_not_answer(bar, monkeypatch):
    async def unanswered(*_, **__):
        raise TimeoutError

    bar.club.person("Ann")
    await bar.announce()
    monkeypatch.setattr(discord.Guild, "query_members", unanswered)
    told = said(await bar.paste(["Ann", "Bob"]))
    assert "Discord did not say who is in the server" in told and "Ann\nBob" in told


async def test_typed_loners_are_in_the_statistics_and_follow_every_change(bar):
    a, b, c, _ = await four_members(bar, loners=True)
    club, admin = bar.club, bar.club.person("Admin", manage_guild=True)

    async def loners():
        await bar.wait(60)  # Exports are rationed.
        rows, _ = await exported(club, admin)
        return {row["name"]: int(row["loners made"]) for row in rows if row["loners made"] != "0"}

    await bar.enter(a, 9, 4, loners=["0 2", "1 1"])
    assert await loners() == {a.name: 2, c.name: 1}
    assert "Loners: **2** made" in said(await a.slash(club.channel, "stats"))
    await bar.enter(a, 9, 4, "Change it", loners=["2 1"])
    assert await loners() == {b.name: 1}
    assert "Loners" not in said(await a.slash(club.channel, "stats"))
    game = int((await bar.exported_games())[0]["game id"])
    for label, left in ("Void it", {}), ("Restore it", {b.name: 1}):
        await bar.press(
            await admin.slash(club.channel, "euchre-admin void", game=game), label, by=admin
        )
        assert await loners() == left
    await bar.enter(a, 4, 9, "Change it", loners=["2 1"])
    assert await loners() == {b.name: 1}
    await bar.enter(a, 4, 9, "Change it", loners=["2 1", "none"])
    assert await loners() == {}


async def test_a_player_who_changes_a_score_pings_the_table_once(bar):
    a, *others = await four_members(bar)
    await bar.enter(a, 9, 4)
    before = {one.id for one in bar.club.public()}
    await bar.enter(a, 9, 5, "Change it")
    told = [bar.pinged_by(one) for one in bar.club.public() if one.id not in before]
    assert [*filter(None, told)] == [sorted(one.id for one in others)]
    await bar.correct(1, 1, 9, 6)
    assert pinged(bar, "is corrected") == [sorted(one.id for one in [a, *others])]


async def test_a_timed_game_is_kept_as_one(bar):
    a, *_ = await four_members(bar, length="20 minutes")
    await bar.enter(a, 2, 1)
    assert "Euchre, 20 minutes" in said(await a.slash(bar.club.channel, "euchre history"))
    rules = (await bar.exported_games())[0]["rules"]
    assert "minutes=20" in rules and "hands" not in rules
    again = read(await games_csv(bar.club.bot.db, bar.club.guild.id, None))
    assert [sorted(game.score) for game in again.games] == [[1, 2]]
