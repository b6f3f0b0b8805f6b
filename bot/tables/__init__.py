"""The game manager.

A front end sends `commands` to the `manager`, and is shown a `projection`. Behind them, `table` is
the state; `lobby`, `seating`, `play` and `ending` are its pure changes; `store` keeps it.
"""
