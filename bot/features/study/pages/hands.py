"""Any hand: tapping it in, its analysis, and sharing it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

from aiohttp import web

from bot.core.refusal import Refusal
from bot.features.study.hands import Described, Hands
from bot.features.study.pages import felt
from bot.text.cards import card_text
from bot.web.clubs import NOT_YOURS, Caller
from bot.web.sign_in import Barred
from bot.web.site import Visit
from db.connection import Reader
from db.people import account_of
from db.settings import guild_settings
from euchre.cards import ALL_CARDS, SUIT_NAMES, SUITS
from euchre.rules import Rules
from euchre.study.building import seat_names

_FIELDS = "cards", "up_card", "seat", "score", "so_far", "hands_played"


class Channels(Protocol):
    async def open_to(self, guild_id: int, user_id: int) -> dict[int, str]:
        """The names of those in which that member may share a hand."""

    async def share(self, guild_id: int, user_id: int, question_id: int, channel_id: int) -> str:
        """Returns the channel's name."""


def _calls(rules: Rules) -> list[str]:
    """As `read_moves` reads them."""
    suits = [SUIT_NAMES[suit] for suit in (*SUITS, *rules.no_trumps)]
    if rules.auction:
        return ["pass", *(f"bid {bid.name}" for bid in rules.auction.bids), *suits]
    rare = {"defend alone": rules.defend_alone, "give": rules.partners_best}
    calls = ["pass", "order up", "turned down", *suits, *["alone"] * rules.allows_loners]
    return [*calls, "discard", *(call for call, allowed in rare.items() if allowed)]


@dataclass(eq=False)
class HandPages:
    db: Reader
    hands: Hands
    channels: Channels

    async def form(self, visit: Visit, caller: Caller, error: str = "") -> web.Response:
        if not error:
            await self.hands.fairness.require_free(caller.user_id)
        rules = (await guild_settings(self.db, caller.guild_id)).rules
        pack = [card for card in ALL_CARDS if card in rules.pack]
        by_suit = groupby(sorted(pack, key=lambda card: card[1:] or "~"), lambda card: card[1:])
        return visit.show(
            "hand_form.html",
            422 if error else 200,
            error=error,
            said={name: (visit.form or visit.request.query).get(name, "") for name in _FIELDS},
            rules=rules,
            suits=[{card: card_text(card) for card in cards} for _, cards in by_suit],
            seats={str(seat): name.capitalize() for seat, name in enumerate(seat_names(rules))},
            calls=_calls(rules),
            to=caller.to,
        )

    async def analyse(self, visit: Visit, caller: Caller) -> web.Response:
        who, said = (caller.guild_id, caller.user_id), {n: visit.form.get(n, "") for n in _FIELDS}
        try:
            seat, played = visit.number("seat"), max(visit.number("hands_played"), 0)
            words = said["up_card"], said["score"].strip(), said["so_far"]
            view = await self.hands.read(*who, Described(said["cards"], seat, *words, played))
        except Refusal as refusal:
            return await self.form(visit, caller, str(refusal))
        told = await self.hands.ask(*who, view)
        return visit.show(
            "hand.html",
            told=told,
            felt=felt.asked(told.position),
            said=said,
            may_share=account_of(caller.user_id) is not None,
            to=caller.to,
        )

    async def choose_channel(self, visit: Visit, caller: Caller) -> web.Response:
        channels = await self.channels.open_to(*_member(caller))
        question = visit.number("question")
        return visit.show("share.html", channels=channels, question=question, to=caller.to)

    async def share(self, visit: Visit, caller: Caller) -> web.Response:
        what = visit.number("question"), visit.number("channel")
        channel = await self.channels.share(*_member(caller), *what)
        return visit.show("shared.html", channel=channel, to=caller.to)


def _member(caller: Caller) -> tuple[int, int]:
    if not account_of(caller.user_id):
        raise Barred(NOT_YOURS, "Only a member of the Discord server can share a hand there.")
    return caller.guild_id, caller.user_id
