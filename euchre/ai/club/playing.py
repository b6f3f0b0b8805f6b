"""Which card to play."""

from euchre.ai.club.worth import of_suit
from euchre.ai.conventions import may_be_a_donation, partner_has_no_trump
from euchre.ai.counting import Count
from euchre.cards import BENNY, NO_TRUMPS, Card, beats, power, suit_of, without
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
    if board.alone and not board.is_maker(count.seat):
        return max(plain, key=lambda card: _against_a_loner(count, card))
    winners = [card for card in plain if count.is_boss(card)]
    if winners:
        # The suit with most cards still out is the least likely to be trumped.
        return max(reversed(winners), key=lambda card: len(count.out(suit_of(card, trump))))
    if board.alone and board.maker == count.seat:
        return plain[-1]
    if board.maker != count.seat:
        # The suit with fewest cards out is the likeliest for partner to trump.
        return min(plain, key=lambda card: len(count.out(suit_of(card, trump))))
    return min(plain, key=count.above)  # The likeliest to win, or to set up a winner.


def _against_a_loner(count: Count, card: Card) -> tuple[int, int]:
    """One trick will do. So look for a ruff, and keep what might stop the loner's last card."""
    board, trump = count.board, count.board.trump
    suit = suit_of(card, trump)
    held = of_suit(count.cards, suit, trump)
    was_led = any(suit_of(trick.plays[0].card, trump) == suit for trick in board.tricks)
    spare = card == held[0] if len(held) > 1 else bool(of_suit(count.cards, trump, trump))
    return was_led + spare, count.above(card) - len(count.out(suit))


def _is_bower(trump: Card) -> bool:
    return trump[0] in ("J", BENNY)


def _trump_lead(count: Count, trumps: list[Card], plain: list[Card]) -> Card | None:
    board, top = count.board, trumps[-1]
    lone = board.alone and board.maker == count.seat
    if not plain or count.sure_tricks(count.cards) == len(count.cards):
        return top
    if not any(count.may_hold(seat, board.trump) for seat in count.opponents):
        return top if lone else None
    if count.tricks_wanted() == len(count.cards):
        return top  # No trick can be spared, so trump must be drawn.
    if not board.is_maker(count.seat):
        return _defenders_trump_lead(count, trumps, plain)
    drawn = any(suit_of(t.plays[0].card, board.trump) == board.trump for t in board.tricks)
    unbeaten = count.tricks_taken() == len(board.tricks)
    if board.maker == count.seat:
        return _makers_trump_lead(count, trumps, plain, drawn, unbeaten)
    if may_be_a_donation(count.view):
        return top if count.is_boss(top) else None
    if board.tricks and unbeaten and len(trumps) == 1 and not _is_bower(top):
        return None  # A ruff with it may make the march.
    return top if not drawn and (len(board.tricks) < 3 or count.is_boss(top)) else None


def _makers_trump_lead(
    count: Count, trumps: list[Card], plain: list[Card], drawn: bool, unbeaten: bool
) -> Card | None:
    board, top, lone = count.board, trumps[-1], count.board.alone
    to_cash, against = any(map(count.is_boss, plain)), len(count.trumps_against())
    two_tops = len(trumps) > 1 and count.is_boss(trumps[-2])
    if against >= 4 and len(trumps) < 3 and not (lone or to_cash or two_tops):
        return None  # Too many to draw, and nothing to draw them for.
    if unbeaten and drawn and not count.is_boss(top) and count.ally_may_trump():
        return None  # Another round might only draw partner's.
    if len(trumps) > 1 and count.above(top) >= 3 and count.tricks_taken() < 2:
        return trumps[0]
    if len(trumps) > 1 and against < 4:
        return top
    if count.is_boss(top):
        spare = len(trumps) > 1 and (lone or not drawn or two_tops)
        return top if spare or to_cash or len(plain) == 1 or len(board.tricks) != 1 else None
    if unbeaten and len(board.tricks) >= 3:
        return top
    if len(trumps) > 2 or (len(trumps) > 1 and not drawn and to_cash):
        # Of two touching cards, one drives out a higher trump and the other takes its place.
        return top if lone or count.above(trumps[-2]) == count.above(top) else trumps[0]
    return None


def _defenders_trump_lead(count: Count, trumps: list[Card], plain: list[Card]) -> Card | None:
    board, top = count.board, trumps[-1]
    few_left = len(count.trumps_against()) <= 2
    if count.is_boss(top) and (few_left or len(plain) == 1 or all(map(count.is_boss, plain))):
        return top
    if not count.ally_may_trump():
        if not board.alone and count.tricks_taken() < 2 and count.above(top) < 3:
            return top  # It may draw two of theirs, and none of partner's.
    elif len(trumps) > 1 and count.tricks_taken() < len(board.tricks) and not count.is_boss(top):
        return trumps[0]
    # With length in trump, draw the maker's before cashing: sooner if the maker plays next.
    length = 2 if board.maker == board.left_of(count.seat) else 3
    if len(trumps) >= length and any(map(count.is_boss, plain)) and not board.alone:
        return top if count.is_boss(top) else trumps[0]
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
    if following and board.led_suit == trump:
        return _follow_trump(count, takers, others, safe)
    if following:
        return safe[0] if safe else takers[-1]
    plain = [card for card in others if suit_of(card, trump) != trump]
    if high := _ruff_high(count, takers):
        return high
    if plain and _is_worth_keeping(count, takers):
        return _throw(count, cards, plain)
    if plain and _is_the_guard(count, takers[0]):
        return _throw(count, cards, plain)
    return takers[0]


def _follow_trump(count: Count, takers: list[Card], others: list[Card], safe: list[Card]) -> Card:
    if safe:
        # Once the maker has played, the high trumps that are out are as likely to be partner's.
        maker_to_play = count.board.maker in count.opponents_to_play
        defending = not count.board.is_maker(count.seat)
        return takers[0] if defending and count.allies_to_play and not maker_to_play else safe[0]
    hopeful = count.allies_to_play and not partner_has_no_trump(count.view)
    if others and hopeful and len(count.trumps_against()) >= 3:
        return others[0]  # Second hand low: a higher card might only be lost.
    return takers[0]


def _ruff_high(count: Count, trumps: list[Card]) -> Card | None:
    """A trump that cannot be overruffed, if it can be spared, or settles the hand."""
    high = next(filter(count.is_unbeatable, trumps), None)
    if high is None:
        return None
    board, rest = count.board, without(count.cards, [high])
    sure, tops = 1 + count.sure_tricks(rest), sum(map(count.is_boss, without(trumps, [high])))
    march_is_on = board.is_maker(count.seat) and count.tricks_taken() == len(board.tricks)
    settles = 0 < count.tricks_wanted() <= sure and not march_is_on
    can_spare = march_is_on and board.maker == count.seat and tops >= 2
    return high if sure == len(count.cards) or settles or can_spare else None


def _is_the_guard(count: Count, trump: Card) -> bool:
    """Whether this trump may be overruffed, and guards the one trick that the defence needs."""
    board, held = count.board, of_suit(count.cards, count.board.trump, count.board.trump)
    higher = [card for card in count.trumps_against() if beats(card, held[0], board.trump)]
    stops_a_loner = board.alone and not count.tricks_taken()
    one_will_do = not board.is_maker(count.seat) and (count.tricks_wanted() == 1 or stops_a_loner)
    return one_will_do and 0 < len(higher) == len(held) - 1 and not count.is_unbeatable(trump)


def _is_worth_keeping(count: Count, trumps: list[Card]) -> bool:
    """Whether to leave this trick to partner, since a high trump should win one anyway."""
    best = count.board.winning_play
    assert best is not None
    if not count.allies_to_play or count.is_boss(best.card):
        return False
    if count.tricks_wanted() == len(count.cards):  # Losing this trick would lose the hand.
        follows = any(count.may_hold(seat, count.board.led_suit) for seat in count.allies_to_play)
        return follows and count.is_boss(trumps[0])
    if _is_bower(trumps[-1]) and not all(map(count.is_boss, without(count.cards, trumps))):
        return True
    return count.is_boss(trumps[0] if len(trumps) > 2 else trumps[-1])


def _throw(count: Count, cards: list[Card], choice: list[Card]) -> Card:
    """Keep trump, winners and a king's guard, and throw from a short suit."""
    trump = count.board.trump
    may_get_the_lead = trump in NO_TRUMPS or of_suit(count.cards, trump, trump)

    def value(card: Card) -> float:
        suit = suit_of(card, trump)
        if not may_get_the_lead and not any(count.may_hold(s, suit) for s in count.opponents):
            return power(card, trump) - 10  # No opponent can lead this suit.
        if suit == trump:
            return 40 + power(card, trump)
        several = len(of_suit(cards, suit, trump)) > 1
        if count.is_boss(card):  # Of two winners, keep the one whose suit is likelier to be led.
            return 20 + len(count.out(suit)) - 2 * several
        return power(card, trump) + 2.5 * several

    return min(choice or cards, key=value)
