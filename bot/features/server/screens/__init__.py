"""A server's settings, and the welcome."""
