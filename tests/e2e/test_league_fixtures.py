import pytest

from bot.features.leagues.rules.fixtures import READY_SECONDS
from tests.e2e.test_privacy import tables_with
from tests.support.club import buttons_of, text_of
from tests.support.leagues import Season


@pytest.fixture
async def season(club):
    season = Season(club)
    await season.create(weeks=1, playoffs=2)
    await season.enter(3)
    return season


async def start(season):
    await season.organiser.click(season.board("league-"), label="Start")


async def test_who_may_do_what_to_a_fixture(club, season):
    (ann, _, cat, *_), organiser, late = season.people, season.organiser, club.person("Late")
    assert "already have a partner" in text_of(
        await late.slash(club.channel, "league join", partner=cat)
    )
    assert "has that name" in text_of(await ann.slash(club.channel, "league join", name="pair 1"))
    assert "**Manage Events**" in text_of(await ann.click(season.board("league-"), label="Start"))
    await late.slash(club.channel, "league join")
    await start(season)
    assert season.calls() == [[late.id]]

    a, b, c, d = await season.four(0)
    card, thread = await season.card(0), await season.thread_of(0)
    for custom_id in (
        "ready:1:0:1",
        "postpone:1:0",
        "do:1:0:forfeit-0",
        "enter:1:0:0:10:0",
        "withdrawn:1:0:1",
    ):
        await club.force_click(late, card, f"league-{custom_id}")
    await club.force_click(a, card, "league-do:1:0:forfeit-1")
    league = await season.league()
    assert (league.withdrawn, league.fixtures[0].ready, league.fixtures[0].begun) == ((), (), False)

    # Ready lapses, so the fourth cannot start a game whose other three have long gone.
    for person in (a, b, c):
        await person.click(await season.card(0), label="Ready")
    await club.env.advance_time(READY_SECONDS)
    await d.click(await season.card(0), label="Ready")
    assert (season.tables(), text_of(await season.card(0)).count("✅ ")) == ([], 2)
    assert f"Waiting for **{a.name}, {b.name} and {c.name}**" in text_of(await season.card(0))
    assert f"/{thread.id}) · due" in text_of(await a.slash(club.channel, "league fixtures"))

    due = league.fixtures[0].due_at
    await a.click((await season.options(a, 0)).response, label="Postpone")
    assert season.calls(thread)[-1] == sorted([b.id, d.id])
    await b.click(await season.card(0), label="Agree")
    assert f"<t:{int(due) + 7 * 86_400}:F>" in text_of(await season.card(0))

    for person in (a, b, c):
        await person.click(await season.card(0), label="Ready")
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    (table,) = season.tables()
    assert table.channel_id == (await season.thread_of(0)).id != thread.id
    asked = await organiser.click(
        (await season.options(organiser, 0)).response, label="Call off the game"
    )
    await organiser.click(asked.response, label="Call it off")
    assert (season.tables(), "Ready" in buttons_of(await season.card(0))) == ([], True)


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_pair_s_name_goes_with_anyone_who_bore_it(club, season, replaced):
    one, other, newcomer = map(club.person, ("Gus", "Hal", "Ida"))
    await one.slash(club.channel, "league join")
    await other.slash(club.channel, "league join", name="Gus and Hal")
    if replaced:
        await start(season)
        team = (await season.league()).team_of(one.id)
        screen = await season.organiser.slash(club.channel, "league manage")
        screen = await season.pick(screen, "league-team", str(team))
        await season.pick(screen, "league-replace", newcomer)
        assert (await season.league()).players_of(team) == "Ida & Hal"
    await club.bot.erasure.erase_user(one.id)
    assert not await tables_with(club.bot.db, "Gus")


async def test_a_correction_and_a_withdrawal_redraw_the_play_offs_and_erasure_leaves_no_name(
    club, season
):
    await start(season)
    organiser = season.organiser
    for index in range(3):
        first, second = (await season.league()).fixtures[index].match.sides
        await season.enter_score(index, (10, 1) if first < second else (1, 10))
    await club.env.settle()
    league = await season.league()
    assert league.seeds == (0, 1)

    index = next(n for n, one in enumerate(league.fixtures) if set(one.match.sides) == {1, 2})
    form = await organiser.click(
        (await season.options(organiser, index)).response, label="Correct the score"
    )
    score = league.fixtures[index].match.score
    asked = await organiser.submit_modal(form, {"side0": str(score[1]), "side1": str(score[0])})
    assert f"play-offs are drawn: {league.name_of(0)}, {league.name_of(2)}" in text_of(
        asked
    ).replace("\\", "")
    await organiser.click(asked.response, label="Enter it")
    (final,) = await season.open_fixtures()
    assert (await season.league()).fixtures[final].match.sides == (0, 2)
    assert len(await season.exported_games()) == 3

    # A knockout can take its seeds from the league, and finds the league's pairs again.
    everyone = season.people
    await season.start(everyone[::2] + everyone[1::2], format="knockout", seeding="standings")
    night = await season.night()
    seeded = [set(night.name_of(team).split(" & ")) for team in night.seeds]
    assert seeded == [set(league.players_of(team).split(" & ")) for team in (0, 2, 1)]
    await season.manage("End the night", "End the night")

    quitter = (await season.four(final))[0]
    screen = await quitter.slash(club.channel, "league fixtures")
    for _ in range(2):
        screen = await quitter.click(screen.response, label="Withdraw")
    assert (await season.league()).seeds == (2, 1)

    assert "Your entry in 1 league" in text_of(await quitter.slash(club.channel, "privacy"))
    await club.bot.erasure.erase_user(quitter.id)
    for theirs in (quitter.id, quitter.name, league.name_of(0)):
        assert not await tables_with(club.bot.db, theirs)
    await club.bot.erasure.erase_guild(club.guild.id)
    for person in season.people:
        assert not await tables_with(club.bot.db, person.id)
