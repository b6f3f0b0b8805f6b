"""Commands and clicks. Each becomes one call and a reply; every module here is loaded.

A module's name begins with its folder's in `bot/features/`. `gateway` serves them all.
"""
