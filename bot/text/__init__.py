"""The game in plain words, for both front ends."""
