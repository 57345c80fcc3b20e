"""How much an owner may keep. docs/research/symbols-page.md sets each limit beside real use."""

MAX_VOCABULARIES = 50
MAX_CLASSES = 2_000
MAX_EXAMPLES = 10_000
MAX_VOCABULARY_BYTES = 64 * 2**20
MAX_STROKES = 400
MAX_POINTS = 20_000
MAX_NAME = 80

FULL = (
    f"A vocabulary holds at most {MAX_EXAMPLES:,} sketches and {MAX_VOCABULARY_BYTES // 2**20} MiB, "
    "so nothing was added."
)


class RefusedError(ValueError):
    """A change that was not made. The message is for the user."""
