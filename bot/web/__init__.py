"""The card table in the browser: a second front end on the same games. See docs/architecture.md."""
