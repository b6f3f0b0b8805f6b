"""The game, pure: no Discord, no storage, no clock, and no random source of its own."""
