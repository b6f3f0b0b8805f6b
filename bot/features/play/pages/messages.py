"""What a page may send: JSON objects, told apart by `do`."""

from typing import TypeAlias

import msgspec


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


class Back(_Message, frozen=True):
    pass


class Start(_Message, frozen=True):
    pass


class Resume(_Message, frozen=True):
    pass


class Rematch(_Message, frozen=True):
    pass


class Look(_Message, frozen=True):
    """Also the page's test of its connection, so it is always answered."""

    looking: bool


Message: TypeAlias = Move | Hint | Undo | Back | Start | Resume | Rematch | Look

decode = msgspec.json.Decoder[Message](Message).decode
