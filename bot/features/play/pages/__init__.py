"""A table in the browser: what its pages are sent, and what they may ask."""
