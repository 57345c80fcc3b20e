"""Flips 5% of the labels of omniglot491-train, and counts how many of those the review queue puts in its first 10%."""

import argparse
import random
import sys
import tempfile

from tests.benchmarks.review_site import imported, omniglot, run_job, set_up
from tests.shared import SHARED

FLIPPED, HEAD, BOUND = 0.05, 0.10, 0.90


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = parser.parse_args().seeds
    if not SHARED.is_dir():
        return print("Skipped: ../shared is absent.")
    with tempfile.TemporaryDirectory() as folder:
        set_up(folder)
        study = imported(omniglot("train"))
        truth = dict(study.drawings.order_by("id").values_list("id", "prompted_label"))
        shares = [found(study, truth, seed) for seed in range(seeds)]
    if min(shares) < BOUND:
        sys.exit(f"Under the bound of {BOUND:.0%}.")


def found(study, truth, seed):
    from sketchsite.review.verdicts.suspects import Suspects

    chance, labels = random.Random(seed), sorted(set(truth.values()))
    flipped = chance.sample(list(truth), round(FLIPPED * len(truth)))
    for id in flipped:
        wrong = chance.choice([label for label in labels if label != truth[id]])
        study.drawings.filter(id=id).update(prompted_label=wrong)
    run_job(study, "rank")
    head = Suspects(None, study).waiting().values_list("id", flat=True)[: int(HEAD * len(truth))]
    count = len(set(flipped) & set(head))
    print(f"Seed {seed}: {count} of {len(flipped)} flipped labels ({count / len(flipped):.1%})", end=" ")
    print(f"are in the first {len(head)} of {len(truth):,} sketches.")
    for id in flipped:
        study.drawings.filter(id=id).update(prompted_label=truth[id])
    return count / len(flipped)


if __name__ == "__main__":
    main()
