"""What the screens of every feature are made of."""
