"""Whole pages of labels, cut out by their true strokes: `python -m tests.benchmarks.accuracy_labels`."""

from collections import defaultdict

import numpy as np

from recognition.graphs.labels import edge_label, written_label
from recognition.graphs.reader.texts import Texts
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.reader import Reader
from tests.benchmarks.handwriting_sets import drawings


def outcome(drawing, step):
    """Whether every edge label is right, every name too, and whether anything is in doubt."""
    truth, texts = drawing.extra["truth"], Texts(Reader())
    automaton = any(node.get("start") or node.get("accepting") for node in truth["nodes"])

    def inks(parts, key):
        return {
            number: tuple(Trace(str(i), i, drawing.strokes[i][::step]) for i in sorted(part[key]))
            for number, part in enumerate(parts)
            if part.get(key)
        }

    on_edges, on_nodes = inks(truth["edges"], "weight_strokes"), inks(truth["nodes"], "label_strokes")
    labels, names = texts.edge_labels(on_edges, automaton), texts.labels(on_nodes, set())
    written = {i: written_label(truth["edges"][i]["weight"], truth["edges"][i].get("text")) for i in on_edges}
    right = all(
        i in labels and edge_label(labels[i].text, automaton) == edge_label(written[i], automaton) for i in written
    )
    named = all(i in names and names[i].text.lower() == truth["nodes"][i]["label"].lower() for i in on_nodes)
    return right, right and named, any(text.doubtful for text in [*labels.values(), *names.values()])


def main():
    print(f"{'':32}    n  labels  names too  silent  alarms")
    for name in ("lecture", "classroom"):
        for step, title in ((1, name), (3, f"{name}, every third point")):
            rows = defaultdict(list)
            for drawing in drawings(name):
                rows[title].append(found := outcome(drawing, step))
                if step == 1 and drawing.extra.get("kind") in ("flow", "automata"):
                    rows[f"  {drawing.extra['kind']}"].append(found)
            for kind, outcomes in rows.items():
                right, named, doubted = np.array(outcomes).T
                print(
                    f"{kind:32}{len(right):5}{right.mean():8.1%}{named.mean():11.1%}"
                    f"{(~right & ~doubted).mean():8.1%}{doubted[right].mean():8.1%}"
                )


if __name__ == "__main__":
    main()
