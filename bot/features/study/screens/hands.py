"""A hand's analysis, and the same hand as a question for the channel."""

from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    box,
    button,
    notice,
    picture,
    row,
    text,
)
from bot.features.study.screens.position import move_rows, spelt, story, table_picture
from bot.features.study.views.hands import HandView, Priced, SharedView
from bot.people.accounts import mention
from bot.text.words import count

#: The rest get a line each, which keeps the longest list of moves within a message.
IN_FULL = 12


def _priced(choice: Priced, faces: Faces, in_full: bool) -> str:
    bold, mark = "**" * choice.good, " ✓" * choice.good + " · your vote" * choice.picked
    wins = "" if choice.wins is None else f" · wins {choice.wins:.1%}"
    worth = f"`{choice.figure}` {choice.range} {bold}{spelt(choice.option, faces)}{bold}"
    only_ours = [one.who for one in choice.chances] == ["Us"]
    chances = [f"-# {'' if only_ours else f'{one.who}: '}{one.words}" for one in choice.chances]
    return "\n".join([worth + wins + mark, *chances * in_full])


def hand_screen(hand: HandView, faces: Faces) -> Screen:
    position, table = hand.position, table_picture(hand.position, faces)
    choices = (_priced(one, faces, place < IN_FULL) for place, one in enumerate(hand.choices))
    screen = box(
        picture(table),
        story(position, faces),
        text(f"### Best: {spelt(hand.choices[0].option, faces)}", f"> {hand.reason}"),
        text(*choices),
        text(f"-# {hand.legend} {position.rules}."),
        row(button("Share", f"study-share:{hand.question_id}") if hand.question_id else None),
        colour=GOLD,
    )
    return Screen([screen], (table,))


def _reveal(shared: SharedView) -> list[Part]:
    return [button("Show the answer", f"study-answer:{shared.question_id}", Style.PRIMARY)]


def shared_screen(shared: SharedView, faces: Faces) -> Screen:
    position, table = shared.position, table_picture(shared.position, faces)
    vote = f"study-vote:{shared.question_id}"
    screen = box(
        text(f"### {position.asks}", f"{mention(shared.asker_id, 'A player')} asks. Tap to vote."),
        picture(table),
        story(position, faces),
        *move_rows(position, faces, lambda pick: f"{vote}:{pick}", shared.votes),
        row(*_reveal(shared)),
        text(f"-# {count(sum(shared.votes), 'vote')} · {position.rules}"),
        colour=GOLD,
    )
    return Screen([screen], (table,))


def voted_screen(shared: SharedView, pick: int, faces: Faces) -> Screen:
    option = next(one for one in shared.position.options if one.pick == pick)
    return notice(f"Your vote: **{spelt(option, faces)}**", buttons=_reveal(shared))
