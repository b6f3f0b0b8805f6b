"""Every colour. Pictures bring their own background, so they look the same on both themes."""

FELT = "#12241f"
PANEL = "#1d3830"
RULE = "#35574c"
WHITE = "#f6f7f4"
MUTED = "#a9c2b8"
GOLD = "#ffcc4d"
GILT = "#ffeeb0"
SILVER = "#cfd6dd"
BRONZE = "#d9975b"
GOOD = "#6fdc8c"
BAD = "#ff8078"

PAPER = "#ffffff"
EDGE = "#7d848c"
BACK = "#27479e"
BACK_PATTERN = "#6f8fe0"
BENNY_INK = "#7127b8"
#: Four colours in two families, because the left bower is the other jack of the same colour.
INKS = {"S": "#111318", "C": "#04563c", "H": "#d3102c", "D": "#e85800"}

#: By side, as in messages: a blue diamond, an orange disc, a green square.
SIDES = ("#55acee", "#f4900c", "#78b159")
