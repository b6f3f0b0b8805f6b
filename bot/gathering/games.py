"""The games of a night or a league."""

from euchre.ai.levels import Level

#: Like an ordinary member, so that a computer partner is neither a prize nor a penalty.
SPARE_LEVEL = Level.CLUB
