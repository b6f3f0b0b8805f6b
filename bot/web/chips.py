"""Cards within a page's text, as cards.js draws them."""

from collections.abc import Iterable

from markupsafe import Markup

from bot.text.cards import CardText
from euchre.cards import ALL_CARDS, Card, card_name

_CHIP = Markup(
    '<span class="chip suit-{suit}" role="img" aria-label="{name}">{rank}'
    '<svg class="icon" aria-hidden="true"><use href="{root}art.svg#{suit}"/></svg></span>'
)


class Chips(CardText):
    def __init__(self, root: str) -> None:
        super().__init__()
        self._shown = self._shown | {
            card: _CHIP.format(
                suit=card[-1], name=card_name(card), rank=card[0].replace("T", "10"), root=root
            )
            for card in ALL_CARDS
        }

    def cards(self, cards: Iterable[Card]) -> str:
        return Markup(" ").join(self[card] for card in cards)
