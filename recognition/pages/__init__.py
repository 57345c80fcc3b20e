"""Sketches in order, as the pages of a board. Whoever owns the first sketch decides who may see them."""
