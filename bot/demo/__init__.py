"""The demo: the real bot, talking to SimCord's simulated Discord, shown in a browser."""
