"""What runs many tables."""
