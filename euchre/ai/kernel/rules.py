"""The rules of a hand a second time, for speed. A differential test holds them to the engine."""

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.machine import Native, count, inner, lowest


@inner
def options(s: Native, hand: int, actions: Native) -> int:
    """Fill `actions` with the legal moves, but for redeals and going under. Returns how many."""
    n = 0
    if s.phase in (k.PLAY, k.DISCARD, k.MAKE_ROOM, k.GIVE):
        cards = (hand & k.CARDS_OF[s.trump, s.led] if s.in_trick else 0) or hand
        while cards:
            actions[n] = lowest(cards)
            n += 1
            if s.phase == k.DISCARD and s.up == k.BENNY and s.loners:
                actions[n] = lowest(cards) + k.ALONE
                n += 1
            cards &= cards - 1
    elif s.phase == k.DEFEND:
        actions[0], actions[1], n = k.PASS, k.DEFEND_ALONE, 2
    elif s.phase == k.AUCTION:
        if not (s.once_round and s.turn == s.dealer and s.bid == k.NONE):
            actions[0], n = k.PASS, 1
        for bid in range(s.bid + 1, s.bids):
            actions[n] = k.BID + bid
            n += 1
    elif s.phase in (k.TURNED_BENNY, k.NAME_TRUMP):
        n = 4 + s.no_trumps
        for suit in range(n):
            actions[suit] = k.CALL + suit
    else:
        n = _calls(s, hand, actions)
    return n


@inner
def _calls(s: Native, hand: int, actions: Native) -> int:
    first_round = s.phase == k.ROUND_ONE
    stuck = not first_round and s.turn == s.dealer and s.stick_the_dealer != 0
    only_alone = first_round and s.canadian_loner != 0 and s.turn == s.dealer ^ 2
    actions[0] = k.PASS
    n = 0 if stuck else 1
    for suit in range(4 + s.no_trumps):
        if (suit == s.up >> 3) != first_round:
            continue
        if s.natural_trump and not (stuck or suit >= k.NO_SUIT or hand >> 8 * suit & 255):
            continue
        for alone in range(only_alone, 1 + s.loners):
            actions[n] = k.CALL + suit + alone * k.ALONE
            n += 1
    return n


@inner
def apply(s: Native, action: int) -> None:
    """Make a legal move, in place."""
    seat, what = s.turn, action & k.ALONE - 1
    if s.phase == k.PLAY:
        _play(s, what)
    elif s.phase == k.AUCTION:
        _bid(s, what)
    elif s.phase == k.DEFEND:
        _defend(s, what)
    elif s.phase == k.MAKE_ROOM:
        _lay_away(s, what)
        s.phase, s.turn = k.GIVE, seat ^ 2
    elif s.phase == k.GIVE:
        s.given, s.gave = 1 << what, 1
        s.hands[seat] &= ~s.given
        s.hands[s.maker] |= s.given
        _offer_defence(s)
    elif what == k.PASS:
        s.passes += 1
        s.turn = _left_of(s, seat)
        if s.passes == s.players:
            s.phase = k.ROUND_TWO
            s.gone |= 1 << s.up
        elif s.passes == 2 * s.players:
            s.phase, s.outcome = k.DONE, k.THROWN_IN
    elif what == k.REDEAL:
        s.phase, s.outcome = k.DONE, k.REDEALT
    elif what == k.UNDER:
        s.gone |= action >> k.SHOWN
        s.hands[seat] = s.hands[seat] & ~s.gone | s.below
    else:
        _call_or_discard(s, action)


@inner
def _call_or_discard(s: Native, action: int) -> None:
    seat, what = s.turn, action & k.ALONE - 1
    if action & k.ALONE or (s.lone_bid and s.bid == s.bids - 1):
        s.alone = 1
        _leave_out_partners(s)
    if s.phase == k.DISCARD:
        _lay_away(s, what)
    else:
        s.trump, s.maker = what - k.CALL, seat
    if s.phase in (k.ROUND_ONE, k.TURNED_BENNY):
        plays = not s.sitting_out >> s.dealer & 1
        if plays or s.partners_best:
            s.hands[s.dealer] |= 1 << s.up
            s.picked_up = 1
        else:
            s.gone |= 1 << s.up
        if plays:
            s.phase, s.turn = k.DISCARD, s.dealer
            return
    if s.alone and s.partners_best:
        s.phase, s.turn = k.MAKE_ROOM, s.maker
    else:
        _offer_defence(s)


@inner
def _lay_away(s: Native, card: int) -> None:
    s.discards[s.turn] |= 1 << card
    s.hands[s.turn] &= ~(1 << card)
    s.laid_away[s.turn] += 1


@inner
def _offer_defence(s: Native) -> None:
    if s.alone and s.defend_alone:
        s.phase, s.turn = k.DEFEND, (s.dealer + 1 + (s.dealer ^ s.maker) % 2) % 4
    else:
        _begin_play(s)


@inner
def _bid(s: Native, what: int) -> None:
    seat = s.turn
    s.passes += 1
    if what != k.PASS:
        s.bid, s.maker, s.passes = what - k.BID, seat, 0
        s.last_bid[seat] = s.bid + 1
    s.turn = _left_of(s, seat)
    all_heard = seat == s.dealer if s.once_round else s.turn == s.maker
    if s.passes == s.players:
        s.phase, s.outcome = k.DONE, k.THROWN_IN
    elif all_heard or s.bid == s.bids - 1:
        s.phase, s.turn = k.NAME_TRUMP, s.maker


@inner
def _defend(s: Native, what: int) -> None:
    if what == k.DEFEND_ALONE:
        s.lone_defender = 1
        _leave_out_partners(s)
    elif (s.turn - s.dealer - 1) % 4 < 2:
        s.turn ^= 2
        return
    _begin_play(s)


@inner
def _begin_play(s: Native) -> None:
    s.phase = k.PLAY
    s.turn = s.maker if s.bids else _left_of(s, s.maker if s.alone and s.loner_lead else s.dealer)


@inner
def _play(s: Native, card: int) -> None:
    seat, suit = s.turn, k.SUIT[s.trump, card]
    if not s.in_trick:
        s.led, s.best, s.winner = suit, card, seat
        s.led_by[suit] |= 1 << seat
    elif k.BEATEN_BY[s.trump, s.best] >> card & 1:
        s.best, s.winner = card, seat
    if suit != s.led:
        s.void[s.led] |= 1 << seat
        s.thrown_by[suit] |= 1 << seat
    if suit == s.trump:
        s.last_trump[seat] = k.POWER[s.trump, card]
    elif suit != s.led:
        s.last_thrown[seat] = k.POWER[s.trump, card] + 1
    s.hands[seat] &= ~(1 << card)
    s.played[seat] |= 1 << card
    s.gone |= 1 << card
    s.in_trick |= 1 << seat
    if count(s.in_trick | s.sitting_out) < s.players:
        s.turn = _left_of(s, seat)
        return
    s.turn, s.in_trick = s.winner, 0
    if side_of(s, s.winner) == side_of(s, s.maker):
        s.taken += 1
    else:
        s.lost += 1
    if s.taken + s.lost == s.size or _is_settled(s):
        contract = s.bid if s.bids else s.alone + s.lone_defender
        s.outcome = k.SCORED + (side_of(s, s.maker) * k.CONTRACTS + contract) * k.TAKEN + s.taken


@inner
def _is_settled(s: Native) -> bool:
    """In Euchre the score is often settled before the last trick."""
    if s.bids or not s.lost or (s.super_euchre and not s.taken):
        return False
    return bool(max(s.taken, s.lost) >= 3 or s.alone & s.alone_must_take_five)


@inner
def side_of(s: Native, seat: int) -> int:
    return seat if s.sides == 3 else seat & 1


@inner
def _leave_out_partners(s: Native) -> None:
    for seat in range(s.turn & 1, s.players, 2):
        if seat != s.turn:
            s.sitting_out |= 1 << seat


@inner
def _left_of(s: Native, seat: int) -> int:
    while True:
        seat = seat + 1 if seat + 1 < s.players else 0
        if not s.sitting_out >> seat & 1:
            return seat
