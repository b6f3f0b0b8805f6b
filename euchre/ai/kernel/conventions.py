"""The conventions a second time, so that sampled partners keep them and are read by them."""

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.machine import Native, count, inner, lowest


@inner
def _has_sure_trick(s: Native, hand: int, trump: int) -> bool:
    held = cards = hand & k.CARDS_OF[trump, trump]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if count(held & ~k.NOT_BELOW[trump, card]) >= count(k.ABOVE[trump, card] & s.pack & ~hand):
            return True
    return False


@inner
def _keeps(s: Native, hand: int, action: int) -> bool:
    bowers = k.JACKS | 1 << k.BENNY
    if s.phase == k.ROUND_ONE and s.keeps_donate:
        return bool(action == k.CALL + (s.up >> 3) or _has_sure_trick(s, hand, s.up >> 3))
    if s.phase == k.ROUND_TWO and s.keeps_next and action == k.PASS:
        suit = 3 - (s.up >> 3)  # The suits of one colour are as far from either end.
        trumps = hand & k.CARDS_OF[suit, suit]
        extra = hand & k.ACES & ~trumps != 0 or count(trumps & bowers) > 1
        may_name = not s.natural_trump or hand >> 8 * suit & 255 != 0
        return bool(count(trumps) + extra < 3 or not may_name)
    if s.phase == k.PLAY and s.keeps_lead_trump and not s.taken + s.lost:
        trumps = hand & k.CARDS_OF[s.trump, s.trump]
        to_partner = s.maker != s.turn and (s.maker ^ s.turn) & 1 == 0
        return bool(not to_partner or ((trumps & bowers) or trumps) >> action & 1)
    return True


@inner
def agreed(s: Native, hand: int, actions: Native, n: int) -> int:
    """Leave those of `n` actions that keep the mover's conventions. Returns how many."""
    if not s.keeps_lead_trump | s.keeps_next | s.keeps_donate:
        return n
    kept = 0
    for i in range(n if s.turn == (s.dealer + 1) % s.players else 0):
        if _keeps(s, hand, actions[i]):
            actions[kept] = actions[i]
            kept += 1
    return kept or n
