"""The front page of the card table: whatever the other features list there."""
