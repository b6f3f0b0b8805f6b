"""A game in plain text, for people. It is ASCII but for the players' names."""

from collections.abc import Iterable, Iterator

from euchre.cards import SUIT_NAMES, Card, sort_cards
from euchre.files.accounts import Account, Guesses
from euchre.hands import apply_move, start_hand
from euchre.moves import Kind, Move
from euchre.state import Board, Hand, Play, Verdict

UNKNOWN = "??"


def _cards(cards: Iterable[Card], unknown: frozenset[Card]) -> str:
    """Guesses go last, so that their places in the order say nothing."""
    shown = [UNKNOWN if card in unknown else card for card in cards]
    return " ".join(sorted(shown, key=UNKNOWN.__eq__))


def transcript(account: Account) -> Iterator[str]:
    game, scores = account.game, account.game.scores()
    changes = ", ".join(f"{key} = {value}".lower() for key, value in game.rules.changes().items())
    yield f"{game.rules.type.title}: {changes or 'standard rules'}"
    yield " against ".join(_side(account, side) for side in range(game.rules.sides))
    if any(game.starting_score):
        yield f"Starting score: {_score(game.starting_score)}"
    for index, hand in enumerate(game.hands):
        yield ""
        yield from _hand(account, index)
        if hand.board.outcome:
            yield f"  {_outcome(account, hand.board)} Score: {_score(scores[index + 1])}"
    yield ""
    if any(map(any, account.guesses)):
        yield f"{UNKNOWN} is a card that the file neither gives nor proves."
    yield _standing(account)


def _score(score: Iterable[int]) -> str:
    return " to ".join(map(str, score))


def _side(account: Account, side: int) -> str:
    return " & ".join(account.names[seat] for seat in account.game.rules.seats_of(side))


def _hand(account: Account, index: int) -> Iterator[str]:
    hand, names, guesses = account.game.hands[index], account.names, account.guesses_in(index)
    board, width = hand.board, max(map(len, (*names, "Bidding")))
    turned = f", and turns up {board.up_card}" if board.up_card else ""
    yield f"Hand {index + 1}: {names[board.dealer]} deals{turned}"
    for name, cards in zip(names, hand.deal.cards, strict=True):
        yield f"  {name:{width}}  {_cards(sort_cards(cards, board.trump), guesses.dealt)}"
    if hand.deal.kitty:
        yield f"  {'Kitty':{width}}  {_cards(hand.deal.kitty[1:], guesses.dealt)}"
    if said := [f"{names[seat]} {move}" for seat, move in _bidding(hand, guesses)]:
        yield f"  {'Bidding':{width}}  {', '.join(said)}"

    def plays(trick: Iterable[Play]) -> str:
        return ", ".join(f"{names[seat]} {card}" for seat, card in trick)

    for number, trick in enumerate(board.tricks, 1):
        yield f"  {f'Trick {number}':{width}}  {plays(trick.plays)}; won by {names[trick.winner]}"
    if board.trick:
        yield f"  {f'Trick {len(board.tricks) + 1}':{width}}  {plays(board.trick)}"


def _bidding(hand: Hand, guesses: Guesses) -> Iterator[tuple[int, Move]]:
    position = start_hand(hand.board.rules, hand.deal)
    for move in hand.moves:
        if move.kind is Kind.PLAY:
            return
        unknown = move._replace(cards=(UNKNOWN,) * len(move.cards))
        yield position.board.actor, unknown if guesses.covers(position.board, move) else move
        position = apply_move(position, move)


def _outcome(account: Account, board: Board) -> str:
    assert board.outcome is not None
    verdict = board.outcome.verdict
    if board.maker is None or board.trump is None:
        return "Redealt." if verdict is Verdict.REDEAL else "Thrown in."
    taken = board.tricks_of_side(board.rules.side(board.maker))
    called = f"{account.names[board.maker]} called {SUIT_NAMES[board.trump]}"
    return f"{called}{' alone' * board.alone}: {verdict}, {taken} of {len(board.tricks)} tricks."


def _standing(account: Account) -> str:
    game, score = account.game, _score(account.game.score)
    if game.over:
        result = "A tie" if game.winner is None else f"Won by {_side(account, game.winner)}"
        return f"Final score: {score}. {result}."
    if game.turn is None:
        return f"Score: {score}. The game is not over."
    legal = ", ".join(map(str, account.known_legal()))
    if not account.known_view(game):
        legal = f"{legal}; any others depend on unknown cards" if legal else "cards unknown"
    return f"Score: {score}. {account.names[game.turn]} to move: {legal}."
