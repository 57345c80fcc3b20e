"""Graphs that start as text or as a file, and not as ink. docs/teaching/opening.md describes the formats."""
