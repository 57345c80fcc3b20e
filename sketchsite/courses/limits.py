"""How much a course may hold."""

MAX_SETS = 100
MAX_PROBLEMS = 50
"""In one set."""
MAX_NODES = 60
MAX_WORDS = 5_000
"""Characters."""
