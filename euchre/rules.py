"""The rules of one game. A `Rules` that exists is an allowed combination."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any

from euchre.cards import LOW_NO_TRUMP, NO_TRUMP, Card, Suit, pack
from euchre.errors import RulesClash, RulesError, quote, saved_as_text
from euchre.forms import TABLE_SIZES, Auction, GameType, TableSize, game_type
from euchre.options import OPTIONS, Value


@dataclass(frozen=True, slots=True)
class Rules:
    """Build one with `Rules.of`, which knows the defaults that depend on other options."""

    game: str = "euchre"
    players: int = 4
    target: int = 10
    hands: int = 0
    mercy: int = 0
    deck: int = 24
    win_by_two: bool = False
    stick_the_dealer: bool = False
    benny: bool = False
    no_trump: bool = False
    natural_trump: bool = False
    canadian_loner: bool = False
    defend_alone: bool = False
    loner_lead: str = "dealer"
    farmers_hand: bool = False
    ace_no_face: bool = False
    going_under: bool = False
    partners_best: bool = False
    alone_must_take_five: bool = False
    super_euchre: bool = False
    low_no_trump: bool = False

    def __post_init__(self) -> None:
        for key in OPTIONS:
            _check_value(key, self[key])
        for key, value in self.changes().items():
            for other, allowed in self.needs_of(key).items():
                if self[other] not in allowed:
                    raise _clash(key, value, other, self[other])
        if self.deck < self.size.deck:
            raise _clash("deck", self.deck, "players", self.players)

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Rules":
        """Rules from a record's keys. A missing key has its default."""
        for key, value in options.items():
            if key not in OPTIONS:
                raise RulesError(f"Unknown rule {quote(key)}. The rules are {', '.join(OPTIONS)}.")
            _check_value(key, value)
        defaults = _defaults(*(options.get(key, _PLAIN[key]) for key in _SETS_DEFAULTS))
        return cls(**{**defaults, **options})

    def __getitem__(self, key: str) -> Value:
        value: Value = getattr(self, key)
        return value

    def changes(self) -> dict[str, Value]:
        """The options that are off their defaults: what a record stores."""
        defaults = _defaults(self.game, self.players, self.deck)
        return {key: self[key] for key in OPTIONS if self[key] != defaults[key]}

    def needs_of(self, key: str) -> dict[str, tuple[Value, ...]]:
        """What the option asks of the others, under these rules, when it is off its default."""
        needs = dict(OPTIONS[key].needs)
        for (other, value), more in OPTIONS[key].needs_when.items():
            if self[other] == value:
                needs |= more
        return needs

    def with_options(self, options: Mapping[str, Value]) -> "Rules":
        return Rules.of({**self.changes(), **options})

    def allows(self, key: str, value: Value) -> bool:
        try:
            self.with_options({key: value})
        except RulesError:
            return False
        return True

    def adapted(self, options: Mapping[str, Value]) -> "Rules":
        """`options`, with as many of these rules as are allowed beside them."""
        kept, rules = dict(options), Rules.of(options)
        for key, value in self.changes().items():
            if key not in options and (key != "target" or rules.game == self.game):
                with suppress(RulesError):
                    rules = Rules.of(kept | {key: value})
                    kept[key] = value
        return rules

    @property
    def type(self) -> GameType:
        return game_type(self.game, self.deck)

    @property
    def size(self) -> TableSize:
        return TABLE_SIZES[self.players]

    @property
    def auction(self) -> Auction | None:
        return self.type.auction

    @property
    def hand_size(self) -> int:
        return self.type.hand_size

    @property
    def sides(self) -> int:
        return self.size.sides

    @property
    def pack(self) -> tuple[Card, ...]:
        return pack(self.deck, self.benny)

    @property
    def copies(self) -> int:
        """How many of each card the pack has."""
        return self.pack.count(self.pack[0])

    @property
    def no_trumps(self) -> tuple[Suit, ...]:
        """What may be named in place of a suit."""
        high = self.no_trump or self.auction is not None
        return (NO_TRUMP,) * high + (LOW_NO_TRUMP,) * self.low_no_trump

    @property
    def allows_loners(self) -> bool:
        return self.size.lone_march is not None

    def side(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def partners(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.seats_of(self.side(seat)) if other != seat)


_PLAIN: dict[str, Any] = {field.name: field.default for field in fields(Rules)}
_SETS_DEFAULTS = ("game", "players", "deck")


def _defaults(game: str, players: int, deck: int) -> dict[str, Any]:
    return _PLAIN | {"target": game_type(game, deck).target, "deck": TABLE_SIZES[players].deck}


def _check_value(key: str, value: object) -> None:
    values = OPTIONS[key].values
    if type(value) is type(_PLAIN[key]) and value in values:
        return
    if isinstance(values, range):
        allowed = f"a whole number from {values[0]} to {values[-1]}"
    else:
        allowed = " or ".join(map(json.dumps, values))
    cause = "" if type(_PLAIN[key]) is str else saved_as_text(value)
    raise RulesError(f"The rule {key} must be {allowed}, not {quote(value)}.{cause}")


def _clash(key: str, value: Value, other: str, other_value: Value) -> RulesError:
    first, second = json.dumps(value), json.dumps(other_value)
    clash = RulesClash(f"The rule {key} = {first} is not allowed with {other} = {second}.")
    clash.rule, clash.other = (key, value), (other, other_value)
    return clash
