"""Each algorithm's work and output on random graphs of 200 nodes: `python -m tests.benchmarks.bench_algorithms`."""

import random
import sys
import time

import msgspec

from recognition.graphs.algorithms.run import ALGORITHMS, run_algorithm
from recognition.graphs.exports.formats import export
from tests.graphs import changed, make_graph

NODES = 200
EDGES = 1_000
BOUND_SECONDS = 1.0
WORD = "ab" * 50


def graph_for(name, lightest=1):
    rng, labels = random.Random(0), [str(number) for number in range(NODES)]
    pairs = [rng.sample(labels, 2) for _ in range(EDGES)]
    if name == "accepts":
        graph = make_graph([(*pair, rng.choice("ab")) for pair in pairs], labels, True, False)
        return changed(graph, **{"0": {"start_from": (0, 0)}})
    pairs = [sorted(pair) for pair in pairs] if name == "toposort" else pairs
    return make_graph([(*pair, rng.randint(lightest, 99)) for pair in pairs], labels, True)


def main():
    print(f"{NODES} nodes, {EDGES} arrows. Processor time to run and encode; sizes for the page and as run-json")
    slowest = 0.0
    for name, lightest in [*((name, 1) for name in ALGORITHMS), ("bellman-ford", -50)]:
        graph, start = graph_for(name, lightest), time.process_time()
        run = run_algorithm(graph, name, "n:0", "n:1", WORD)
        size, seconds = len(msgspec.json.encode(run)), time.process_time() - start
        slowest, exported = max(slowest, seconds), len(export(graph, "run-json", run=run))
        case = name if lightest > 0 else "  negative cycle"
        print(f"{case:17} {len(run.steps):5} steps {seconds:5.2f} s {size / 1e6:5.1f} MB {exported / 1e6:5.1f} MB")
    return "A run took longer than its bound." if slowest > BOUND_SECONDS else None


if __name__ == "__main__":
    sys.exit(main())
