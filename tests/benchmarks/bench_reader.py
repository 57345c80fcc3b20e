"""The processor time of a stroke in `Board`, against that of another checkout in the same run.

git worktree add ../released 0630f07
python -m tests.benchmarks.bench_reader ../released
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from tests.shared import SHARED, drawings

ROUNDS = 3
TIMER = """
import json, sys, time
from recognition.graphs.board import read_graph
import numpy as np

def cost(pages):
    inks, start = [[np.array(stroke, float) for stroke in page] for page in pages], time.process_time()
    for ink in inks:
        read_graph(ink, gestures=True)
    return 1000 * (time.process_time() - start) / sum(map(len, inks))

sets = json.load(sys.stdin)
cost(sets["notes"][:1])
print(json.dumps({name: cost(pages) for name, pages in sets.items()}))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", type=Path)
    other = parser.parse_args().other
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    sets = {name: drawings(name)[::every] for name, every in (("notes", 3), ("classroom", 30), ("flowcharts", 40))}
    sets |= {f"{len(sample['truth']['nodes'])} nodes": [sample] for sample in drawings("large")}
    given = json.dumps({name: [sample["strokes"] for sample in samples] for name, samples in sets.items()})
    folders = [Path(__file__).parents[2], *([other] if other else [])]
    runs = [
        [
            json.loads(subprocess.check_output([sys.executable, "-c", TIMER], input=given, cwd=folder, text=True))
            for folder in folders
        ]
        for _ in range(ROUNDS if other else 1)
    ]
    for name in sets:
        ours, *theirs = (min(run[index][name] for run in runs) for index in range(len(folders)))
        print(f"{name}: {ours:.2f} ms a stroke", *(f"against {ms:.2f}: {ours / ms:.2f} times" for ms in theirs))


if __name__ == "__main__":
    main()
