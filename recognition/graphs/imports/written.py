"""Lists as people type them: edges like `A -> B 3`, and neighbours like `A: B (3), C (4)` or `0 -> 1, 2`."""

import json
import re
from contextlib import suppress
from itertools import pairwise

from recognition.graphs.imports.content import MAX_WRITTEN, Content, lines_of
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.lists import is_lone_node, list_readings, noting_heading
from recognition.graphs.imports.network import FileEdge, Network, described, shortened
from recognition.graphs.imports.spellings import ARROW, LONE_NODE, NAME, QUOTED, SIGN, WEIGHT, Lines, spellings
from recognition.graphs.imports.values import is_amount, number, whole_number
from recognition.ink.formats.common import FormatError

JOINED = re.compile(
    rf"\s*+({NAME})\s*+({SIGN})\s*+({NAME})"
    rf"(?:[\s:=,(\[]++({WEIGHT}(?: ?[^\W\d]++)?)[)\]]?|\s*+:\s*+([^:>]++)|\s*+\(([^()]++)\))?[\s,;]*+$"
)
CHAIN = re.compile(rf"\s*+(?:{NAME})(?:\s*+(?:{SIGN})\s*+(?:{NAME}))++[\s,;]*+")
CHAIN_PART = re.compile(rf"{NAME}|{SIGN}")
LINKED = re.compile(rf"\s*+(?:{NAME})\s*+(?:{ARROW}|(?:{SIGN})\s*+(?:{NAME}))")
OWNER = re.compile(rf"\s*+({NAME})\s*+(?::|{ARROW})")
NEIGHBOUR = re.compile(
    rf"\s*+(?:[(\[]\s*+(?P<first>{NAME})[\s,]++(?P<second>{WEIGHT})\s*+[)\]]"
    rf"|(?P<name>-?\d++\.\d++|-\d++|{NAME})(?:\s*+\((?P<label>{QUOTED}|[^()]*+)\)|\s*+[:=]\s*+(?P<value>-?[\d.]++))?)"
    rf"\s*+(?P<end>[,;]|{ARROW})?\s*+"
)
NO_NEIGHBOUR = re.compile(rf"(?:^|{ARROW})\s*+(?:NULL|null|nullptr|None|nil|[-–∅/])$")
EDGE_ADVICE = "write one edge a line, like A -> B 3, with quotes round a name that has spaces"
NEIGHBOUR_ADVICE = "a line of an adjacency list looks like A: B (4), C (2.5)"


def read(content: Content) -> list[Network] | None:
    """The readings, or None unless most lines are of these kinds."""
    if len(content.text) > MAX_WRITTEN:
        return None
    lines = [(line, text.rstrip()) for line, text in lines_of(content.text) if text.strip(",; \t")]
    readings = [described(_readings(spelt), title) for title, spelt in spellings(lines).items()]
    return [network for each in readings for network in each] or None


def _readings(lines: Lines) -> list[Network]:
    for pattern, reader in ((LINKED, _arrow_readings), (OWNER, _neighbour_readings)):
        found = [(line, text) for line, text in lines if pattern.match(text) and not _is_table_row(text, pattern)]
        if 2 * len(found) > sum(not LONE_NODE.fullmatch(text) for _, text in lines):
            start = lines.index(found[0])
            lone = [(line, text) for line, text in lines[:start] if is_lone_node(text)]
            readings = reader(lone + lines[start:])
            if any(text.strip().isdigit() for _, text in lone[:1]):
                counted = reader([each for each in lone if not each[1].strip().isdigit()] + lines[start:])
                if whole_number(lone[0][1].strip()) == len(counted[0].labels):
                    readings, lone = counted, []
            return noting_heading(readings, found[0][0]) if len(lone) < start else readings
    return []


def _is_table_row(text: str, pattern: re.Pattern[str]) -> bool:
    """Tells `A-B` from a table whose first cell holds a hyphen, and `A - 3 0` from a matrix's row."""
    if pattern is OWNER:
        return "\t" in text.partition(":")[2].strip() or bool(re.match(r"\s*+\w++:\w++[,;\t]\w++:", text))
    if re.search(ARROW, text):
        return False
    if "\t" in text.strip():
        return not (JOINED.match(text) and JOINED.match(text.partition("\t")[0]))
    return not all(JOINED.match(part) or CHAIN.fullmatch(part) for part in _parts(text))


def _arrow_readings(lines: Lines) -> list[Network]:
    """`0 -> 1, 2` is an edge with a weight or two neighbours, and `0 -> 1 -> 2` a path or two neighbours."""
    lists = None
    if all(OWNER.match(text) or LONE_NODE.fullmatch(text) for _, text in lines):
        with suppress(FormatError):
            lists = [_neighbours(line, text) for line, text in lines]
    try:
        if any(NO_NEIGHBOUR.search(text) for _, text in lines) and lists:
            return _neighbour_readings(lines)
        edges = list_readings([entry for line, text in lines for entry in _joined(line, text)], "edge list")
    except FormatError:
        if lists is None or not _may_be_neighbours(lines, lists):
            raise
        return _neighbour_readings(lines)
    if lists is None or not _may_be_neighbours(lines, lists) or all(len(entries) <= 2 for entries in lists):
        return edges
    owners = {entries[0].source for entries in lists}
    targets = {entry.target for entries in lists for entry in entries[1:]}
    numbers = sorted(value for name in owners | targets if (value := whole_number(name)) is not None)
    in_a_row = len(numbers) == len(owners | targets) and numbers[-1] - numbers[0] == len(numbers) - 1
    chained = any(len(re.findall(ARROW, text)) > 1 for _, text in lines)
    with_commas = any("," in text for _, text in lines)
    if not (chained or with_commas or in_a_row):
        return edges
    neighbours = _neighbour_readings(lines)
    mutual = not any(link.directed for link in neighbours[0].links)
    likely = mutual or (targets <= owners if chained else with_commas and in_a_row)
    return neighbours + edges if likely else edges + neighbours


def _may_be_neighbours(lines: Lines, lists: list[list[FileEdge]]) -> bool:
    """Each node has one line, and what follows it looks like nodes: not like weights, nor a name with a space."""
    owners = {entries[0].source for entries in lists}
    if len(owners) < len(lists) or any(len(_parts(text)) > 1 for _, text in lines):
        return False
    if _bare_weights(lists, lines) and any("," in text for _, text in lines):
        return True
    numbered = all(name.isdigit() for name in owners)
    for (_, text), entries in zip(lines, lists, strict=True):
        names = [entry.target for entry in entries[1:]]
        if any(not name.isdigit() if numbered else number(name) is not None for name in names):
            return False
        if not numbered and re.search(r"\w +\w", text) and not set(names) <= owners:
            return False
    return True


def _parts(text: str) -> list[str]:
    """Several edges may share a line, as in `A-B, B-C`."""
    parts = [part for part in re.split(r"[,;](?=\s*+\w++\s*+(?:" + SIGN + r")\s*+\w)", text) if part.strip()]
    return parts if all(map(JOINED.match, parts)) else [text]


def _name(text: str, line: int) -> str:
    try:
        return json.loads(text) if text.startswith('"') else text.strip("'")
    except ValueError:
        raise FormatError(f"the quoted name {shortened(text)} cannot be read", line) from None


def _edge(source: str, sign: str, target: str, data: dict[str, str], line: int) -> FileEdge:
    forward, backward = sign.endswith((">", "→")), sign.startswith(("<", "←"))
    source, target = (target, source) if backward and not forward else (source, target)
    return FileEdge(_name(source, line), _name(target, line), forward != backward, data, line)


def _joined(line: int, text: str) -> list[FileEdge]:
    if lone := LONE_NODE.fullmatch(text):
        return [FileEdge(_name(lone[1], line), "", line=line)]
    edges = []
    for part in _parts(text):
        if match := JOINED.match(part):
            data = {"weight": match[4]} if match[4] else {"label": match[5] or match[6] or ""}
            edges.append(_edge(match[1], match[2], match[3], data, line))
        elif CHAIN.fullmatch(part):
            pieces = CHAIN_PART.findall(part)
            steps = zip(pairwise(pieces[::2]), pieces[1::2], strict=True)
            edges += [_edge(source, sign, target, {}, line) for (source, target), sign in steps]
        else:
            raise FormatError(EDGE_ADVICE, line)
    return edges


def _neighbours(line: int, text: str) -> list[FileEdge]:
    """The line's own node, then an edge to each name after it."""
    if not (owner := OWNER.match(text) or LONE_NODE.fullmatch(text)):
        raise FormatError(NEIGHBOUR_ADVICE, line)
    source, rest = _name(owner[1], line), NO_NEIGHBOUR.sub("", text[owner.end() :].strip()).strip()
    rest = (
        rest.rstrip(",")[1:-1].strip() if re.fullmatch(r"\[.*\],?|\{.*\},?", rest) and "]," not in rest[:-2] else rest
    )
    entries, at = [FileEdge(source, "", line=line)], 0
    while at < len(rest):
        if not (match := NEIGHBOUR.match(rest, at)):
            raise FormatError(NEIGHBOUR_ADVICE, line)
        label = (match["label"] or match["second"] or match["value"] or "").strip()
        if (match["name"] or "").startswith("-") and rest[at - 1 : at].isalnum():  # In `B-4`, 4 or -4?
            raise FormatError(NEIGHBOUR_ADVICE, line)
        data = {"label": _name(label, line) if label.startswith('"') else label}
        entries.append(FileEdge(source, _name(match["name"] or match["first"], line), None, data, line))
        at = match.end()
    return entries


def _bare_weights(lists: list[list[FileEdge]], lines: Lines) -> bool:
    """Whether every other name is really a weight, as in `P: Q 4, R 2`."""
    names = [[entry.target for entry in entries[1:]] for entries in lists]
    if any(entry.data.get("label") for entries in lists for entry in entries) or not any(names):
        return False
    if any(len(each) % 2 or not all(map(is_amount, each[1::2])) for each in names):
        return False
    lettered = not any(is_amount(name) for each in names for name in each[::2])
    commas = [len(re.findall(r"[,;]\s*+\S", text)) for _, text in lines]
    paired = all(count == max(len(each) // 2 - 1, 0) for count, each in zip(commas, names, strict=True))
    if lettered and not any(is_amount(entries[0].source) for entries in lists):
        return paired or not any(commas)
    return paired and any(commas)


def _neighbour_readings(lines: Lines) -> list[Network]:
    lists = [_neighbours(line, text) for line, text in lines]
    if _bare_weights(lists, lines):
        lists = [
            [owner]
            + [edge._replace(data={"weight": cost.target}) for edge, cost in zip(rest[::2], rest[1::2], strict=True)]
            for owner, *rest in lists
        ]
    else:
        lettered = not any(is_amount(entries[0].source) for entries in lists)
        for (line, text), entries in zip(lines, lists, strict=True):
            bare = re.sub(rf"{QUOTED}|'[^']*+'|\([^()]*+\)|\[[^\[\]]*+\]", "", text)
            mixed = lettered and len({is_amount(entry.target) for entry in entries[1:]}) > 1
            if re.search(r"\w +-?\w", bare) and ("," in bare or mixed):
                raise FormatError(NEIGHBOUR_ADVICE, line)
    owners = [entries[0] for entries in lists]
    return list_readings(owners + [entry for entries in lists for entry in entries[1:]], "adjacency list")


IMPORTER = Importer("list", "a typed list", read, rank=204)
