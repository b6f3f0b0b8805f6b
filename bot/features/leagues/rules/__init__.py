"""What can happen to a league. Pure."""
