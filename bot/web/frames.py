"""What any page may be sent: JSON objects, told apart by `type`. A feature adds its own."""

from typing import Literal, TypeAlias

from msgspec import Struct

#: At "retry" the page tries again, at "switch" it offers to sign out, and at "over" it keeps a
#: result that it already shows. "confirm" asks before signing in, and "guest" offers a guest to
#: become the link's member.
Afterwards: TypeAlias = Literal["final", "over", "retry", "switch", "confirm", "guest"]


class Frame(Struct, tag_field="type", tag=str.lower, rename="camel"):
    pass


class Door(Frame, tag="barred"):
    """Shown in place of what the page came for."""

    title: str
    advice: str
    kind: Afterwards


class Next(Frame):
    """A table to go to, either `now` or when the viewer chooses."""

    table: int
    now: bool


class Refused(Frame):
    words: str


class Restarting(Frame):
    pass
