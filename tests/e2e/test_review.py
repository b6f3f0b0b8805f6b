import json

import pytest

from bot.thinking import warming
from euchre.ai.levels import Level
from euchre.files.records import to_record
from tests.support.club import buttons_of, text_of
from tests.support.egn import one_deal
from tests.support.games import position
from tests.support.looking_back import finished, latest, pictures_of, words_of
from tests.support.results import exported

BOTS = [Level.CLUB] * 3
HANDS = ["JH JD AH KH QH", "9C TC QC KC 9S", "9D TD QD KD TS", "JC AC AD QS KS"]
# Seat 0 passes with five sure tricks, and then leads soundly.
BLUNDER = position(HANDS, "9H", "pass, call H, discard QS, play JH")


@pytest.fixture(scope="module", autouse=True)
def expert_is_ready():
    warming.wait()


async def review(club, person, **options):
    await person.slash(club.channel, "euchre review", **options)
    return latest(club, person)


def attached(document, encoding="utf-8"):
    return "game.egn", json.dumps(document, indent=1).encode(encoding)


async def test_a_blunder_is_shown_with_its_picture_even_after_a_restart(club):
    ann, bob = club.people(2)
    game_id = await finished(club, [ann, *BOTS], BLUNDER)
    overview = await review(club, ann)
    assert f"Review of game {game_id}" in text_of(overview)
    assert "**Ann** 50% · 1 mistake in 2" in text_of(overview)
    await ann.click(overview, label="My mistakes")
    page = latest(club, ann)
    assert "Chose: pass\nBetter: **order up ♥ hearts alone**" in words_of(page)
    assert "five trumps, including both bowers" in text_of(page)
    assert pictures_of(page)[0].startswith("Ann holds A♥")

    await club.restart()
    await club.force_click(ann, page, buttons_of(overview)["My mistakes"])
    assert words_of(latest(club, ann)) == words_of(page)
    await ann.click(latest(club, ann), label="See all the cards")
    assert "Hand 1 of 1 · the deal" in text_of(latest(club, ann))
    assert "Ann's" in buttons_of(await review(club, bob, game=game_id))
    assert club.public() == []


async def test_the_result_cards_button_answers_privately_and_shows_progress(club):
    ann, bob = club.people(2)
    game_id = await club.play_game([ann, bob], target=1)
    card = club.table_message()
    sent = len(club.env.http_requests)
    for person in (ann, bob):
        club.emit_click(person, card, f"review:{game_id}")
    await club.env.settle()
    for person in (ann, bob):
        assert latest(club, person).flags.ephemeral
        assert "from the luck of the deal" in text_of(latest(club, person))
    assert f"Reviewing game {game_id}" in str(club.env.http_requests[sent:])
    assert text_of(club.table_message()) == text_of(card)


async def test_with_nothing_to_review(club):
    (ann,) = club.people(1)
    assert "no finished game here yet" in text_of(await review(club, ann))
    assert "not both" in text_of(await review(club, ann, game=1, file=attached({})))


async def test_new_reviews_are_throttled_and_kept_ones_are_not(club):
    (ann,) = club.people(1)
    ids = [await finished(club, [ann, *BOTS], position(HANDS, "9H", "pass")) for _ in range(4)]
    said = [text_of(await review(club, ann, game=game_id)) for game_id in (*ids, ids[0])]
    assert ["too many reviews" in one for one in said] == [False, False, False, True, False]


async def test_an_attached_record_is_reviewed_but_never_stored(club):
    ann, bob = club.people(2)
    record = to_record(BLUNDER) | {"players": ["@everyone\n**x**\ud800"]}
    overview = await review(club, ann, file=attached(record, "utf-16"))
    assert r"**@everyone \*\*x\*\*** 50%" in text_of(overview)
    assert "never rated" in text_of(overview)
    assert await exported(club, club.person("Boss", manage_guild=True)) == [[], []]
    assert "@everyone **x**'s" in buttons_of(overview)
    step = buttons_of(overview)["Step through the game"]
    await bob.slash(club.channel, "euchre history")
    assert "no longer have" in text_of(await club.force_click(bob, latest(club, bob), step))
    await club.restart()
    assert "Attach it to" in text_of(await ann.click(overview, custom_id=step))


async def test_an_egn_file_shows_and_judges_only_what_it_proves(club):
    (ann,) = club.people(1)
    tricks = ["Jh Th 9h", "Jd 9c 9s", "Ah Tc Ts", "Kh Qc Qs", "As Kc Ks"]
    overview = await review(club, ann, file=attached(one_deal(tricks=tricks, isAlone=True)))
    assert "**Cat**: no decisions to judge" in text_of(overview)
    assert "Left out: 1 move by a player whose cards" in text_of(overview)
    await ann.click(overview, label="Step through the game")
    viewer = latest(club, ann)
    assert "Kitty: ? ? ?" in text_of(viewer) and "the file does not say what" in text_of(viewer)
    assert "Cat: ? ? ? ? ?." in pictures_of(viewer)[0]
    assert "Download" not in buttons_of(viewer)


async def test_a_bad_file_is_refused_with_the_cause(club):
    (ann,) = club.people(1)
    twice = await review(club, ann, file=attached(one_deal(tricks=["Jh Jh"])))
    assert "Deal 1, trick 1, card 2" in text_of(twice)
    odd = await review(club, ann, file=attached({"format": 1, "rules": {"<@1> `x`": 1}}))
    assert r"\<@1\> \`x\`" in text_of(odd)
    assert "no hands" in text_of(await review(club, ann, file=attached({"deals": []})))
    sent = len(club.env.http_requests)
    assert "too big" in text_of(await review(club, ann, file=("big.json", b" " * 1_000_001)))
    assert len(club.env.http_requests) == sent + 1


async def test_the_same_call_is_a_mistake_or_not_according_to_the_score(club):
    (ann,) = club.people(1)
    for score, verdict in [((0, 0), "0% · 1 mistake"), ((9, 9), "100% · no mistakes")]:
        await finished(club, [ann, *BOTS], position(HANDS, "9H", "call H", score=score))
        assert f"**Ann** {verdict}" in text_of(await review(club, ann))


async def test_a_verdict_does_not_depend_on_cards_that_the_player_could_not_see(club):
    (ann,) = club.people(1)
    pages = []
    for others in (["JH JD AH KH QH"], ["AS KS QS JS AC"]):
        game = position(["9C TC 9D TD 9S", *others], "9H", "call H alone")
        await finished(club, [ann, *BOTS], game)
        await ann.click(await review(club, ann), label="My mistakes")
        pages.append(words_of(latest(club, ann)))
    assert pages[0] == pages[1] and "Better: **pass**" in pages[0]


async def test_a_file_is_not_reviewed_for_someone_in_a_rated_game(club):
    ann, bob = club.people(2)
    file = attached(to_record(BLUNDER))
    before = await review(club, ann, file=file)
    await club.start([ann, bob])
    again = await club.force_click(ann, before, buttons_of(before)["Try it again"])
    for refused in (again, await review(club, ann, file=file)):
        assert "while you are in a rated game" in text_of(refused)
