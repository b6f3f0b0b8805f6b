"""Which card to play."""

from euchre.ai.club.worth import of_suit
from euchre.ai.counting import Count
from euchre.cards import Card, beats, power, suit_of
from euchre.moves import Move, play
from euchre.views import View


def play_card(view: View, count: Count | None = None) -> Move:
    count = count or Count(view)
    cards = sorted((move.card for move in view.legal), key=lambda c: power(c, view.board.trump))
    return play(_follow(count, cards) if view.board.trick else _lead(count, cards))


def _lead(count: Count, cards: list[Card]) -> Card:
    board, trump = count.board, count.board.trump
    trumps = of_suit(cards, trump, trump)
    plain = [card for card in cards if card not in trumps]
    if trumps and (card := _trump_lead(count, trumps, plain)):
        return card
    winners = [card for card in plain if count.is_boss(card)]
    if winners:
        # The suit with most cards still out is the least likely to be trumped.
        return max(reversed(winners), key=lambda card: len(count.out(suit_of(card, trump))))
    if board.alone and board.maker == count.seat:
        return plain[-1]
    shortest = min(plain, key=lambda card: len(of_suit(cards, suit_of(card, trump), trump)))
    suit = of_suit(cards, suit_of(shortest, trump), trump)
    return suit[-1] if board.tricks else suit[0]


def _trump_lead(count: Count, trumps: list[Card], plain: list[Card]) -> Card | None:
    board, top = count.board, trumps[-1]
    lone = board.alone and board.maker == count.seat
    if not plain:
        return top
    if not any(count.may_hold(seat, board.trump) for seat in count.opponents):
        return top if lone else None
    to_cash = any(map(count.is_boss, plain))
    if not board.is_maker(count.seat):
        return (
            top
            if count.is_boss(top) and (len(plain) == 1 or all(map(count.is_boss, plain)))
            else None
        )
    drawn = any(suit_of(t.plays[0].card, board.trump) == board.trump for t in board.tricks)
    if board.maker != count.seat:
        return top if not drawn else None
    unbeaten = all(board.is_maker(trick.winner) for trick in board.tricks)
    if count.is_boss(top):
        spare = len(trumps) > 1 and (lone or not drawn or count.is_boss(trumps[-2]))
        return top if spare or to_cash or len(plain) == 1 or not board.tricks else None
    if unbeaten and len(board.tricks) >= 3:
        return top
    if len(trumps) > 2 or (len(trumps) > 1 and not drawn and to_cash):
        return top if lone else trumps[0]
    return None


def _follow(count: Count, cards: list[Card]) -> Card:
    board, trump = count.board, count.board.trump
    winning = board.winning_play
    assert winning is not None
    takers = [card for card in cards if beats(card, winning.card, trump)]
    others = [card for card in cards if card not in takers]
    safe = [card for card in takers if count.stands(card)]
    following = suit_of(cards[0], trump) == board.led_suit
    if not takers:
        return _throw(count, cards, cards)
    if board.allies(count.seat, winning.seat):
        if count.stands(winning.card) or suit_of(winning.card, trump) == trump != board.led_suit:
            return _throw(count, cards, others)
        if following:
            return safe[0] if safe else cards[0]
    if following:
        return safe[0] if safe else takers[0] if board.led_suit == trump else takers[-1]
    losers = [card for card in others if not count.is_boss(card) and suit_of(card, trump) != trump]
    if losers and _is_worth_keeping(count, takers):
        return _throw(count, cards, losers)
    return takers[0]


def _is_worth_keeping(count: Count, trumps: list[Card]) -> bool:
    """Whether to leave this trick to partner, since the cheapest trump will win one anyway."""
    board = count.board
    assert board.winning_play is not None
    partner_may_win = count.allies_to_play and not count.is_boss(board.winning_play.card)
    return bool(partner_may_win) and count.is_boss(trumps[0]) and board.maker != count.seat


def _throw(count: Count, cards: list[Card], choice: list[Card]) -> Card:
    """Keep trump, winners and a king's guard, and throw from a short suit."""
    trump = count.board.trump

    def value(card: Card) -> float:
        suit = suit_of(card, trump)
        if suit == trump or count.is_boss(card):
            return 20 + power(card, trump)
        return power(card, trump) + 2.5 * (len(of_suit(cards, suit, trump)) > 1)

    return min(choice or cards, key=value)
