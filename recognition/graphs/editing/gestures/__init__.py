"""Editing by pen: strikes and scribbles delete, a ring selects, and writing over a text replaces it."""
