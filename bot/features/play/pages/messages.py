"""What a page may send: JSON objects, told apart by `do`."""

from typing import TypeAlias

import msgspec

from bot.features.play.reactions import Reaction
from bot.text.rule_menus import Field
from euchre.ai.levels import Level


class _Message(msgspec.Struct, tag_field="do", tag=str.lower, frozen=True):
    pass


class Move(_Message, frozen=True):
    decision: int
    #: As records write it.
    move: str


class Hint(_Message, frozen=True):
    decision: int
    #: They have been told what it costs.
    warned: bool = False


class Undo(_Message, frozen=True):
    decision: int


# Each of these takes up the `Offer` of its name.


class Join(_Message, frozen=True):
    pass


class SitIn(_Message, frozen=True, tag="sit-in"):
    pass


class Pause(_Message, frozen=True):
    pass


class Leave(_Message, frozen=True):
    #: It was pressed in the lobby, and so must not cost anyone a game.
    lobby: bool


class End(_Message, frozen=True):
    pass


class Concede(_Message, frozen=True):
    pass


class CallOff(_Message, frozen=True, tag="call-off"):
    pass


class Withdraw(_Message, frozen=True):
    pass


class Back(_Message, frozen=True):
    pass


class Start(_Message, frozen=True):
    pass


class Resume(_Message, frozen=True):
    pass


class Rematch(_Message, frozen=True):
    pass


# In the lobby.


class Sit(_Message, frozen=True):
    seat: int


class SetLevel(_Message, frozen=True, tag="level"):
    seat: int
    level: Level


class ListPresets(_Message, frozen=True, tag="presets"):
    pass


class Edit(_Message, frozen=True):
    """All that is now chosen in one of the rules editor's menus."""

    field: Field
    values: list[str]


# At any time.


class React(_Message, frozen=True):
    reaction: Reaction


class Look(_Message, frozen=True):
    """Also the page's test of its connection, so it is always answered."""

    looking: bool


_Offered: TypeAlias = (
    Join | SitIn | Pause | Leave | End | Concede | CallOff | Withdraw | Back | Start | Resume
)
_InLobby: TypeAlias = Sit | SetLevel | ListPresets | Edit
Message: TypeAlias = Move | Hint | Undo | Rematch | React | Look | _Offered | _InLobby

decode = msgspec.json.Decoder[Message](Message).decode
