"""Pictures, drawn with Pillow. Each `draw_` function returns a PNG, and may run in any thread."""
