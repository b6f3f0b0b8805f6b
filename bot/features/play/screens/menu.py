"""The panel's other pages: everything but moves, and the question before a game is ended."""

from bot.chat.widgets import table_ids
from bot.chat.widgets.parts import Part, Style, button, divider, rows, text
from bot.features.play.screens.viewpoint import Viewpoint
from bot.tables.projection import Projection
from bot.tables.setup import Status, Vote
from bot.text import notices, words
from db.preferences import Preference, Preferences

_SWITCHES = {
    Preference.TIPS: "Tips",
    Preference.PINGS: "Pings",
    Preference.WORDS_ONLY: "Words only",
}


def preference_parts(wants: Preferences, table_id: int = 0) -> list[Part]:
    """Without a table, they are on the help screen."""
    switches = []
    for key, label in _SWITCHES.items():
        on = getattr(wants, key)
        custom_id = f"prefer:{table_id}:{key}:{int(not on)}"
        style = Style.GOOD if on else Style.PLAIN
        switches.append(button(f"{label}: {'on' if on else 'off'}", custom_id, style))
    about = "-# Words only names every card and side in words, for screen readers."
    return [text("**Your preferences**", about), *rows(switches, 2)]


def menu_parts(eye: Viewpoint, wants: Preferences) -> list[Part]:
    table = eye.table
    about = f"-# {words.rules_line(table.rules)} · {words.timer_words(table.timer)}"
    learning = [button("Cheat sheet", f"cheat:{table.id}")] if table.view else []
    if table.game.hands_scored:
        learning.append(table_ids.last_hand(table.id))
    ways_out = [button("Leave", f"quit:{table.id}")]
    if table.status is Status.PLAYING and table.policy.run_by_players:
        pause = table_ids.resume(table) if table.paused else button("Pause", f"pause:{table.id}:1")
        end = table_ids.page(table, "Concede…" if table.needs_agreement else "End game…", "end")
        ways_out = [pause, *ways_out, end]
    leaving = [text(f"-# {notices.leaving_terms(table)}"), *rows(ways_out)]
    if table.owner and table.policy.private:
        leaving = [text(f"-# You can put this down: `/euchre {table.owner.kind}` brings it back.")]
    return [
        text("**This game**", about),
        *rows(learning),
        *leaving,
        divider(),
        *preference_parts(wants, table.id),
    ]


def end_parts(table: Projection) -> list[Part]:
    if not table.needs_agreement:
        said = text("**End this game?** It will count for nobody.")
        return [said, *rows([table_ids.end(table, "End the game", Vote.CALL_OFF)])]
    lines = ["**Concede** is a loss for your side, once every person on it agrees."]
    buttons = [table_ids.end(table, "Concede", Vote.CONCEDE)]
    if table.may_call_off:
        lines.append("**Call it off** counts for nobody, once someone on each side agrees.")
        buttons.append(table_ids.end(table, "Call it off", Vote.CALL_OFF))
    opening = "This game now counts." if table.has_stakes else "Trump has been made."
    return [text(f"**{opening} End it?**", *lines), *rows(buttons)]
