"""What can happen to a night. Pure."""
