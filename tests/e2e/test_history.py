import discord
import pytest

from euchre.ai.levels import Level
from euchre.files.opening import open_file
from euchre.game import Game
from euchre.rules import Rules
from tests.support.club import buttons_of, text_of
from tests.support.games import position, random_game
from tests.support.looking_back import finished, latest, options_of, pictures_of, words_of

BOTS = [Level.CLUB] * 3
GAME = random_game(1, target=3)


async def open_viewer(club, person, game_id):
    await person.slash(club.channel, "euchre history")
    await person.select(latest(club, person), [str(game_id)])
    return latest(club, person)


async def test_a_game_played_here_is_listed_and_stepped_through_privately(club):
    ann, bob = club.people(2)
    game_id = await club.play_game([ann], target=1)
    public = len(club.public())
    await bob.slash(club.channel, "euchre history", player=ann)
    listing = text_of(latest(club, bob))
    assert "Ann's games" in listing and f"game #{game_id}" in listing
    assert "with Cogbot, against Boltbot and Diskbot" in listing

    await bob.click(club.table_message(), custom_id=f"replay:{game_id}")
    assert "Hand 1 of" in text_of(latest(club, bob))
    seen = []
    while "Next ▶" in buttons_of(latest(club, bob)):
        await bob.click(latest(club, bob), label="Next ▶")
        seen.append(text_of(latest(club, bob)))
    assert [f"trick {n}" in said for n, said in enumerate(seen[-5:], 1)] == [True] * 5
    assert len(club.public()) == public


async def test_the_viewer_shows_every_card_and_survives_a_restart(club):
    (ann,) = club.people(1)
    hands = ["JH JD AH KH AS", "TH 9C TC QC KC", "QH 9D TD QD KD", "9S TS QS KS AD"]
    game = position(hands, "9H", "call H, discard AD, play JH, play TH, play QH, play 9H, play AS")
    viewer = await open_viewer(club, ann, await finished(club, [ann, *BOTS], game))
    assert "Kitty: J♣ A♣ J♠" in words_of(viewer) and "discard A♦" in words_of(viewer)
    assert "Bot 2: 10♥ K♣ Q♣ 10♣ 9♣." in pictures_of(viewer)[0].replace("\ufe0e", "")
    await club.restart()
    await ann.click(viewer, label="Next ▶")
    assert "**Ann** takes it. The jack of hearts is the right bower" in text_of(latest(club, ann))
    await ann.click(latest(club, ann), label="Next ▶")
    assert "The game stops here." in text_of(latest(club, ann))
    assert "Next ▶" not in buttons_of(latest(club, ann))


async def test_pages_and_the_hand_menu(club):
    (ann,) = club.people(1)
    await ann.slash(club.channel, "euchre history")
    assert "no finished games here" in text_of(latest(club, ann))
    ids = [await finished(club, [ann, *BOTS], GAME) for _ in range(7)]
    in_person = await finished(club, [ann, *BOTS], Game.new(Rules.of({}), (10, 4)))
    await ann.slash(club.channel, "euchre history")
    assert "Won 10–4" in text_of(latest(club, ann)) and "in person" in text_of(latest(club, ann))
    assert [int(o["value"]) for o in options_of(latest(club, ann))] == ids[:1:-1]
    await ann.click(latest(club, ann), label="Older ▶")
    assert [int(o["value"]) for o in options_of(latest(club, ann))] == ids[1::-1]
    assert list(buttons_of(latest(club, ann))) == ["◀ Newer"]
    await ann.select(latest(club, ann), [str(ids[0])])
    await ann.select(latest(club, ann), ["1"])
    assert "Hand 2 of" in text_of(latest(club, ann))
    await ann.click(latest(club, ann), label="◀ Back")
    assert "Hand 1 of 2 · trick 5" in text_of(latest(club, ann))
    refused = await ann.slash(club.channel, "euchre review", game=in_person)
    assert "played in person" in text_of(refused)


async def test_both_downloads_replay_to_the_same_game(club):
    (ann,) = club.people(1)
    viewer = await open_viewer(club, ann, await finished(club, [ann, *BOTS], GAME))
    await ann.click(viewer, label="Download")
    files = latest(club, ann).attachments
    assert [file.filename for file in files] == ["euchre-1.json", "euchre-1.egn"]
    for file in files:
        account = open_file(await file.read())
        assert [hand.moves for hand in account.game.hands] == [hand.moves for hand in GAME.hands]
        assert account.names == ("Ann", "Bot 2", "Bot 3", "Bot 4")


async def test_a_game_that_egn_cannot_hold_says_why(club):
    (ann,) = club.people(1)
    game_id = await finished(club, [ann, *BOTS], random_game(0, game="bid", hands=1))
    await ann.click(await open_viewer(club, ann, game_id), label="Download")
    assert "EGN has no auction" in text_of(latest(club, ann))
    assert len(latest(club, ann).attachments) == 1


@pytest.mark.parametrize("which", ["in progress", "sealed", "elsewhere", "unknown"])
async def test_only_a_finished_game_of_this_server_opens(club, which):
    (ann,) = club.people(1)
    game_id = 2**70
    if which == "in progress":
        await club.start([ann])
        game_id = club.table().id
    elif which != "unknown":
        where = {"sealed": True} if which == "sealed" else {"guild_id": 99}
        game_id = await finished(club, [ann, *BOTS], GAME, **where)
    await ann.slash(club.channel, "euchre history")
    listing = latest(club, ann)
    assert "no finished games" in text_of(listing)
    for button in ("replay:{}", "review:{}", "step:{}:0:1:x", "download:{}", "mistake:{}:0:0"):
        answer = await club.force_click(ann, listing, button.format(game_id))
        assert "is not a finished game of this server" in text_of(answer)


async def test_the_cards_are_told_in_words_when_there_can_be_no_picture(club):
    (ann,) = club.people(1)
    await open_viewer(club, ann, await finished(club, [ann, *BOTS], GAME))
    for _ in range(15):
        await ann.click(latest(club, ann), label="Next ▶")
        await ann.click(latest(club, ann), label="◀ Back")
    assert not pictures_of(latest(club, ann)) and "Bot 4: " in text_of(latest(club, ann))

    overwrite = discord.PermissionOverwrite(attach_files=False)
    club.channel = club.guild.create_text_channel(
        "plain", overwrites={club.guild.default_role: overwrite}
    )
    bob = club.person("Bob")
    viewer = await open_viewer(club, bob, await finished(club, [bob, *BOTS], GAME))
    assert not viewer.attachments and "Bot 4: " in text_of(viewer)


async def test_a_score_below_zero_can_be_read(club):
    (ann,) = club.people(1)
    game = position([], "", "bid 3", score=(1, -6), game="bid")
    await finished(club, [ann, *BOTS], game)
    assert " 1 to −6**" in text_of(await ann.slash(club.channel, "euchre history"))
