"""Graphs that start as text or as a file, and not as ink. docs/reference/opening.md has the formats."""
