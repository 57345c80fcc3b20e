"""What reviewers say of a sketch's parts: its groups, and a graph's truth.

Both are keys of `Drawing.extra`, as they are of an ink file, so every format carries them. An export notes a
fingerprint of each, by which an import tells what was changed in the file from what was changed here.
"""

import hashlib
from typing import Any

import msgspec

GROUPS, TRUTH = "groups", "truth"
Extra = dict[str, Any]


def fingerprint(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value or None, order="sorted")).hexdigest()[:16]


def fingerprints(extra: Extra) -> dict[str, str]:
    return {key: fingerprint(extra[key]) for key in (GROUPS, TRUTH) if extra.get(key)}


def without_removed(extra: Extra) -> Extra:
    """An annotation that a reviewer removed stays as an empty value, so that no older file brings it back."""
    return {key: value for key, value in extra.items() if value or key not in (GROUPS, TRUTH)}


def is_truth(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("nodes"), list) and isinstance(value.get("edges"), list)


def merged(here: Extra, theirs: Extra, exported: object) -> tuple[Extra, bool]:
    """A stored sketch's keys with a file's annotations, and whether any were left out because both had changed.

    `exported` is what `fingerprints` gave when the file was written.
    """
    then = exported if isinstance(exported, dict) else {}
    result, clash = dict(here), False
    for key, new in fingerprints(theirs).items():
        now = fingerprint(here.get(key))
        if key not in here or now == then.get(key, fingerprint(None)):
            result[key] = theirs[key]
        elif new not in (now, then.get(key)):
            clash = True
    return result, clash
