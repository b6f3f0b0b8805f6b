"""How strong each level is, as `scripts/bench strength` measures it."""

from euchre.levels import Level

#: The share of standard games to 10 that a pair of this level wins against a pair of club players.
WIN_RATE_AGAINST_CLUB: dict[Level, float] = {
    Level.BEGINNER: 0.3,
    Level.CLUB: 0.5,
    Level.EXPERT: 0.65,
}
