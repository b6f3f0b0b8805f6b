"""Inviting and admitting guests, in Discord."""
