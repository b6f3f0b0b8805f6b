"""From a reader's choice to the leaderboard that they see."""

from bot.chat.widgets.parts import Screen
from bot.core.times import local
from bot.features.standings.screens.leaderboard import Choice, leaderboard
from db.boards import Board
from db.connection import Reader
from db.seasons import seasons_of
from db.settings import zone_of
from db.standings import Page, game_types, page_of
from euchre.rules import Rules


async def open_leaderboard(
    db: Reader, guild_id: int, user_id: int, choice: Choice, now: float
) -> Screen:
    """With no game type chosen, it takes the first that has something to show."""
    played = await game_types(db, guild_id, user_id)
    candidates = [choice.game_type] if choice.game_type else played or [Rules().game]
    shown, page = candidates[0], Page()
    for game_type in candidates:
        board = Board(guild_id, game_type, choice.period, choice.people_only)
        found = await page_of(db, board, choice.order, choice.page, user_id)
        if found.total:
            shown, page = game_type, found
            break
    seasons = await seasons_of(db, guild_id)
    today = local(now, await zone_of(db, guild_id)).date()
    return leaderboard(choice._replace(game_type=shown), page, played, seasons, today)
