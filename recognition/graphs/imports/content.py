"""A file's bytes, and the views of them that several formats share."""

import io
import json
import re
import unicodedata
from functools import cached_property
from typing import Any

from recognition.ink.formats import markup
from recognition.ink.formats.common import FormatError
from recognition.ink.formats.text import decode_text

MAX_WRITTEN = 300_000
"""Characters of DOT, or of a list that is no table."""
MAX_LINES = 20_000
FENCE = re.compile(r"^```\w*", re.MULTILINE)
LINE_END = re.compile(r"\r\n?")
COMMENT = re.compile(r"\s*(#+|%+|//)(\s|$)|%%|sep=.$|(#|//)[^\W\d]\w*+ [^#,;\t]*$")
COMMAND_LINE = re.compile(r"\A#.*+(?=\n# GMT )")
"""NetworkX puts it above an adjacency list."""
CAPTION = re.compile(r"\(\d++ rows?\)|\[\d++ rows x \d++ columns\]|\w++ =")
"""What psql and pandas print under a table, and MATLAB above one."""
RULE = re.compile(r"(?=[ |:+=-]*+$).*(---|===).*")
DECLARATION = r"\w[\w<>\[\] ]{0,80}+= *+(?:new \w++[\[\] ]++)?(?=[\[{(]|np\.)"
REMARKS = re.compile(rf"(?:\s++|(?://|#).*+)*+(?:{DECLARATION})?")
"""The comments and space before a literal, and the name that a program gives it."""


class Content:
    """Each view is worked out when a format first asks for it, and may raise `FormatError`."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def text(self) -> str:
        """With plain line ends, and without the fence of a Markdown code block."""
        return FENCE.sub("", LINE_END.sub("\n", unicodedata.normalize("NFC", decode_text(self.data))))

    @cached_property
    def literal(self) -> str:
        """The text from where a literal of JSON or Python would start. Its lines keep their numbers."""
        return REMARKS.sub(lambda remarks: "\n" * remarks[0].count("\n"), self.text, count=1)

    @cached_property
    def xml(self) -> markup.Element | None:
        """The root element, if this is XML."""
        return markup.parse(io.BytesIO(self.data)) if markup.is_xml(self.data) else None

    @cached_property
    def json(self) -> Any:
        """The JSON object or list of objects, with its numbers as they were written, as text; else None."""
        if not re.match(r"\s*+(\[\s*+)?\{(?!\s*+[{(])", self.literal):
            return None
        try:
            return json.loads(self.literal, parse_int=str, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            raise FormatError(f"the JSON is broken ({error.msg})", error.lineno) from None
        except RecursionError:
            raise FormatError("the JSON is nested too deeply") from None


def lines_of(text: str) -> list[tuple[int, str]]:
    """The numbered lines that are neither blank, a comment nor a table's rule or caption."""
    lines = COMMAND_LINE.sub("", text).splitlines()
    if len(lines) > MAX_LINES:
        raise FormatError(f"a graph may have at most {MAX_LINES:,} lines")
    return [
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() and not COMMENT.match(line) and not RULE.fullmatch(line) and not CAPTION.fullmatch(line)
    ]
