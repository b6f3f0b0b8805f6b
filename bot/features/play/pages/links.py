"""The ways from a table to the site's other pages, and from the front page to a table."""

from bot.tables.commands import Actor
from bot.tables.manager import TableManager
from bot.tables.projection import Projection, between_moves
from bot.tables.setup import Status
from bot.text import words
from bot.text.hand_in_play import title
from bot.web.clubs import Caller
from bot.web.site_map import FRONT_PAGE, PLAYING, STUDY, Entry, Game, Link, Section, SiteMap
from db.results import StoredGame
from euchre.scorebook.results import Ending

PREFERENCES = Link("Conventions", "preferences")


class TableLinks:
    def __init__(self, site_map: SiteMap) -> None:
        self._site_map = site_map
        self.of_table = between_moves(self._of_table)

    def _of_table(self, table: Projection) -> tuple[Link, ...]:
        closing, caller = table.closing, Caller(table.viewer_id or 0, table.guild_id)
        finished_daily = table.is_daily and closing is not None and closing.ending is Ending.PLAYED
        is_open = finished_daily or not table.policy.sealed
        shows_cards = bool(closing and table.game.boards and is_open)
        game = Game(caller, table.id, table.rules, table.owner, bool(closing), shows_cards)
        agrees = not closing and table.seat is not None and not table.policy.sealed
        return *self._site_map.links_of(game), *[PREFERENCES] * agrees, FRONT_PAGE

    def of_stored(self, stored: StoredGame, actor: Actor) -> tuple[Link, ...]:
        caller, played = Caller(actor.person.id, actor.guild_id), stored.result.game
        game = Game(caller, stored.id, played.rules, stored.owner, True, bool(played.hands))
        return *self._site_map.links_of(game), FRONT_PAGE


def _entry(table: Projection) -> Entry:
    state = "In the lobby" if table.status is Status.LOBBY else "Paused" if table.paused else ""
    if table.seat is None:
        state = "Your seat is held"
    others = [name for seat, name in enumerate(table.names) if seat != table.seat]
    about = title(table), words.rules_line(table.rules), f"with {words.listed(others)}"
    return Entry(
        state or ("Your turn" if table.legal else "Under way"),
        " · ".join(filter(None, about[:2] if table.status is Status.LOBBY else about)),
        [Link("Open table", f"./?table={table.id}")],
        pressing=True,
    )


async def sections(tables: TableManager, caller: Caller) -> list[Section]:
    """Those at which they have a seat, or have one held."""
    own = [
        _entry(table)
        for table in await tables.views_of(caller.user_id)
        if table.guild_id == caller.guild_id and not table.closing
        if table.seat is not None or table.kept_seat is not None
    ]
    return [PLAYING._replace(entries=own), STUDY._replace(links=[PREFERENCES])]
