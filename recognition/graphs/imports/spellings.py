"""The many ways to type an edge, spelt again as `A -> B 4` or `A -> B: text`."""

import re

from recognition.graphs.imports.values import is_amount

QUOTED = r'"(?:[^"\\]|\\.)*+"'
NAME = rf"{QUOTED}|'[^']*+'|\w++"
ARROW = r"-{1,9}>|=>|→"
SIGN = rf"<-{{1,9}}>|↔|{ARROW}|<-+|←|-{{1,9}}|[–—]"
WEIGHT = r"[-+−]?[\d.]++(?:[,/][\d.]++)?"
LONE_NODE = re.compile(rf"\s*+({NAME})\s*+")
BULLET = re.compile(r"\s*+(?:[*•]|\d++[.)]|-(?=\s++[^\W\d]|.*>))\s++")
WORDED = re.compile(rf"\s*+({NAME})(?: ++to ++| *+> *+)({NAME})([^>]*+)")
BARRED = re.compile(rf"\s*+({NAME})\s*+({SIGN})\s*+\|([^|]++)\|\s*+({NAME})[\s;]*+")
"""Mermaid's `A -->|4| B`."""
TRIO = re.compile(
    rf"\s*+(?P<first>{NAME})(?P<before> *+-++>? *+)[(\[]?(?P<middle>[\w.,/]++)[)\]]?(?P<after> *+-++>? *+)"
    rf"(?P<last>[\w.]++|{NAME})[\s,;]*+"
)
SYMBOLS = re.compile(r"\w(,\w)*+")
HYPHENED = r"\w++(?:-\w++)*+"
APART = re.compile(rf"\s*+({HYPHENED})( *+(?:{ARROW}) *+| ++(?:{SIGN}) ++)({HYPHENED})([^-–—>→]*+|\s++-[\d.,]++)")

Lines = list[tuple[int, str]]


def spellings(lines: Lines) -> dict[str, Lines]:
    """The lines for each thing that they may mean, under words that tell those apart, the likeliest first.

    >>> spellings([(1, "- A --4--> B"), (2, "- Saint-Denis -> B")])
    {'': [(1, 'A --> B: 4'), (2, '"Saint-Denis" -> B')]}
    """
    if 2 * sum(bool(BULLET.match(text)) for _, text in lines) > len(lines):
        lines = [(line, text[found.end() :] if (found := BULLET.match(text)) else text) for line, text in lines]
    if all(WORDED.fullmatch(text) or LONE_NODE.fullmatch(text) for _, text in lines):
        lines = [(line, _rewritten(text, WORDED, r"\1 -> \2\3")) for line, text in lines]
    matches = [TRIO.fullmatch(text) for _, text in lines if "-" in text]
    trios = [trio for trio in matches if trio] if all(matches) else []
    between = all(map(_has_label_between, trios)) and bool(trios)
    plain = [(line, _respelt(text, between)) for line, text in lines]
    if between or not trios or not all(map(_may_end_in_a_weight, trios)):
        return {"": plain}
    weighted = [(line, _rewritten(text, TRIO, r"\g<first>\g<before>\g<middle> \g<last>")) for line, text in lines]
    if any(trio["after"] == "-" != trio["before"] for trio in trios):
        return {"with hyphens in names": plain, "with weights": weighted}
    if not any(is_amount(trio[part]) for trio in trios for part in ("first", "middle")):
        return {"": weighted}
    if len(trios) == 1 or any(">" in trio["after"] for trio in trios):
        return {"": plain}
    return {"with weights": weighted, "with a path on each line": plain}


def _may_end_in_a_weight(trio: re.Match[str]) -> bool:
    """As in `A-B-4`. In `A - B -4` the dash is the weight's own."""
    return is_amount(trio["last"]) and trio["after"].startswith(" ") == trio["after"].endswith(" ")


def _has_label_between(trio: re.Match[str]) -> bool:
    """Whether, if all lines are like it, its middle is neither a node nor a part of a name."""
    if ">" in trio["before"]:
        return False
    if trio["after"].startswith("-") and ">" in trio["after"]:
        return bool(is_amount(trio["middle"]) or SYMBOLS.fullmatch(trio["middle"]))
    return is_amount(trio["middle"]) and not is_amount(trio["first"]) and not is_amount(trio["last"])


def _respelt(text: str, between: bool) -> str:
    if (trio := TRIO.fullmatch(text)) and ">" not in trio["before"]:
        before, after = trio["before"], trio["after"]
        hugged = before[0] == after[-1] == " " and before[-1] == after[0] == "-"
        longer = before.strip() == "--" and after.strip() in ("---", "-->")
        if between or hugged or longer:
            return f"{trio['first']} {after.strip()} {trio['last']}: {trio['middle']}"
    if apart := APART.fullmatch(text):
        source, target = (f'"{name}"' if "-" in name else name for name in (apart[1], apart[3]))
        return f"{source}{apart[2]}{target}{apart[4]}"
    return _rewritten(text, BARRED, r"\1 \2 \4: \3")


def _rewritten(text: str, pattern: re.Pattern[str], template: str) -> str:
    return found.expand(template) if (found := pattern.fullmatch(text)) else text
