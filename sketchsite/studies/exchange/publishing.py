"""What a published data set states beside its ink: a split by writer, and a licence."""

import hashlib
import re
from collections.abc import Iterable

PARTS = {2: ("train", "test"), 3: ("train", "validation", "test")}
MAX_LICENCE = 200
LICENCES = {
    "CC0-1.0": "Creative Commons Zero 1.0",
    "CC-BY-4.0": "Creative Commons Attribution 4.0",
    "CC-BY-SA-4.0": "Creative Commons Attribution-ShareAlike 4.0",
    "CC-BY-NC-4.0": "Creative Commons Attribution-NonCommercial 4.0",
    "CC-BY-NC-SA-4.0": "Creative Commons Attribution-NonCommercial-ShareAlike 4.0",
    "ODbL-1.0": "Open Data Commons Open Database License 1.0",
}
"""By SPDX identifier."""


class SplitError(ValueError):
    """The message is for the user."""


def shares_of(split: str) -> dict[str, int]:
    """The percentage of writers in each part.

    >>> shares_of("70/15/15")
    {'train': 70, 'validation': 15, 'test': 15}
    """
    words = re.split(r"[\s/:,;%-]+", split.strip(" %"))
    shares = [int(word) if re.fullmatch("[0-9]{1,2}", word) else 0 for word in words]
    if len(shares) not in PARTS or not all(shares) or sum(shares) != 100:
        raise SplitError("A split is two or three percentages that add up to 100, such as 80/20 or 70/15/15.")
    return dict(zip(PARTS[len(shares)], shares, strict=True))


def split_writers(writers: Iterable[str], split: str, seed: int) -> dict[str, str]:
    """Each writer's part. Every part gets a writer, and nothing but the arguments decides which.

    >>> sorted(split_writers("abcde", "80/20", seed=1).values())
    ['test', 'train', 'train', 'train', 'train']
    """
    shares = shares_of(split)
    order = sorted(writers, key=lambda writer: hashlib.sha256(f"{seed}:{writer}".encode()).digest())
    if len(order) < len(shares):
        raise SplitError(f"A split in {len(shares)} parts needs as many writers, and the study has {len(order)}.")
    sizes = dict.fromkeys(shares, 1)
    for _ in order[len(shares) :]:
        sizes[max(shares, key=lambda part: shares[part] * len(order) - 100 * sizes[part])] += 1
    return dict(zip(order, (part for part, size in sizes.items() for _ in range(size)), strict=True))


def licence_name(licence: str) -> str:
    """A known licence's SPDX identifier, however it was typed, and any other terms as they are.

    >>> licence_name("cc by 4.0")
    'CC-BY-4.0'
    """
    typed = "-".join(licence.lower().split())
    return next((known for known in LICENCES if known.lower() == typed), licence.strip())


def licence_notice(title: str, licence: str) -> str:
    """The text of an export's LICENCE.txt."""
    terms = f"{LICENCES[licence]} ({licence})\nhttps://spdx.org/licenses/{licence}.html" if licence in LICENCES else ""
    return f"The data set “{title}” is offered under these terms:\n\n{terms or licence}\n"
