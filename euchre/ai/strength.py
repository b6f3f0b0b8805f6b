"""How strong each level is, and was, as `scripts/bench strength` measures it."""

from typing import NamedTuple

from euchre.ai.levels import Level


class Edition(NamedTuple):
    """The computers of one release. Shares are of standard games to 10, won by a pair."""

    #: The share that its club wins against the first edition's.
    club_against_first: float
    #: The share that each level wins against its club.
    against_club: dict[Level, float]


#: A stored game names its edition, and is rated by it for good. So add to these, and change none.
EDITIONS = {
    1: Edition(0.5, {Level.BEGINNER: 0.3, Level.CLUB: 0.5, Level.EXPERT: 0.65}),
    2: Edition(0.55, {Level.BEGINNER: 0.34, Level.CLUB: 0.5, Level.EXPERT: 0.6}),
    # Its club won 55.6% ± 1.0% against the first's, and 51.4% ± 0.6% against the second's.
    3: Edition(0.56, {Level.BEGINNER: 0.33, Level.CLUB: 0.5, Level.EXPERT: 0.59}),
}
EDITION = max(EDITIONS)
