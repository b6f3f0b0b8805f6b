"""A night on paper: a list to pin up, each round's tables, a tally, and everyone's score card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, TypeVar

from bot.art.printing import Name, Pages, printable, printed_names
from bot.core.names import alphabetical
from euchre.tournaments.charts import Seating

MARGIN, TOP = 36, 92
#: A printer cannot reach the edge of the sheet.
CARD_MARGIN, CARD_HEAD = 18, 48
#: A row that a pencil can write in: 7.4 mm.
PENCIL = 21
ROUNDS_A_PAGE, ROUNDS_A_CARD = 15, 30
_T = TypeVar("_T")


@dataclass(frozen=True)
class Programme:
    title: str
    names: Sequence[str]
    #: Places in `names`: four to a table, or two if the names are teams'.
    rounds: Sequence[Seating]
    fixed_partners: bool = False
    loners: bool = False
    #: Rounds in all, when some cannot be seated yet, as in a knockout. They are left blank.
    length: int = 0


class _Place(NamedTuple):
    table: str = ""
    partners: Sequence[int | None] = ()
    opponents: Sequence[int | None] = ()


def night_pdf(programme: Programme, size: str = "letter") -> bytes:
    """It takes a moment: keep it off the event loop."""
    printer = _Printer(programme, size)
    printer.who_sits_where()
    printer.tables()
    printer.tally()
    printer.score_cards()
    return bytes(printer.pages.pdf.output())


def unprintable(names: Sequence[str]) -> list[str]:
    """Those that no font here can spell, which are printed as "Player 7"."""
    return [name for name in names if not printable(name, "").text]


def _shared_out(items: Sequence[_T], most: int) -> Iterator[Sequence[_T]]:
    """In even parts, so that the last page is not left with one line."""
    parts = -(-len(items) // most)
    for part in range(parts):
        yield items[part * len(items) // parts : (part + 1) * len(items) // parts]


def _places(seating: Seating) -> dict[int | None, _Place]:
    places: dict[int | None, _Place] = dict.fromkeys(seating.byes, _Place("bye"))
    for number, seats in enumerate(seating.tables, 1):
        for seat, player in enumerate(seats):
            partners = [other for other in seats[seat % 2 :: 2] if other != player]
            places[player] = _Place(f"{number}{'AB'[seat % 2]}", partners, seats[~seat % 2 :: 2])
    return places


class _Printer:
    def __init__(self, programme: Programme, size: str) -> None:
        self.programme, self.pages = programme, Pages(size, programme.title)
        self.title = printable(programme.title, "Euchre")
        self.names = printed_names(programme.names)
        self.order = sorted(
            range(len(self.names)), key=lambda player: alphabetical(self.names[player].full.text)
        )
        self.rounds = range(max(programme.length, len(programme.rounds)))
        self.places = [_places(seating) for seating in programme.rounds]
        self.places += [{} for _ in self.rounds[len(self.places) :]]
        self.inner = self.pages.width - 2 * MARGIN

    def name(self, player: int | None) -> Name | str:
        return "(stand-in)" if player is None else self.names[player]

    def place(self, player: int, number: int) -> _Place:
        return self.places[number].get(player, _Place())

    def page(self, heading: str, note: str) -> None:
        self.pages.pdf.add_page()
        self.pages.write(MARGIN, 44, 190, heading, 22, bold=True)
        self.pages.write(MARGIN + 200, 47, self.inner - 200, self.title, 14)
        self.pages.write(MARGIN, 68, self.inner, note, 10)

    def who_sits_where(self) -> None:
        note = "Your table in each round. At a table, A plays B, and partners sit opposite."
        for rounds in _shared_out(self.rounds, ROUNDS_A_PAGE):
            cells = {p: [self.place(p, number).table for number in rounds] for p in self.order}
            self.by_name("Who sits where", note, [f"R{number + 1}" for number in rounds], cells)

    def tally(self) -> None:
        for rounds in _shared_out(self.rounds, ROUNDS_A_PAGE):
            titles = [*(f"R{n + 1}" for n in rounds), "Total", *["Loners"] * self.programme.loners]
            cells = {
                p: ["–" * (self.place(p, n).table == "bye") for n in rounds] for p in self.order
            }
            self.by_name("Tally", "Everyone's points, copied from the score cards.", titles, cells)

    def by_name(
        self, heading: str, note: str, titles: list[str], cells: dict[int, list[str]]
    ) -> None:
        pages, room = self.pages, self.pages.height - MARGIN - TOP - 8
        column = min(48, (self.inner - 140) / len(titles))
        widths = [self.inner - column * len(titles), *[column] * len(titles)]
        lefts = list(accumulate(widths, initial=MARGIN))[1:]
        for players in _shared_out(self.order, 32):
            self.page(heading, note)
            height, top = min(32, room / len(players)), TOP + 8
            for left, title in zip(lefts, titles, strict=False):
                pages.write(left - 2, TOP, column + 4, title, 9, bold=True, centre=True)
            for row, player in enumerate(players):
                y, size = top + (row + 0.5) * height, min(14, height * 0.6)
                pages.write(MARGIN, y, widths[0], self.names[player], size, bold=True)
                for left, cell in zip(lefts, cells[player], strict=False):
                    pages.write(left - 2, y, column + 4, cell, size, centre=True)
            pages.grid(MARGIN, top, widths, len(players), height)

    def tables(self) -> None:
        pages, line, y = self.pages, 18, self.pages.height
        room = (self.inner - 54 - 44) / 4
        lefts = [MARGIN + 54 + place * room + 44 * (place > 1) for place in range(4)]
        for number, seating in enumerate(self.programme.rounds, 1):
            byes = list(_shared_out(seating.byes, 4))
            if y + (1 + len(seating.tables) + len(byes)) * line > pages.height - MARGIN:
                self.page("Tables", "Side A is on the left, and side B on the right.")
                y = TOP
            pages.write(MARGIN, y, self.inner, f"Round {number}", 13, bold=True)
            rows = [
                (f"Table {table}", [*seats[::2], *seats[1::2]])
                for table, seats in enumerate(seating.tables, 1)
            ]
            for label, players in (*rows, *(("Bye", resting) for resting in byes)):
                y += line
                pages.write(MARGIN, y, 54, label, 10, bold=True)
                span = 1 if label == "Bye" else 4 // len(players)
                for left, player in zip(lefts[::span], players, strict=False):
                    pages.write(left, y, room * span, self.name(player), 10.5)
                if label != "Bye":
                    pages.write(lefts[2] - 44, y, 44, "against", 8, centre=True)
                pages.rule(MARGIN, y - line / 2, self.inner, 0)
            y += 1.7 * line

    def score_cards(self) -> None:
        pages, parts = self.pages, list(_shared_out(self.rounds, ROUNDS_A_CARD))
        least = 2 * CARD_MARGIN + CARD_HEAD + (max(map(len, parts), default=0) + 1) * PENCIL
        down = int(pages.height // least)
        cards = [(player, rounds) for player in self.order for rounds in parts]
        for count, (player, rounds) in enumerate(cards):
            row, column = divmod(count % (2 * down), 2)
            if not row and not column:
                pages.pdf.add_page()
                pages.cut_lines(2, down)
            x, y = column * pages.width / 2 + CARD_MARGIN, row * pages.height / down + CARD_MARGIN
            self.score_card(player, rounds, x, y, pages.height / down - 2 * CARD_MARGIN)

    def score_card(
        self, player: int, rounds: Sequence[int], x: float, y: float, tall: float
    ) -> None:
        pages, wide = self.pages, self.pages.width / 2 - 2 * CARD_MARGIN
        places = [self.place(player, number) for number in rounds]
        partners = {partner for place in places for partner in place.partners}
        # Three who take turns in one team need the column after all.
        fixed = self.programme.fixed_partners and len(partners) < 2
        people, scores = ["Partner"] * (not fixed) + ["Against"], ["Us", "Them"]
        scores += ["Loners"] * self.programme.loners
        room = (wide - 44 - 29 * len(scores)) / len(people)
        widths = [18, 26, *[room] * len(people), *[29] * len(scores)]
        lefts = list(accumulate(widths, initial=x))
        top, height = y + CARD_HEAD, min(32, (tall - CARD_HEAD) / (len(rounds) + 1))

        pages.write(x, y + 10, wide, self.names[player], 15, bold=True)
        if fixed and partners:
            pages.write(x, y + 27, 26, "with", 10)
            pages.write(x + 22, y + 27, wide / 2 - 22, self.name(*partners), 10)
            pages.write(x + wide / 2, y + 27, wide / 2, self.title, 8)
        else:
            pages.write(x, y + 27, wide, self.title, 8)
        for left, width, title in zip(
            lefts, widths, ["Rd", "Table", *people, *scores], strict=False
        ):
            pages.write(left - 2, top - 6, width + 4, title, 7.5, bold=True, centre=True)
        for row, (number, place) in enumerate(zip(rounds, places, strict=True)):
            middle = top + (row + 0.5) * height
            pages.write(x - 2, middle, 22, str(number + 1), 9, centre=True)
            pages.write(lefts[1] - 2, middle, 30, place.table, 11, bold=True, centre=True)
            for partner in () if fixed else place.partners:
                pages.write(lefts[2], middle, room, self.name(partner), 9.5)
            for line, opponent in enumerate(place.opponents):
                at = middle + (line - (len(place.opponents) - 1) / 2) * 10
                pages.write(lefts[1 + len(people)], at, room, self.name(opponent), 7.5)
            for left in lefts[-1 - len(scores) : -1] if place.table == "bye" else ():
                pages.write(left, middle, 29, "–", 9, centre=True)
        last = top + len(rounds) * height
        pages.write(x, last + height / 2, wide, "Total", 10, bold=True)
        pages.grid(x, top, widths, len(rounds), height)
        pages.grid(x, last, [wide - 29 * len(scores), *[29] * len(scores)], 1, height)
