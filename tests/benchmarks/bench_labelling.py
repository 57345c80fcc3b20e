"""Labelling's exports and pages on a study of simulated ink, all labelled twice, and on one ten times its size."""

import argparse
import statistics
import sys
import tempfile
import time
import tracemalloc
from itertools import islice

from django.urls import reverse

from tests.benchmarks.bench_export import samples
from tests.benchmarks.review_site import set_up

GROWTH = 10
MOST_GROWTH = 1.2
EXTRA = {
    "groups": [{"label": "part", "strokes": [0, 1]}],
    "truth": {"nodes": [{"id": 0, "label": "A", "at": [0, 0], "reach": 9}], "edges": []},
}


def filled(slug, size, people):
    from sketchsite.review.models import BlindLabel, BlindRound
    from sketchsite.studies.exchange.importing import import_samples
    from sketchsite.studies.models import Study

    study = Study.objects.create(slug=slug, title=slug)
    ink = list(islice(samples(), size))
    for sample in ink:
        sample.extra = dict(EXTRA)
    import_samples(study, ink)
    BlindRound.objects.create(study=study)
    BlindLabel.objects.bulk_create(
        BlindLabel(study=study, drawing_id=id, labeller=person, label=label if (id + person.id) % 9 else "other")
        for id, label in study.drawings.values_list("id", "label")
        for person in people
    )
    return study


def exports(study):
    from sketchsite.review.agreement.overview import label_rows
    from sketchsite.studies.exchange.exporting import Export

    return {
        "corrected graphs, with a split": Export(study, "graphs", split="80/20", licence="CC0-1.0").archive,
        "blind labels": lambda: label_rows(study),
    }


def peak(export):
    """Megabytes that Python allocates at once."""
    tracemalloc.start()
    sum(map(len, export()))
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most / 2**20


def pages(study):
    first = study.drawings.earliest("id").id
    names = ("agreement", "blind_next", "disagreements_next", "diagrams")
    return {name: reverse(f"admin:review_{name}", args=[study.id]) for name in names} | {
        "groups": reverse("admin:review_groups", args=[study.id, first])
    }


def milliseconds(client, address):
    def once():
        start = time.process_time()
        assert client.get(address).status_code == 200
        return 1000 * (time.process_time() - start)

    return statistics.median(once() for _ in range(3))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_500, help="of the smaller study")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        set_up(folder)
        from django.contrib.auth.models import User
        from django.test import Client

        admin, *people = (User.objects.create_superuser(name) for name in ("admin", "first", "second"))
        small, large = (filled(f"s{n}", n, people) for n in (options.size, GROWTH * options.size))
        print(f"At {options.size:,} and {GROWTH * options.size:,} sketches")
        ratios = []
        for (name, few), many in zip(exports(small).items(), exports(large).values(), strict=True):
            peak(few)  # loads what is loaded once
            low, high = peak(few), peak(many)
            ratios.append(high / low)
            print(f"Export of {name}: {low:.1f} and {high:.1f} MB, {high / low:.2f} times", flush=True)
        (client := Client(SERVER_NAME="localhost")).force_login(admin)
        for (name, few), many in zip(pages(small).items(), pages(large).values(), strict=True):
            low, high = milliseconds(client, few), milliseconds(client, many)
            print(f"Page {name}: {low:.0f} and {high:.0f} ms of processor, {high / low:.1f} times")
        print(f"First page, with both studies: {milliseconds(client, '/admin/'):.0f} ms")
    return "Memory grew past its bound." if max(ratios) > MOST_GROWTH else None


if __name__ == "__main__":
    sys.exit(main())
