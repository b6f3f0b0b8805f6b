"""A season of weeks: a league of pairs with play-offs, or a series of nights."""
