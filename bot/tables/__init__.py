"""The game manager. `table` is the data; `seating`, `play` and `ending` are its pure changes;
`manager` saves each change and then tells the display.
"""
