"""The people in a side's cells."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.core.names import one_line, spelling_of
from bot.core.refusal import Refusal
from bot.features.importing.reading.model import LIKEWISE, Reading
from bot.features.importing.reading.values import BETWEEN_PARTNERS, SEVERAL, is_blank
from euchre.errors import quote

#: "Aces (Ann & Bo)", "Aces: Ann & Bo" and "Aces - Ann & Bo".
_AFTER_TEAM = re.compile(r"[^&/+(]+?(?:\(([^()]+)\)|(?::| [-–—]) (.+))")
#: A team's number or its place.
_NUMBERED = re.compile(r"^(?:(?:#|team )\d+|\(?\d+[.)]) +(?=[^\W\d])", re.IGNORECASE)
_BRACKETS = re.compile(r"([^()]+) \(([^()]+)\)")
#: "Di (sub)", "Di [late]", "Di - sub" and "Di 3-0".
_NOTED = re.compile(r"(.+?)(?: ?[(\[]| [-–—] | (?=\d+[-–]\d))(.+?)[)\]]?")
_DASH = re.compile(r"\s+[-–—]\s+|[–—]")
_NOBODY = re.compile(r"(?:sub|guest|ghost|dummy|unknown|someone|blank)(?: ?#?\d)?", re.IGNORECASE)
#: "Bob & Sue Smith", and the surname that Bob may share.
_COUPLE = re.compile(r"[^\s&]+&[^(),&]+ ([^\W\d][^\s(),&]*)")
#: "Smith, Bob & Sue", and the surname that Sue may share.
_SURNAME_FIRST = re.compile(r"([^,&]+),[^,&]+&[^\s,&]+")
#: Words that teams are named with, and people hardly ever.
_THING = re.compile(
    r"(?:salt|pepper|sugar|spice|sweet|sour|fish|chips|cheese|bread|butter|jelly|bacon|egg"
    r"|milk|cream|cookie|biscuit|gravy|pea|carrot|beer|wine|tonic|rum|whiske?y|rock|roll|thunder"
    r"|lightning|fire|ice|smoke|shock|awe|law|order|rhythm|blues|fast|furious|dumb|dazed|beauty"
    r"|beast|bold|naughty|nice|lost|odd|high|low|up|down|in|out|hit|nut|dog|guys|gals|girl|boy"
    r"|mr|mrs|bower|trump|trick|euchre|loner|aces|jacks|kings|queens|heart|spade|club|diamond"
    r"|left|right|pass|deal|shuffle|co|sons)s?\.?|the .+",
    re.IGNORECASE,
)
_TWO_WORDS = re.compile(r"\S+ ?(?:[&+]| and | n ) ?\S+", re.IGNORECASE)
_YES_OR_NO = {"yes": "Yes", "no": "No", "all yes": "Yes, and all such"}
_YES_OR_NO["all no"] = "No, for all such"
ONE, TWO, TEAM = "one", "two", "team"


@lru_cache(maxsize=8192)
def shown(name: str) -> str:
    return one_line(unicodedata.normalize("NFC", name)).removeprefix("@")[:32] or "?"


@lru_cache(maxsize=8192)
def _parts(cell: str) -> tuple[str, ...]:
    """Split where it cannot be one name."""
    if (found := _AFTER_TEAM.fullmatch(cell)) and BETWEEN_PARTNERS.search(found[1] or found[2]):
        cell = found[1] or found[2]
    cell = _NUMBERED.sub("", cell)
    parts = [part.strip(" ,") for part in BETWEEN_PARTNERS.split(cell)]
    return tuple(filter(None, parts if len(parts) > 1 else _DASH.split(cell)))


def _cut(cell: str, separator: str) -> list[str]:
    return [part.strip() for part in cell.split(separator) if part.strip()]


def _is_nobody(name: str) -> bool:
    return is_blank(name) or bool(_NOBODY.fullmatch(name))


def _surname_in(names: Sequence[str]) -> str:
    found = _COUPLE.fullmatch("&".join(names))
    return found[1] if found else ""


class Names:
    """A comma, a hyphen or a space may be within one name or between two. The table may tell."""

    def __init__(
        self,
        sides: Sequence[Sequence[str]],
        reading: Reading,
        teams: Mapping[str, list[str]],
        headed_player: bool,
        headed_team: bool,
    ) -> None:
        self._reading, self._teams, self._headed_player = reading, teams, headed_player
        self._people: set[str] = set()
        self._partners: dict[str, set[str]] = defaultdict(set)
        #: By first name, the surnames that it may share. "" is for a side that offers none.
        self._surnames: dict[str, set[str]] = defaultdict(set)
        lone, paired = [], []
        distinct = dict.fromkeys(map(tuple, sides))
        for cells in distinct:
            names = [name for cell in cells for name in _parts(cell)]
            if len(names) > 1:
                paired += names
                self._people.update(map(spelling_of, names))
                surname = _surname_in(names) if len(cells) == 1 else ""
                for name in names:
                    self._partners[spelling_of(name)].update(map(spelling_of, names))
                    self._surnames[spelling_of(name)].add(surname)
            else:
                lone += names
        lone = [name for name in lone if spelling_of(name) not in self._people]
        self._joins = {mark for mark in ",-" if self._is_between_people(mark, lone)}
        rest = [name for name in lone if "," not in name]
        self._halves = next((m for m in "- " if all(len(_cut(n, m)) == 2 for n in rest)), None)
        for mark in self._joins:
            split = (part for name in lone if mark in name for part in _cut(name, mark))
            self._people.update(map(spelling_of, split))
        #: A side that may be a team's name.
        self._odd = next((n for n in rest if not (_is_nobody(n) or self._joins & {*n})), None)
        fixed = [name for name in paired if len(self._partners[spelling_of(name)]) == 2]
        # In a league of pairs that never part, nothing tells "Thelma & Louise" from two people.
        league = fixed == paired and len(sides) > max(len(distinct), 4)
        league &= any(_TWO_WORDS.fullmatch(cell) for cells in distinct for cell in cells)
        self._may_be_teams = headed_team or league or any(map(_THING.fullmatch, fixed))

    def _is_between_people(self, mark: str, cells: Sequence[str]) -> bool:
        """Surnames keep to one side of it, and partners do not."""
        split = [[*map(spelling_of, _cut(cell, mark))] for cell in cells]
        split = [parts for parts in split if len(parts) > 1]
        firsts, lasts = {parts[0] for parts in split}, {parts[-1] for parts in split}
        proven = (firsts & lasts) | ((firsts | lasts) & self._people)
        in_full = mark == "," and all(" " in part for part in firsts | lasts)
        in_full |= mark == "," and firsts | lasts <= self._reading.known
        return bool(split) and (in_full or 4 * len(proven) >= max(len(firsts | lasts), 5))

    def of(self, cells: Sequence[str]) -> list[str]:
        """Raises `Refusal` if someone is not named."""
        if len(cells) == 1 and (team := self._teams.get(spelling_of(cells[0]))):
            return self._in_full(team)
        names = [
            self._without_note(name)
            for cell in cells
            for name in ((cell,) if is_blank(cell) else _parts(self._players_part(cell)))
        ]
        for name in filter(_is_nobody, names):
            raise Refusal(f"{quote(name)} does not say who played.")
        if len(names) == 1:
            return self._lone(names[0])
        if len(cells) == 1 and self._is_team(cells[0], names):
            return self._players_of(cells[0])
        names = self._in_full(names) if len(cells) == 1 else names
        if len(cells) > 1 or all("," in name for name in names):
            return names
        names = [one for name in names for one in self._at_commas(name)]
        if couple := _SURNAME_FIRST.fullmatch("&".join(names)):
            full = f"{couple[1]}, {names[1]}"
            return [names[0], full] if self._shares_surname(names, names[1], full) else names
        return names

    def _in_full(self, names: list[str]) -> list[str]:
        """Bob may be Bob Smith, unless both he and Sue Smith have other partners."""
        if not (surname := _surname_in(names)):
            return names
        (first, last), full = names, f"{names[0]} {surname}"
        offered = self._surnames[spelling_of(first)]
        mixed = "" in offered and len(self._partners[spelling_of(last)]) > 2
        initial = len(surname.rstrip(".")) == 1 and len(offered - {""}) < 2
        if (mixed or initial) and spelling_of(full) not in self._people:
            return names
        return [full, last] if self._shares_surname(names, first, full) else names

    def _shares_surname(self, names: list[str], short: str, full: str) -> bool:
        known = self._reading.known
        if spelling_of(full) in known and spelling_of(short) not in known:
            return True
        asked = f"In {quote(' & '.join(names))}, is {quote(short)} {quote(full)}?"
        return self._reading.ask_each("couple", spelling_of(full), asked, _YES_OR_NO) == "yes"

    def _players_part(self, cell: str) -> str:
        """Of "Salt & Pepper (Ann & Bo)"."""
        found = _BRACKETS.fullmatch(cell)
        if not (found and all(map(BETWEEN_PARTNERS.search, found.groups()))):
            return cell
        asked, choices = f"Who are the players in {quote(cell)}?", {"1": found[1], "2": found[2]}
        return found[int(self._reading.ask("players", asked, choices, LIKEWISE))]

    def _without_note(self, name: str) -> str:
        """What follows a name may be a note, or tell two people apart."""
        if not (found := _NOTED.fullmatch(name)):
            return name
        asked = f"Is {quote(name)} the same person as {quote(found[1])}?"
        answer = self._reading.ask_each("brackets", found[2], asked, _YES_OR_NO)
        return found[1] if answer == "yes" else name

    def _is_team(self, cell: str, names: list[str]) -> bool:
        """So "Salt & Pepper" may be, if they never part, and other sides may be teams."""
        own = {*map(spelling_of, names)}
        if self._headed_player or own <= self._reading.known or not cell.startswith(names[0]):
            return False
        if any(self._partners[one] != own for one in own):
            return False
        if not ((self._odd and self._lone_is(self._odd) == TEAM) or self._may_be_teams):
            return False
        choices = {f"all {TWO}": "All such are people", TWO: "Two people", TEAM: "A team's name"}
        asked = f"Is {quote(cell)} two people or a team's name?"
        return self._reading.ask_each("pair", spelling_of(cell), asked, choices) == TEAM

    def _at_commas(self, name: str) -> list[str]:
        if "," not in name or re.search(r", *(?:jr|sr|i+)\W*$", name, re.IGNORECASE):
            return [name]
        parts = _cut(name, ",")
        if "," in self._joins or len(parts) > 2 or self._people >= {*map(spelling_of, parts)}:
            return parts
        asked = f"Is {quote(name)} one person or two?"
        one = self._reading.agrees("comma", asked, LIKEWISE, yes="One person", no="Two people")
        return [name] if one else parts

    def _lone(self, name: str) -> list[str]:
        if spelling_of(name) in self._people or spelling_of(name) in self._reading.known:
            return [name]
        if "," in name:
            return self._at_commas(name)
        if "-" in self._joins and "-" in name:
            return _cut(name, "-")
        if self._headed_player and not name.isdigit():
            return [name]
        if (answer := self._lone_is(name)) == TEAM:
            return self._players_of(name)
        return _cut(name, self._halves) if answer == TWO and self._halves else [name]

    def _lone_is(self, name: str) -> str:
        if spelling_of(name) in self._teams:
            return TEAM
        choices = {ONE: "One person", TWO: "Two people", TEAM: "A team's name"}
        if not self._halves:
            del choices[TWO]
        asked = f"Is {quote(name)} one person{', two' * (TWO in choices)} or a team?"
        return self._reading.ask("lone", asked, choices, LIKEWISE)

    def _players_of(self, team: str) -> list[str]:
        key, asked = f"team:{spelling_of(team)}", f"Who plays for {quote(team)}?"
        typed = self._reading.ask(key, asked, {}, typed="The players, as in Ann & Bo", like=SEVERAL)
        return self._in_full([one for part in _parts(typed) for one in _cut(part, ",")])
