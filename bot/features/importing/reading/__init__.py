"""A file as games. Where it has two readings, the result is a question.

    bytes → cells → tables → columns → lines → entries → games

`isolation` runs the first step in a process of its own. The rest needs no bot, and `sheet` runs it.
"""
