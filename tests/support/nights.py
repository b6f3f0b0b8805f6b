"""A night on SimCord, and a tally of it that shares no code with the night's own scoring."""

import asyncio
import csv
import io
from collections import defaultdict
from fractions import Fraction

from bot.features.guests import personal
from bot.features.nights.manager import BREAK_SECONDS, NightManager
from bot.gathering.model import Stage
from bot.operation.backups import BACKUP
from bot.operation.retention import SWEEP
from bot.tables.commands import Actor, MakeMove
from bot.tables.schedule import awaited
from db.results import load_game
from db.settings import save_preset
from euchre.rules import Rules
from tests.support.club import buttons_of, moves_of, parts_of, text_of
from tests.support.results import exported


class Evening:
    def __init__(self, club):
        self.club = club
        self.organiser = club.person("Organiser", manage_events=True)
        self.people = []
        club.bot.part(NightManager).around.source = club.source

    async def restart(self, down_for=0):
        await self.club.restart(down_for)
        self.club.bot.part(NightManager).around.source = self.club.source

    async def wait(self, seconds):
        """Without the backups and the sweeps for data to erase, which would be hundreds."""
        for chore in (BACKUP, SWEEP, personal.SWEEP):
            await self.club.bot.scheduler.delete(chore, 0)
        await self.club.env.advance_time(seconds)

    async def open(self, players, hands=None, **options):
        """`hands` shortens the rounds, through a preset."""
        club = self.club
        if hands:
            await save_preset(club.bot.db, club.guild.id, "Short", Rules.of({"hands": hands}))
            options["preset"] = "Short"
        await self.organiser.slash(club.channel, "night start", **options)
        self.people = club.people(players) if isinstance(players, int) else list(players)
        board = self.board()
        for person in self.people:
            club.emit_click(person, board, buttons_of(board)["Join"])
        await club.env.settle()

    async def start(self, players, hands=None, **options):
        await self.open(players, hands, **options)
        return await self.organiser.click(self.board(), label="Start")

    async def join(self, person):
        self.people.append(person)
        return await person.click(self.board(), label="Join")

    async def night(self):
        return await self.club.bot.part(NightManager).nearest(
            self.club.guild.id, self.club.channel.id
        )

    def board(self, kind=""):
        """The latest of the night's own messages, or of those with a button of this `kind`."""
        boxed = [m for m in self.club.public() if m.components and m.components[0].type.value == 17]
        return [m for m in boxed if not self.pinged_by(m) and kind in str(buttons_of(m))][-1]

    def pinged_by(self, message):
        stored = self.club.env.backend.get_message(message.channel.id, message.id)
        return sorted(stored.ping_user_ids)

    def calls(self, channel=None):
        """The users whom each message in the channel pinged."""
        return [
            users for message in self.club.public(channel) if (users := self.pinged_by(message))
        ]

    def tables(self):
        return self.club.tables()

    def table_of(self, person):
        return next((t for t in self.tables() if t.seat_of(person.id) is not None), None)

    def thread(self, table):
        return next(t for t in self.club.channel.threads if t.id == table.channel_id)

    def at(self, table):
        return [person for person in self.people if table.seat_of(person.id) is not None]

    async def play_table(self, table, until=None, click=True):
        """With `click`, one player opens their hand in the thread and clicks a move. SimCord is
        slow to settle a click, so the other moves go straight to the manager, as that one did."""
        club, thread, manager = self.club, self.thread(table), self.club.bot.tables
        if click:
            person = club.whose_turn(self.people, thread)
            panel = (await person.click(club.table_message(thread), label="My hand")).response
            await person.click(panel, custom_id=club.source.choice([*moves_of(panel).values()]))
        with club.as_bot():
            while (now := club.table(thread)) and now.id == table.id:
                if not (person := awaited(now)):
                    await asyncio.sleep(0.001)
                elif until and until(now):
                    break
                else:
                    move = club.source.choice(now.game.legal())
                    actor = Actor(person, now.guild_id)
                    await manager.submit(table.id, actor, MakeMove(now.decision, move))
        await club.env.settle()

    async def play_round(self):
        """An open panel is redrawn at every move, so only one table has one."""
        for number, table in enumerate(self.tables()):
            await self.play_table(table, click=not number)

    async def manage(self, *labels):
        screen = await self.organiser.slash(self.club.channel, "night manage")
        for label in labels:
            screen = await self.organiser.click(screen.response, label=label)
        return screen

    async def pick(self, screen, prefix, value, by=None):
        """Choose in the menu whose id starts with `prefix`."""
        ids = (part.get("custom_id", "") for part in parts_of(screen))
        menu = next(one for one in ids if one.startswith(f"{prefix}:"))
        message = getattr(screen, "response", screen)
        return await (by or self.organiser).select(message, [value], custom_id=menu)

    async def substitute(self, person, newcomer):
        self.people.append(newcomer)
        screen = await self.pick(await self.manage(), "night-player", person)
        return await self.pick(screen, "night-sub", newcomer)

    async def force_round(self):
        await self.manage("Finish the round", "Finish the round")

    async def force_to_the_end(self):
        while (await self.night()).stage is not Stage.OVER:
            if self.tables():
                await self.force_round()
            else:
                await self.club.env.advance_time(BREAK_SECONDS)

    async def standings(self, person=None):
        return text_of(await (person or self.organiser).slash(self.club.channel, "night standings"))

    async def void(self, game_id):
        """Or restore it. Returns what was said beforehand."""
        admin = self.club.person("Admin", manage_guild=True)
        asked = await admin.slash(self.club.channel, "euchre-admin void", game=game_id)
        said = text_of(asked)
        (yes,) = (one for one in buttons_of(asked).values() if one.startswith("void:"))
        await admin.click(asked.response, custom_id=yes)
        return said.replace("\\", "")

    async def sheet(self, message=None):
        """The rows of the CSV on a message, by default the night's final one."""
        (file,) = [
            part
            for part in parts_of(message or self.board("night-standings"))
            if part["type"] == 13
        ]
        data = await self.club.bot.http.get_from_cdn(file["file"]["url"])
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))

    async def exported_games(self):
        """The rows of games.csv."""
        return (await exported(self.club, self.club.person("Admin", manage_guild=True)))[1]

    async def archived(self):
        """Whether each of the channel's threads is, as Discord tells it."""
        fetch = self.club.bot.fetch_channel
        return [(await fetch(thread.id)).archived for thread in self.club.channel.threads]

    async def games(self):
        """Every game that history can open."""
        db, guild_id = self.club.bot.db, self.club.guild.id
        ids = await db.fetch("SELECT id FROM games ORDER BY id")
        return [game.result for (id,) in ids if (game := await load_game(db, guild_id, id))]


def tally(games, duplicate=False):
    """Name to (figure, rounds won, lone marches, -conceded), per round, from the games alone."""
    rounds, same_cards = defaultdict(list), defaultdict(list)
    for result in games:
        for hand in result.game.hands:
            same_cards[hand.deal].append(hand.board.outcome.points)
    for result in games:
        for person in (p for p in result.participants if p.user_id):
            us, them = person.seat % 2, 1 - person.seat % 2
            loners = earned = possible = 0
            starts = [n for n, entry in enumerate(result.log) if entry.event == "deal"]
            for hand, start, end in zip(
                result.game.hands, starts, [*starts[1:], None], strict=True
            ):
                points = hand.board.outcome.points
                own = [
                    e.text
                    for e in result.log[start:end]
                    if (e.seat, e.by) == (person.seat, "person")
                ]
                loners += any(move.endswith("alone") for move in own) and points[us] == 4
                others = same_cards[hand.deal].copy()
                others.remove(points)
                for other in others:
                    lead = (points[us] - points[them]) - (other[us] - other[them])
                    earned += 2 if lead > 0 else 1 if lead == 0 else 0
                    possible += 2
            own, against = result.game.score[us], result.game.score[them]
            rounds[person.name].append((own, own > against, loners, -against, earned, possible))
    merits = {}
    for name, played in rounds.items():
        *sums, earned, possible = map(sum, zip(*played, strict=True))
        points, *ties = (Fraction(total, len(played)) for total in sums)
        merits[name] = (Fraction(100 * earned, possible) if duplicate else points, *ties)
    return merits


def places(merits):
    return {name: 1 + sum(m > own for m in merits.values()) for name, own in merits.items()}
