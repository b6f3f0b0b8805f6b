"""A finished game with all its cards shown, a step at a time.

A hand's first step is the deal and the bidding. Each later step is one trick.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from bot.features.study.coaching import Opened
from bot.features.study.views.review import title_of
from bot.text import words
from bot.text.cards import CardText
from euchre.cards import SUIT_NAMES, Card
from euchre.files.accounts import Guesses
from euchre.hands import apply_move, start_hand
from euchre.moves import Kind
from euchre.state import Hand

UNKNOWN = "?"
#: A line in parts, of which every second one stands out.
Said: TypeAlias = tuple[str, ...]


class Step(NamedTuple):
    #: From 0.
    hand: int
    number: int
    title: str
    score: tuple[int, ...]
    position: Hand
    #: By seat, as they were typed.
    names: list[str]
    #: Cards whose place is a guess, and must not be shown.
    hidden: frozenset[Card]
    lines: list[Said]
    #: The hand as it was scored, if this step ends it.
    scored: Hand | None
    #: Each is a hand and a step, or None at that end of the game.
    back: tuple[int, int] | None
    ahead: tuple[int, int] | None
    next_hand: tuple[int, int] | None
    about: str


def _last_step(hand: Hand) -> int:
    return len(hand.board.tricks) + bool(hand.board.trick)


def _positions(hand: Hand) -> list[Hand]:
    positions = [start_hand(hand.board.rules, hand.deal)]
    for move in hand.moves:
        positions.append(apply_move(positions[-1], move))
    return positions


def _bidding(
    positions: Sequence[Hand], guesses: Guesses, names: Sequence[str], faces: CardText
) -> list[Said]:
    """Passes in a row share a line, which keeps the longest auction short."""
    lines: list[Said] = []
    passers: list[str] = []
    for position, move in zip(positions, positions[-1].moves, strict=False):
        board = position.board
        if passers and (move.kind is not Kind.PASS or names[board.actor] in passers):
            lines.append((f"{', '.join(passers)}: pass",))
            passers = []
        if move.kind is Kind.PASS:
            passers.append(names[board.actor])
        elif guesses.covers(board, move):
            did = "go under" if move.kind is Kind.UNDER else move.kind
            lines.append((f"{names[board.actor]}: {did} (the file does not say what)",))
        elif move.kind is not Kind.PLAY:
            lines.append((f"{names[board.actor]}: ", words.move_words(move, board, faces), ""))
    return lines + [(f"{', '.join(passers)}: pass",)] * bool(passers)


def known(cards: Iterable[Card], hidden: frozenset[Card]) -> tuple[list[Card], list[str]]:
    held = list(cards)
    shown = [card for card in held if card not in hidden]
    return shown, [UNKNOWN] * (len(held) - len(shown))


def _deal_lines(hand: Hand, guesses: Guesses, names: Sequence[str], faces: CardText) -> list[Said]:
    dealt = f"{names[hand.board.dealer]} deals"
    if not hand.deal.kitty:
        return [(f"{dealt}.",)]
    shown, blanks = known(hand.deal.kitty[1:], guesses.dealt)
    kitty = " ".join(filter(None, (faces.cards(shown), *blanks)))
    return [(f"{dealt}, and turns up {faces[hand.deal.kitty[0]]}.",), (f"Kitty: {kitty}",)]


def _trick_lines(position: Hand, step: int, names: Sequence[str], faces: CardText) -> list[Said]:
    board = position.board
    assert board.maker is not None and board.trump is not None
    trick = board.tricks[step - 1] if step <= len(board.tricks) else None
    plays = trick.plays if trick else board.trick
    lines: list[Said] = [
        (f"{names[board.maker]} called {faces.suit(board.trump)}{' alone' * board.alone}.",),
        *((f"{faces[card]} {names[seat]}",) for seat, card in plays),
    ]
    if trick:
        lines.append(("", names[trick.winner], f" takes it. {words.why_won(trick, board.trump)}"))
    return lines


def hands_listed(opened: Opened) -> list[tuple[str, str]]:
    """Each hand with the score before it, and how it went."""
    game, listed = opened.subject.account.game, []
    for index, (hand, score) in enumerate(zip(game.hands, game.scores(), strict=False)):
        board = hand.board
        said = str(board.outcome.verdict) if board.outcome else "unfinished"
        if board.maker is not None and board.trump:
            maker = opened.subject.names_in(index)[board.maker]
            said = f"{maker}, {SUIT_NAMES[board.trump]}{' alone' * board.alone}: {said}"
        listed.append((f"Hand {index + 1}, at {words.score_words(score)}", said))
    return listed


def step_view(
    opened: Opened, index: int, step: int, faces: CardText, quote: Callable[[str], str] = str
) -> Step:
    """A place past either end gives that end. In the lines, names have passed through `quote`."""
    account = opened.subject.account
    hands = account.game.hands
    index = max(0, min(index, len(hands) - 1))
    hand, guesses = hands[index], account.guesses_in(index)
    step = max(0, min(step, _last_step(hand)))
    typed = opened.subject.names_in(index)
    names, positions = list(map(quote, typed)), _positions(hand)
    if step:
        position = next((p for p in positions if len(p.board.tricks) == step), hand)
        lines = _trick_lines(position, step, names, faces)
    else:
        position = positions[0]
        lines = _deal_lines(hand, guesses, names, faces)
        lines += _bidding(positions, guesses, names, faces)
    hand_ends = step == _last_step(hand)
    scored = hand_ends and hand.board.outcome is not None
    if hand_ends and not scored:
        lines.append(("The game stops here.",))
    next_hand = (index + 1, 0) if index + 1 < len(hands) else None
    last_hand = (index - 1, _last_step(hands[index - 1])) if index else None
    return Step(
        index,
        step,
        f"Hand {index + 1} of {len(hands)} · {f'trick {step}' if step else 'the deal'}",
        account.game.scores()[index + scored],
        position,
        typed,
        guesses.hidden(position),
        lines,
        hand if scored else None,
        (index, step - 1) if step else last_hand,
        next_hand if hand_ends else (index, step + 1),
        next_hand,
        f"{words.rules_line(account.game.rules)} · {title_of(opened)}",
    )
