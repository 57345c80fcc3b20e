"""The sheet of one step of a run: its sentence, its picture, the pseudocode and the table."""

from collections.abc import Iterator

from recognition.graphs.algorithms.steps import Cell, Run, Step
from recognition.graphs.algorithms.weights import format_number
from recognition.graphs.exports.pictures._painter import Painter, width_of
from recognition.graphs.exports.pictures.page import Picture
from recognition.graphs.exports.pictures.pdf import A4, BORDER, fit, write_foot
from recognition.graphs.exports.pictures.scene import INK, MUTED, Text
from recognition.graphs.exports.pictures.steps import LOOKS

# In points.
SENTENCE_SIZE = 14.0
SIZE = 9.5
SMALLEST_SIZE = 5.5
"""A table that would need smaller type shows only some of its rows and columns."""
LEADING = 1.45
COLUMN = 290.0
WIDE_COLUMN = 440.0
"""For a grid of more than `NARROW_GRID` nodes."""
GUTTER = 16.0
RIGHT = A4[0] - BORDER
BOTTOM = A4[1] - BORDER - SIZE
SENTENCE_LINES = 2
"""The room that every sheet leaves, so that the picture stays in one place."""
LIST_LINES = 4
NARROW_GRID = 10
LONGEST_LEVEL, LONGEST_TURNED = 3, 16
"""In characters. A grid with longer names has its headings turned on their sides, and cut short."""
REWRITTEN = "#ffd678"


def paint_step(run: Run, index: int, state: Step, picture: Picture, tags: list[Text], painter: Painter) -> None:
    write_foot(painter, A4, run.title, f"Step {index + 1} of {len(run.steps)}")
    lines = list(_wrapped(state.text, A4[0] - 2 * BORDER, SENTENCE_SIZE, bold=True))
    for row, line in enumerate(lines):
        painter.write(line, BORDER, BORDER + SENTENCE_SIZE * (1 + row * LEADING), SENTENCE_SIZE, bold=True)
    y = top = BORDER + SENTENCE_SIZE * LEADING * (max(len(lines), SENTENCE_LINES) + 0.5)
    column = WIDE_COLUMN if run.table.grid and len(run.table.columns) > NARROW_GRID else COLUMN
    left = RIGHT - column
    for number, code in enumerate(run.pseudocode):
        indent = SIZE * (len(code) - len(code.lstrip())) / 2
        for line in _wrapped(code, column - indent, SIZE):
            if number == state.line:
                painter.box(left - SIZE / 3, y, column + SIZE / 3, SIZE * LEADING, LOOKS["current"].fill)
            painter.write(line, left + indent, y + SIZE, SIZE, INK if number == state.line else MUTED)
            y += SIZE * LEADING
    for paragraph in [*run.notes, *_lists(run, state)]:
        y += SIZE / 2
        lines = list(_wrapped(paragraph, column, SIZE))
        for line in lines if len(lines) <= LIST_LINES else [*lines[: LIST_LINES - 1], "…"]:
            painter.write(line, left, y + SIZE, SIZE)
            y += SIZE * LEADING
    _table(painter, run, state, run.steps[index] if index else Step(0, ""), left, y + SIZE)
    fit(painter, picture, BORDER, top, left - GUTTER - BORDER, BOTTOM - top)
    for tag in tags:
        painter.label(tag, "white", INK)


def _wrapped(text: str, width: float, size: float, bold: bool = False) -> Iterator[str]:
    line, used = list[str](), 0.0
    space = size / 3
    for word in text.split():
        length = width_of(word, size, bold)
        if line and used + length > width:
            yield " ".join(line)
            line, used = [], 0.0
        line.append(word)
        used += length + space
    yield " ".join(line)


def _lists(run: Run, state: Step) -> Iterator[str]:
    components: dict[int, list[str]] = {}
    for node, component in state.components.items():
        components.setdefault(component, []).append(run.labels[node])
    lists = {
        "queue": ", ".join(run.labels[node] for node in state.queue or ()),
        "order": ", ".join(run.labels[node] for node in state.order),
        "components": " ".join(f"{{{', '.join(members)}}}" for members in components.values()),
        "total": format_number(state.total or 0),
    }
    return (f"{heading}: {lists[name] or 'empty'}" for name, heading in run.headings.items())


def _table(painter: Painter, run: Run, state: Step, changes: Step, left: float, top: float) -> None:
    """As large as fits. Of a longer table, the rows round the one that the step is about."""
    table, states, span = run.table, state.nodes | state.edges, RIGHT - left
    turned = table.grid and max(map(len, table.columns)) > LONGEST_LEVEL
    headings = [name if len(name) <= LONGEST_TURNED else f"{name[:LONGEST_TURNED]}…" for name in table.columns]
    headroom = max(width_of(name, 1, bold=True) for name in headings) if turned else 0.0
    keys = [key for key in table.rows if key in state.cells]
    size = max(SMALLEST_SIZE, min(SIZE, (BOTTOM - top) / (headroom + LEADING * (len(table.rows) + 2))))
    room = max(int((BOTTOM + 1 - top - headroom * size) / (size * LEADING)) - 2, 1)
    subject = next((at for at, key in enumerate(keys) if key in changes.cells or states.get(key) == "current"), 0)
    first = max(0, min(subject - room // 2, len(keys) - room))
    shown = keys[first : first + room]
    rows = [[table.corner, *([""] * len(headings) if turned else table.columns), *(["State"] if table.states else [])]]
    for key in shown:
        cells = [_text(state.cells[key].get(column, "")) for column in range(len(table.columns))]
        worded = [table.states.get(states.get(key, "idle"), "")] if table.states else []
        rows.append([table.rows[key], *cells, *worded])
    ems = [max(width_of(cell, 1, bold=True) for cell in column) + 1 for column in zip(*rows, strict=True)]
    size = max(SMALLEST_SIZE, min(size, span / sum(ems)))
    widths = [em * max(size, span / sum(ems)) for em in ems]
    fitting = max(sum(sum(widths[: count + 1]) <= span + 1 for count in range(len(widths))), 1)
    height, top = size * LEADING, top + headroom * size
    for column, name in enumerate(headings[: fitting - 1] if turned else (), 1):
        painter.write(name, left + sum(widths[:column]) + size * 0.8, top + size, size, MUTED, bold=True, turned=True)
    current = {label for node, label in run.labels.items() if states.get(node) == "current"}
    for row, (key, cells) in enumerate(zip(["", *shown], rows, strict=True)):
        x, y = left, top + row * height
        if states.get(key) in ("current", "path"):
            painter.box(x - size / 3, y, span + size / 3, height, LOOKS[states[key]].fill)
        for column, (cell, width) in enumerate(zip(cells[:fitting], widths, strict=False)):
            if table.grid and column - 1 in changes.cells.get(key, ()):
                painter.box(x - size / 3, y, width, height, REWRITTEN)
            elif table.grid and row and column and table.columns[column - 1] in current:
                painter.box(x - size / 3, y, width, height, LOOKS["current"].fill)
            if cell:
                painter.write(cell, x, y + size * 1.07, size, INK if row else MUTED, bold=not (row and column))
            x += width
    if len(shown) < len(keys) or fitting < len(widths):
        painter.write("This is part of the table. Steps as CSV has it all.", left, BOTTOM, SMALLEST_SIZE, MUTED)


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else format_number(cell)
