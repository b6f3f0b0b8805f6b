import re
from dataclasses import replace

import pytest

from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import GALLERY, MENU
from bot.features.learning.screens.manual import manual_screen
from bot.features.learning.views.manual import MOST_CHOICES, PAGES, SHELVES, find_topics
from bot.features.learning.views.manual_pages import ranks_in
from bot.features.learning.views.scoring import ending_line, scoring_lines
from db.settings import change_guild_settings
from euchre.ai.levels import Level
from euchre.coach.lessons import LESSON
from euchre.forms import GAME_TYPES
from euchre.options import OPTIONS
from euchre.rules import Rules
from euchre.tournaments.formats import Format
from tests.support.club import buttons_of, parts_of, text_of


def newest(club, person):
    return club.channel.history(viewer=person)[-1]


def alt_texts(message):
    return [p["items"][0]["description"] for p in parts_of(message) if p["type"] == GALLERY]


async def test_the_lesson_can_be_finished_by_trying_each_answer_in_turn(club):
    ann = club.person("Ann")
    await ann.slash(club.channel, "euchre learn")
    mistakes = 0
    for number in range(len(LESSON)):
        assert f"Step {number + 1} of" in text_of(newest(club, ann))
        for answer in [i for i in buttons_of(newest(club, ann)).values() if "answer" in i]:
            await ann.click(newest(club, ann), custom_id=answer)
            if "✅" in text_of(newest(club, ann)):
                break
            assert re.search(r"❌ .{20,} \*\*Try again", text_of(newest(club, ann)))
            mistakes += 1
        await ann.click(newest(club, ann), label="Next")
        await club.env.advance_time(5)
    assert mistakes > len(LESSON)
    assert "/euchre practice" in text_of(newest(club, ann))
    assert [message.flags.ephemeral for message in club.channel.history(viewer=ann)] == [True]
    await ann.click(newest(club, ann), label="Play a practice game")
    assert club.table().policy.practice and "Refresh" in buttons_of(club.panel(ann))


async def test_a_lesson_goes_on_after_a_restart(club):
    ann = club.person("Ann")
    await ann.slash(club.channel, "euchre learn")
    await club.restart()
    await ann.click(newest(club, ann), custom_id=buttons_of(newest(club, ann))["K♣"])
    assert "Right." in text_of(newest(club, ann))


@pytest.mark.parametrize("custom_id", ["learn-answer:99:0", "learn-answer:0:9"])
async def test_an_answer_to_a_question_that_has_gone_is_explained(club, custom_id):
    ann = club.person("Ann")
    await ann.slash(club.channel, "euchre learn")
    assert "has changed" in text_of(await club.force_click(ann, newest(club, ann), custom_id))


async def test_the_rules_are_the_tables_or_else_the_servers(club):
    ann = club.person("Ann")
    pepper = Rules.of({"game": "pepper"})
    await change_guild_settings(club.bot.db, club.guild.id, lambda s: replace(s, rules=pepper))
    said = text_of(await ann.slash(club.channel, "euchre rules"))
    assert "usual rules" in said
    assert "minus 6" in said
    await club.seat([ann], preset="British")
    said = text_of(await ann.slash(club.channel, "euchre rules"))
    assert all(words in said for words in ("at this table", "First to **11**", "**Benny.**"))
    said = text_of(await ann.slash(club.channel, "euchre rules", topic="benny"))
    assert "At this table: **on**" in said
    for topic in ("rules", "trump"):
        said = text_of(await ann.slash(club.channel, "euchre rules", topic=topic))
        assert "The benny is highest" in said and "jack of trump is highest" not in said


def test_the_ranks_are_those_of_the_pack():
    said = ranks_in(Rules.of({"deck": 32, "benny": True}))
    assert "{B} {JH} {JD} {AH} {KH} {QH} {TH} {9H} {8H} {7H}\n" in said
    assert said.endswith("{AS} {KS} {QS} {JS} {TS} {9S} {8S} {7S}")
    assert "{8H}" not in ranks_in(Rules())


def test_every_word_that_the_bot_uses_leads_to_a_page_that_has_it():
    auctions = [form.auction for form in GAME_TYPES.values() if form.auction]
    bids = [bid.label for one in auctions for bid in one.bids if not bid.label.isdecimal()]
    others = """moon, auction, dealer, discard, stuck, lead, side suit, side ace, void, no-trump,
        redeal, going under, game point, defender, partner, pass, provisional, nemesis, streak,
        season, podium, bye, forfeit, concede, called off, abandoned, accuracy, expected points,
        rematch, lobby, unrated, fixture, play-offs, joker, matchpoints, check in, seed,
        daily deal"""
    titles = [option.title for key, option in OPTIONS.items() if key != "game"]
    for word in (*bids, *titles, *Format, *Level, *re.split(r",\s+", others)):
        page = PAGES[find_topics(word)[0]]
        assert word.casefold() in f"{page.title} {page.body}".casefold(), (word, page.title)
    assert "scores **12** if made, and costs **12**" in PAGES[find_topics("moon")[0]].body
    assert "scores **6** if made" in PAGES[find_topics("little pepper")[0]].body


async def test_every_page_opens_from_its_menu_and_fits_a_message(club):
    ann = club.person("Ann")
    await ann.slash(club.channel, "euchre rules")
    menus = [part for part in parts_of(newest(club, ann)) if part["type"] == MENU]
    opened = set()
    for menu in menus:
        for option in menu["options"]:
            await ann.select(newest(club, ann), [option["value"]], custom_id=menu["custom_id"])
            said = text_of(newest(club, ann))
            assert option["value"] == "rules" or said.startswith(f"### {option['label']}\n")
            assert len(said) < 4000
            assert "{" not in said
            opened.add(option["value"])
        await club.env.advance_time(30)
    assert opened == set(PAGES) >= set(OPTIONS) - {"game", "players"}
    assert max(map(len, SHELVES.values())) <= MOST_CHOICES


async def test_topics_are_suggested_and_an_unknown_one_is_named(club):
    ann = club.person("Ann")
    assert len(await ann.autocomplete(club.channel, "euchre rules", "topic", "")) == MOST_CHOICES
    offered = await ann.autocomplete(club.channel, "euchre rules", "topic", "bow")
    assert offered[0]["name"] == "Bower"
    said = text_of(await ann.slash(club.channel, "euchre rules", topic="**zzz**"))
    assert r"no page on “\*\*zzz\*\*”" in said


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("Left Bower", "bower"),
        ("kitty", "kitty"),
        ("order up", "order"),
        ("marhc", "march"),
        ("euchred", "euchred"),
        ("euchre", "euchre"),
        ("loner", "loner"),
        ("stick the dealer", "stick_the_dealer"),
        ("farmers hand", "farmers_hand"),
        ("cutthroat", "three"),
        ("6 players", "six"),
        ("Michigan", "presets"),
    ],
)
def test_a_topic_is_found_as_people_type_it(typed, topic):
    assert find_topics(typed)[0] == topic


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ({}, ["1", "2", "4", "2", "10"]),
        ({"players": 2}, ["1", "2", "2", "10"]),
        ({"players": 3}, ["1", "3", "2", "10"]),
        ({"players": 6}, ["1", "2", "5", "2", "10"]),
        ({"defend_alone": True, "hands": 8}, ["1", "2", "4", "2", "4", "8 scored hands"]),
        ({"game": "bid"}, ["1", "minus the bid", "+12", "-12", "1", "32"]),
        ({"game": "pepper"}, ["1", "minus 6", "+12", "-12", "1", "30"]),
    ],
)
def test_the_scoring_follows_the_rules(options, figures):
    rules = Rules.of(options)
    said = " ".join([*scoring_lines(rules), ending_line(rules)])
    assert re.findall(r"\*\*(.+?)\*\*", said) == figures


@pytest.mark.parametrize(("game", "orders"), [("euchre", 1), ("bid", 4)])
async def test_the_cheat_sheet_has_a_picture_before_and_after_trump_is_made(club, game, orders):
    people = club.people(4)
    await club.start(people, game=game)
    for label in ("More", "Cheat sheet"):
        await people[0].click(club.panel(people[0]), label=label)
    assert alt_texts(newest(club, people[0]))[0].count("as trump") == orders
    await club.play(people, until=lambda table: table.game.hand.board.trump)
    for label in ("More", "Cheat sheet"):
        await people[0].click(club.panel(people[0]), label=label)
    sheet = newest(club, people[0])
    assert len(sheet.attachments) == 1
    assert re.search("Trump is|There is no trump", text_of(sheet))
    assert "at this table" in text_of(await people[0].click(sheet, label="All the rules"))


def test_the_double_deck_is_a_game_and_not_a_house_rule():
    def page(**options):
        return str(manual_screen("rules", Rules.of(options), Faces(), at_table=True).parts[0])

    assert "House rules" not in page(game="bid", deck=48)
    assert "House rules" in page(deck=32)
