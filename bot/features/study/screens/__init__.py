"""The replay and the review."""
