"""The club player: the rules of thumb of a sound regular, for every variant."""

from euchre.ai import conventions
from euchre.ai.club import auction, calling, playing
from euchre.moves import Move
from euchre.state import Phase
from euchre.views import View

_BY_PHASE = {
    Phase.ROUND_ONE: calling.call_or_pass,
    Phase.ROUND_TWO: calling.call_or_pass,
    Phase.TURNED_BENNY: calling.name_unseen,
    Phase.DISCARD: calling.lay_away,
    Phase.MAKE_ROOM: calling.lay_away,
    Phase.GIVE: calling.give_best,
    Phase.DEFEND: calling.defend,
    Phase.AUCTION: auction.bid_or_pass,
    Phase.NAME_TRUMP: auction.name_trump,
    Phase.PLAY: playing.play_card,
}


def choose(view: View) -> Move:
    view = view._replace(legal=conventions.allowed(view))
    return view.legal[0] if len(view.legal) == 1 else _BY_PHASE[view.board.phase](view)
