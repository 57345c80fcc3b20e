"""Gets DOT through pydot's parser, within limits, whatever Graphviz allows that pydot does not."""

import html
import re
import threading
from collections.abc import Iterator
from typing import Any

from recognition.graphs.imports.network import check_size, shortened
from recognition.ink.formats.common import FormatError

MAX_DEPTH = 10
MAX_WORK = 40_000
"""Words and signs. pydot parses a subgraph twice, so each level of nesting doubles what those inside it count."""
LONGEST_HTML = 20_000
KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
AND = "\x1f"
"""Joins the names of a list like `a, b`, which pydot lacks, into one."""
GAP = r"\s++|(?://|#).*+|/\*(?s:.*?)(?:\*/|\Z)"
QUOTED = r'"(?:[^"\\]|\\[\s\S])*+"'
TOKEN = re.compile(
    rf"(?P<gap>{GAP})|(?P<quoted>{QUOTED})|(?P<sign>->|--|[{{}}\[\]=;,:+])"
    r"|(?P<bare>-?(?:[\w.]|[^\x00-\x7f\s])++)|(?P<html><)|(?s:.)"
)
HTML_TAG = re.compile(r"<!--.*?-->|<(/?)(\w*)[^<>]*>", re.DOTALL)

Statement = dict[str, Any]
"""pydot's `obj_dict` of a graph, a subgraph, a node or an edge."""

_parsing = threading.Lock()


def parse(text: str, start: int) -> list[Statement]:
    """The graphs from `start` on. Every name and value in them is in quotes, and ports are gone."""
    # These are slow to import. `pydot.graph_from_dot_data` would print a fault instead of raising it.
    from pydot.dot_parser import graphparser
    from pyparsing import ParseBaseException

    plain = "\n" * text.count("\n", 0, start) + "".join(_plain(text, start))
    try:
        with _parsing:  # pydot's parser is not thread-safe.
            return [graph.obj_dict for graph in graphparser.parse_string(plain, parse_all=True)]
    except ParseBaseException as error:
        raise FormatError("the DOT cannot be read from here on", error.lineno) from None


def unquoted(text: str | None) -> str:
    """A name or value out of `parse`. Escapes other than that of a quote are kept."""
    return re.sub(r"\\(.)", lambda found: '"' if found[1] == '"' else found[0], (text or "")[1:-1])


def _plain(text: str, start: int) -> Iterator[str]:
    """The same graphs on the same lines, in the part of the language that pydot reads as Graphviz does."""
    depth = work = graphs = 0
    in_list = in_port = closed = False
    for kind, token, at in _tokens(text, start):
        lines = "\n" * token.count("\n")
        if kind == "gap" or in_port or (in_list and token in ",;"):
            in_port = in_port and kind == "gap"
            yield lines
            continue
        if closed and token.lower() not in KEYWORDS:
            return
        depth += {"{": 1, "}": -1}.get(token, 0)
        closed, in_port, in_list = token == "}" and not depth, token == ":", token == "[" or (in_list and token != "]")
        work, graphs = work + 2 ** max(depth - 1, 0), graphs + closed
        check_size(graphs=graphs)
        if depth > MAX_DEPTH or work > MAX_WORK:
            raise FormatError("the DOT is too long, or its subgraphs are nested too deeply", _line(text, at))
        if kind == "bare":
            yield f" {token} " if token.lower() in KEYWORDS and not in_list else f' "{token}" '
        elif kind == "html":
            yield f' "{_html_text(token[1:-1])}" {lines}'
        else:
            yield {",": f'+"{AND}"+', ":": ""}.get(token, token)
    if depth:
        raise FormatError("the DOT graph ends before its closing brace")


def _tokens(text: str, at: int) -> Iterator[tuple[str, str, int]]:
    depth = 0
    while match := TOKEN.match(text, at):
        end = _html_end(text, at) if match.lastgroup == "html" and depth else match.end()
        if not match.lastgroup and depth:
            raise FormatError(f"DOT does not allow {shortened(text[at:].splitlines()[0])!r} here", _line(text, at))
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        yield match.lastgroup or "sign", text[at:end], at
        at = end


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _html_end(text: str, start: int) -> int:
    depth = 0
    for bracket in re.compile("[<>]").finditer(text, start, start + LONGEST_HTML):
        if not (depth := depth + (1 if bracket[0] == "<" else -1)):
            return bracket.end()
    raise FormatError(f"an HTML label must end within {LONGEST_HTML:,} characters", _line(text, start))


def _html_text(markup: str) -> str:
    """Its words, as the inside of a quoted label that has no fields."""
    breaks = {"br": AND, "td": " ", "tr": AND}
    text = " ".join(HTML_TAG.sub(lambda tag: breaks.get((tag[2] or "").lower(), ""), markup).replace(AND, "\0").split())
    return re.sub(r'[\\"{}|<>]', r"\\\g<0>", html.unescape(text)).replace("&", "&amp;").replace("\0", r"\n")
