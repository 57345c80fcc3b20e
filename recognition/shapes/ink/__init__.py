"""Strokes made fit for measuring, with their corners, dashes and words."""
