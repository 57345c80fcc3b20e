"""Graphs out of files, written compactly for tests to compare."""

from recognition.graphs.imports.files import read_networks
from recognition.graphs.labels import written_label


def sketch(network):
    """Like `A-B:4 B>C:a,b C~D E`: lines, arrows, dashed edges and lone nodes. `*A` starts and `A!` accepts."""
    names = [
        "*" * (index in network.starts) + label.replace(" ", "_") + "!" * (index in network.accepting)
        for index, label in enumerate(network.labels)
    ]
    words = []
    for link in network.links:
        sign = "~" * link.dashed + (">" if link.directed else "" if link.dashed else "-")
        label = written_label(link.weight, link.text)
        words.append(f"{names[link.source]}{sign}{names[link.target]}{label and ':' + label}")
    joined = {end for link in network.links for end in (link.source, link.target)}
    return " ".join(words + [name for index, name in enumerate(names) if index not in joined])


def sketches(text):
    """Every reading, the likeliest first."""
    return [sketch(network) for network in read_networks(text.encode())]


def notes(text):
    return " ".join(read_networks(text.encode())[0].notes)
