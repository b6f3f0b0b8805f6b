"""Cards, calls and scores, as people type them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from euchre.cards import BENNY, LOW_NO_TRUMP, NO_TRUMP, Card
from euchre.errors import NotationError, quote
from euchre.moves import DEFEND_ALONE, PASS, Kind, Move, bid, call, play, under

LONGEST = 600

_RANKS = {"seven": "7", "eight": "8", "nine": "9", "ten": "T", "10": "T"}
_SIGNS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss")
_SIGN = "[♣♧♦♢♥♡❤♠♤]"
_SUIT_WORD = r"(?:club|diamond|heart|spade)s?\b"
_RANK = "10|[2-9tjqka]"
_RANK_WORD = "seven|eight|nine|ten|jack|queen|king|ace"
#: "Jacks" is not the jack of spades, so a rank in words needs a gap before a suit in letters.
_CARD = re.compile(
    rf"(?P<rank>(?:{_RANK_WORD})\b|{_RANK})\s*(?:of\s+)?(?P<suit>{_SUIT_WORD}|{_SIGN}|[cdhs])"
    rf"|(?P<sign>{_SIGN})(?P<after>{_RANK})|(?:benny|joker|b)\b"
)
#: For a hand written by suits: "A K 9 of hearts" or "AK9h", and "♥AK9" or "hearts: A K 9".
_ONE_RANK = rf"(?:{_RANK_WORD})\b|{_RANK}"
_RANKS_IN_A_ROW = rf"(?P<ranks>(?:(?:{_ONE_RANK})(?:[\s,-]|and\b)*)+)"
_NAMED_SUIT = f"{_SUIT_WORD}|{_SIGN}"
_SUIT_LAST = re.compile(rf"\b{_RANKS_IN_A_ROW}(?:of\s+)?(?P<suit>{_NAMED_SUIT}|[cdhs]\b)")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_NAMED_SUIT}|\b[cdhs])\s*{_RANKS_IN_A_ROW}(?![a-z])")
_SUIT = rf"low no.?trumps?\b|no.?trumps?\b|{_SUIT_WORD}|{_SIGN}(?!{_RANK}\b)|next\b|[cdhsnl]\b"
_GOING = r"(?:(?:go(?:es|ing)?|went)\s+)?"
_ALONE = rf"(?P<alone>\s+(?:and\s+)?{_GOING}alone\b)?"
#: As in "picked up the jack".
_THE_RANK = rf"(?:\s+the\s+(?:{_ONE_RANK})\b(?!\s*(?:of\b|{_NAMED_SUIT}|[cdhs]\b)))?"
_PLAYS = r"(?:play(?:s|ed)?|leads?|led|(?:trump|ruff|follow)(?:s|ed))\b"
_IT = r"(?:\s+(?:it|me|him|her|them|(?:the\s+)?dealer(?=\s+up)))?"
_GAP = re.compile(
    r"(?:[\s,;./|&+!?*`\"“”()\[\]-]|(?:and|an|then|the|is|was|with|i\s+ha(?:ve|d)|trick\s+\d)\b)*"
)
_PASSES = r"pass(?:es|ed)?\b"
_WORDS = {
    "bower": rf"{_PLAYS}\s+the\s+(?:right|left)\b|bowers?\b",
    "nothing": rf"(?:(?:all|everyone)\s+)?{_PASSES}(?:\s+a?round)?\s+to\s+me\b"
    r"|(?:nothing|none|won|wins)\b",
    "all": rf"(?:all|everyone)\s+{_PASSES}",
    "down": rf"turn(?:s|ed)?{_IT}\s+down\b{_THE_RANK}",
    "round": r"round\s+(?:2|two)\b|(?:2nd|second)\s+round\b",
    "who": r"(?:my\s+)?(?P<who>i|me|partner|dealer|left|right|first|second|third|"
    r"[1-5](?:st|nd|rd|th))\b(?:\s+seat\b|['’]m\b)?",
    "pass": rf"{_PASSES}|p\b",
    "up": rf"(?:(?:(?:order|pick)(?:s|ed)?|takes?|took){_IT}(?:\s*up)?|assist(?:s|ed)?)\b"
    rf"{_THE_RANK}(?:\s+(?P<suit>{_SUIT_WORD}))?{_ALONE}",
    "defend": r"defend(?:s|ed)?\s+alone\b",
    "bid": r"bids?\s+(?P<bid>\d{1,2}|moon|big)\b",
    "discard": r"discard(?:s|ed)?\b",
    "give": r"(?:gives?|gave|given)\b",
    "under": rf"{_GOING}under\b",
    "play": _PLAYS,
    "call": rf"(?:(?:call(?:s|ed)?|name[sd]?|makes?|made)(?:\s+it)?\s+)?(?P<suit>{_SUIT}){_ALONE}",
    "alone": rf"{_GOING}alone\b(?:\s+in\s+(?P<suit>{_SUIT}))?",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _WORDS.items()}

#: In place of a suit: the up-card's, and the other of its colour.
UP, NEXT = "up", "next"
#: Who turned it down, in "everyone passed".
ALL = "all"


class Told(NamedTuple):
    #: None for "turned down". A call's suit may be UP or NEXT.
    move: Move | None
    #: Such as "partner", "dealer" or "2nd". Empty for whoever is next.
    who: str = ""


def _plain(text: str) -> str:
    if len(text) > LONGEST:
        raise NotationError(f"That is too long: the most is {LONGEST} characters.")
    # "A king" is one card, and so is "a 9 of clubs". But "A 9 of clubs" is two.
    text = re.sub(rf"(?i:\ba (?={_RANK_WORD}))|\ba (?=\d+ of)", "", text)
    # Phones add a selector after a suit's sign, and Discord may send an emoji by its name.
    return text.lower().translate(str.maketrans(":–—", " --", "\ufe0e\ufe0f"))


def _card(found: re.Match[str]) -> Card:
    rank, suit = found["rank"] or found["after"], found["suit"] or found["sign"]
    if not rank:
        return BENNY
    card = (_RANKS.get(rank, rank[0]) + suit.translate(_SIGNS)[0]).upper()
    if card[0] in "23456":
        raise NotationError(f"There is no {card[0]} in a Euchre pack.")
    return card


def _tokens(text: str, advice: str, words: bool) -> Iterator[tuple[str, re.Match[str]]]:
    patterns = {**(_PATTERNS if words else {}), "card": _CARD}
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        tries = ((name, pattern.match(text, gap.end())) for name, pattern in patterns.items())
        name, found = next((pair for pair in tries if pair[1]), ("", None))
        if found is None:
            word = text[text.rfind(" ", 0, gap.end()) + 1 :].split()[0]
            raise NotationError(f"I cannot read {quote(word)}. {advice}")
        yield name, found
        at = found.end()


def _one_by_one(text: str) -> str:
    """Each rank with its suit. A hand that begins with a suit and ends with a rank has each
    suit before its ranks."""

    def spread(found: re.Match[str]) -> str:
        ranks = re.findall(_ONE_RANK, found["ranks"].replace("and", " "))
        return "".join(f" {rank} {found['suit']} " for rank in ranks)

    text = _plain(text).strip(" .")
    suits_first = _SUIT_FIRST.match(text) and not re.search(f"(?:{_SIGN}|[cdhs])$", text)
    return (_SUIT_FIRST if suits_first else _SUIT_LAST).sub(spread, text)


def read_cards(text: str) -> tuple[Card, ...]:
    advice = "Write each card's rank and suit, as in JH, 10s, A♥ or jack of hearts."
    return tuple(_card(found) for _, found in _tokens(_one_by_one(text), advice, words=False))


def _suit(word: str | None) -> str:
    if word in (None, NEXT):
        return word or UP
    assert word is not None
    if "trump" in word:
        return LOW_NO_TRUMP if word.startswith("low") else NO_TRUMP
    return word.translate(_SIGNS)[0].upper()


def read_moves(text: str, up_card: Card | None = None) -> list[Told]:
    """Such as "pass, partner orders it up, AS 9S", or moves as records write them."""
    advice = "Write what happened in order, as in: left passed, partner ordered up, AS 9S."
    told: list[Told] = []
    who, tokens = "", _tokens(_plain(text), advice, words=True)
    # In "ordered up the 9 of hearts" or "hearts was turned down", that is no move.
    mentions = (play(up_card), call(up_card[1:])) if up_card else ()
    last_name, last_end = "", 0

    def cards(number: int, after: str) -> list[Card]:
        following = [next(tokens, ("", None)) for _ in range(number)]
        if any(name != "card" for name, _ in following):
            wanted = "a card" if number == 1 else "three cards"
            raise NotationError(f"{quote(after)} needs {wanted} after it.")
        return [_card(found) for _, found in following if found]

    for name, found in tokens:
        move: Move | None = None
        adjoining = not re.search("[,;.]|and|then", found.string[last_end : found.start()])
        after, last_name, last_end = last_name if adjoining else "", name, found.end()
        match name:
            case "who":
                who = found["who"]
                continue
            case "play":
                continue
            case "nothing":
                who = ""
                continue
            case "bower":
                raise NotationError("Write a bower as the jack that it is, as in JH.")
            case "all":
                who = ALL
            case "down" if after in ("card", "call") and told[-1].move in mentions:
                told.pop()
            case "alone":
                last, by = told[-1] if told else (None, "")
                if last and last.kind in (Kind.CALL, Kind.DISCARD) and not found["suit"]:
                    if who not in ("", by) and last.kind is Kind.CALL:
                        raise NotationError("Only the player who called can go alone.")
                    move, who = last._replace(alone=True), told.pop().who
                elif who:
                    move = call(_suit(found["suit"]), alone=True)
                else:
                    raise NotationError("Put “alone” straight after the call, as in: hearts alone.")
            case "pass" | "defend":
                move = PASS if name == "pass" else DEFEND_ALONE
            case "up" | "call":
                move = call(_suit(found["suit"]), bool(found["alone"]))
            case "bid":
                move = bid(found["bid"])
            case "discard" | "give":
                move = Move(Kind(name), tuple(cards(1, found[0])))
            case "under":
                move = under(cards(3, found[0]))
            case "card":
                move = play(_card(found))
        if not (after in ("up", "down") and move in mentions):
            told.append(Told(move, who))
        who = ""
    if who:
        raise NotationError(f"Say what {quote(who)} did.")
    return told


def read_score(text: str) -> tuple[int, ...]:
    """Such as "9-6" or "9 to 6": the asker's side first. Only an auction has scores below zero."""
    plain = _plain(text).strip()
    number, between = r"(-?\d{1,4})", r"(?:\s*(?:[-,/]|to)\s*|\s+)"
    found = re.fullmatch(f"{number}{between}{number}(?:{between}{number})?", plain)
    if not found:
        raise NotationError(f"{quote(text)} is not a score. Write your side's first, as in 9-6.")
    return tuple(int(points) for points in found.groups() if points)
