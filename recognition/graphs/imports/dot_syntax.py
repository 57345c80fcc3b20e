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
"""Words and signs."""
BLOCK_WORK = 20
"""A pair of braces takes pydot as long as this many words."""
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


def parse(text: str, start: int) -> tuple[list[Statement], list[Statement]]:
    """The graphs from `start` on, and their subgraphs' bodies. Every name and value is in quotes, and ports are gone.

    pydot tries a subgraph several times over at each level around it. So each body is parsed by itself, and in its
    place the subgraph holds one node, whose name is the body's index: see `body_of`.
    """
    bodies: list[Statement] = []
    blocks: list[tuple[int, list[str]]] = [(line := _line(text, start), [])]
    for piece in _plain(text, start):
        if piece == "{":
            blocks.append((line, []))
        elif piece == "}" and len(blocks) > 1:
            first, pieces = blocks.pop()
            body = "".join(pieces)
            if len(blocks) > 1:
                bodies += _parsed(f"graph {{{body}}}", first)
                body = str(len(bodies) - 1) + "\n" * (line - first)
            blocks[-1][1].append(f"{{{body}}}")
        else:
            blocks[-1][1].append(piece)
            line += piece.count("\n")
    return _parsed("".join(blocks[0][1]), blocks[0][0]), bodies


def body_of(subgraph: Statement, bodies: list[Statement]) -> Statement:
    """What stood between the braces of a subgraph out of `parse`."""
    return bodies[int(next(iter(subgraph["nodes"])))]


def _parsed(plain: str, first_line: int) -> list[Statement]:
    # These are slow to import. `pydot.graph_from_dot_data` would print a fault instead of raising it.
    from pydot.dot_parser import graphparser
    from pyparsing import ParseBaseException

    try:
        with _parsing:  # pydot's parser is not thread-safe.
            return [graph.obj_dict for graph in graphparser.parse_string(plain, parse_all=True)]
    except ParseBaseException as error:
        raise FormatError("the DOT cannot be read from here on", first_line - 1 + error.lineno) from None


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
        work, graphs = work + (BLOCK_WORK if token == "{" else 1), graphs + closed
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
