"""Whose results are whose, at a night with real cards."""

from tests.support.real_cards import Bar, said


async def series(bar):
    rows = await bar.sheet(await bar.organiser.slash(bar.club.channel, "league standings"))
    return {row["Player"]: int(row["Points"]) for row in rows}


async def test_a_pair_keeps_what_it_won_when_one_of_them_goes_home(club):
    bar = Bar(club)
    await bar.series()
    await bar.begin(["Ann & Bob", "Cat & Dee", "Eli & Fox", "Gus & Hal"], format="teams", rounds=3)
    for number in (2, 3):
        scores = (
            "12-2" if "Bob" in f[:2] else "2-12" if "Bob" in f else "6-5" for f in bar.seats()
        )
        await bar.enter_round(*scores)
        if number == 3:
            await bar.press(await bar.player("Bob"), "Gone home")
        await bar.manage(f"Seat round {number}")
    await bar.enter_round("6-5")
    await bar.manage("Finish the night")
    podium = said(bar.board("night-standings"))
    assert "Ann & Bob won the night" in podium and podium.count("Ann") == 2
    points = await series(bar)
    assert len(points) == 8 and points["Ann"] == points["Bob"] == 100


async def test_a_misspelt_name_is_corrected_in_every_result(club):
    bar = Bar(club)
    await bar.series()

    async def play():
        await bar.begin(["Ann", "Bob", "Cat", "Wlat"], format="knockout")
        await bar.enter_round("10-4")

    async def rename(name):
        form = await bar.press(await bar.player("Wlat"), "Correct the name")
        return await bar.organiser.submit_modal(form, {"name": name})

    await play()
    await bar.manage("Finish the night")
    await play()
    assert "is someone else" in said(*(await rename("bob")).followups)
    assert "Ann & Bob\nCat & Walt" in said(await rename("Walt"))
    await bar.manage("Finish the night")
    assert {*await series(bar)} == {"Ann", "Bob", "Cat", "Walt"}
    games = str(await bar.exported_games())
    assert games.count("Walt") == 2 and "Wlat" not in games
