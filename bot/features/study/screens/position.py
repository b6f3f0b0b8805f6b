"""A position in a message: its picture, its story, and a button for each move."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.art.position import draw_position
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Part, Upload, button, even_rows, text
from bot.features.study.views.position import Option, Played, Position
from bot.text.cards import CardText
from euchre.cards import SUIT_NAMES
from euchre.moves import parse_move
from euchre.study.themes import Theme

_AS_TEXT = CardText()
#: Themes go by number in a button's id, where a word such as "discard" could pass for a move.
THEME_CODES: tuple[Theme | None, ...] = (None, *Theme)


def _plain(faces: Faces) -> CardText:
    """For where an emoji cannot go."""
    return faces if faces.in_words else _AS_TEXT


def spelt(option: Option, faces: CardText) -> str:
    return f"{option.label} {faces.cards(option.cards)}".rstrip()


def table_picture(
    position: Position, faces: Faces, played: Option | None = None, better: Option | None = None
) -> Upload:
    """Its description, with the story, is enough to decide on."""
    plain, said = _plain(faces), []
    if position.trump:
        said.append(f"Trump: {SUIT_NAMES[position.trump]}.")
    elif position.up_card and not position.turned_down:
        said.append(f"Up-card: {plain[position.up_card]}.")
    said += [f"{one.who} played {plain[one.card]}." for one in position.trick]
    said.append(f"You hold {plain.cards(position.cards) or 'cards that you have not seen'}.")
    names = [place.name for place in sorted(position.places, key=lambda place: place.seat)]
    marked = (parse_move(one.move) if one else None for one in (played, better))
    view = position.question.view()._replace(cards=position.cards)
    return Upload("position.png", " ".join(said), partial(draw_position, view, names, *marked))


def _trick_line(number: int, trick: Sequence[Played], faces: Faces) -> str:
    plays = (f"{'**' * one.wins}{one.who}{'**' * one.wins}\u00a0{faces[one.card]}" for one in trick)
    return f"-# Trick {number}: {', '.join(plays)}"


def story(position: Position, faces: Faces) -> Part:
    tricks = (_trick_line(number, trick, faces) for number, trick in enumerate(position.tricks, 1))
    return text(position.story, *tricks)


def _button(option: Option, custom_id: str, faces: Faces, tail: str) -> Part:
    if option.row != "card":
        emoji, label = faces.emojis.get(option.suit), spelt(option, _plain(faces))
        if emoji and label == f"{SUIT_NAMES[option.suit].capitalize()} alone":
            emoji, label = None, f"{_AS_TEXT[option.suit]} alone"  # Three fit across a phone.
        return button(label + tail, custom_id, emoji=emoji)
    emoji = faces.emojis.get(option.cards[0])
    label = tail.lstrip(" ·") if emoji else _plain(faces)[option.cards[0]] + tail
    return button(label[:1].upper() + label[1:], custom_id, emoji=emoji)


def move_rows(
    position: Position, faces: Faces, custom_id: Callable[[int], str], votes: Sequence[int] = ()
) -> list[Part]:
    """All in one style, so that none looks like the answer."""
    groups: dict[str, list[Part]] = {}
    for option, count in zip(position.options, votes or [0] * len(position.options), strict=True):
        made = _button(option, custom_id(option.pick), faces, f" · {count}" * bool(count))
        groups.setdefault(option.row, []).append(made)
    parts = []
    for kind, buttons in groups.items():
        most = 3 if kind == "alone" or len(position.options) > 12 else 2
        most = 5 if kind == "card" and not faces.in_words else most
        parts += even_rows(buttons, most)
    return parts
