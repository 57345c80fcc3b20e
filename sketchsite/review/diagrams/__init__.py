"""Sketches with parts: labelling groups of strokes, and correcting a graph."""
