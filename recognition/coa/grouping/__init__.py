"""Which strokes of a canvas make one symbol."""
