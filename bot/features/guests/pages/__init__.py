"""What a guest, and their host, see in the browser."""
