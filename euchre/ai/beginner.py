"""The beginner: the club player's ideas, held too cautiously and with lapses.

It passes hands that it should call, overlooks the left bower, forgets the earlier tricks,
and plays high too soon. It never plays at random.
"""

from random import Random

from euchre.ai import club
from euchre.ai.club import auction, calling, playing
from euchre.ai.club.worth import worth
from euchre.ai.counting import Count
from euchre.cards import beats, left_bower, power, suit_of
from euchre.moves import PASS, Kind, Move, call, play
from euchre.state import Phase
from euchre.views import View

#: The range of the extra worth that it wants before it calls or bids.
CAUTION = (0.1, 0.7)
#: Even so it calls on a hand worth this much, such as the right bower, ace and king.
UNMISSABLE = 2.25
#: How often it overlooks the left bower, forgets the earlier tricks, and plays without a plan.
OVERLOOKING, FORGETTING, HURRYING = 0.3, 0.6, 0.35


def choose(view: View, seed: int) -> Move:
    # With the view mixed in, one seed for a whole game does not give one mood for all of it.
    mood = Random(f"{seed} {view.cards} {len(view.board.log)}")
    phase = view.board.phase
    if len(view.legal) == 1:
        return view.legal[0]
    if phase in (Phase.ROUND_ONE, Phase.ROUND_TWO):
        return _call_or_pass(view, mood)
    if phase is Phase.AUCTION:
        return auction.bid_or_pass(view, mood.uniform(*CAUTION))
    if phase is Phase.PLAY:
        return _play_card(view, mood)
    return PASS if phase is Phase.DEFEND else club.choose(view)


def _call_or_pass(view: View, mood: Random) -> Move:
    sound, caution = calling.call_or_pass(view), mood.uniform(*CAUTION)
    if sound.kind is not Kind.CALL:
        return sound
    left_alone = left_bower(sound.suit) in view.cards and f"J{sound.suit}" not in view.cards
    if left_alone and mood.random() < OVERLOOKING:
        caution += 0.5
    move = calling.call_or_pass(view, caution)
    if move.kind is not Kind.CALL and worth(view.cards, sound.suit) >= UNMISSABLE:
        return call(sound.suit) if call(sound.suit) in view.legal else move
    return move


def _play_card(view: View, mood: Random) -> Move:
    if mood.random() < HURRYING:
        return _without_a_plan(view)
    forgets = mood.random() < FORGETTING
    remembered = view._replace(board=view.board._replace(tricks=())) if forgets else view
    return playing.play_card(view, Count(remembered))


def _without_a_plan(view: View) -> Move:
    """Hoard trump and lead the highest plain card; take the trick if possible, or play low."""
    board, trump = view.board, view.board.trump
    cards = sorted((move.card for move in view.legal), key=lambda card: power(card, trump))
    winning = board.winning_play
    if winning is None:
        return play(([card for card in cards if suit_of(card, trump) != trump] or cards)[-1])
    takers = [card for card in cards if beats(card, winning.card, trump)]
    if takers and not board.allies(board.actor, winning.seat):
        return play(takers[0])
    return play(cards[0])
