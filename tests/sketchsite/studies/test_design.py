from collections import Counter
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from sketchsite.studies.design.ordering import latin_row
from sketchsite.studies.models import Trial
from sketchsite.studies.taking.enrolment import Entrant, enrol, new_secret
from tests.sketchsite.studies.people import make_study

pytestmark = pytest.mark.django_db


def join(study, **options):
    return enrol(study.consent(), new_secret(), Entrant(**options))


def labels(participant, **rule):
    return "".join(participant.trials.filter(**rule).order_by("position").values_list("prompt__label", flat=True))


def test_a_fixed_order_repeats_in_rounds_after_the_practice():
    participant = join(make_study("abc", repetitions=2, practice_trials=1))
    assert (labels(participant, practice=True), labels(participant)) == ("a", "aabcabc")


def test_a_shuffled_order_differs_between_people_and_has_every_prompt_in_each_round():
    study = make_study("abcdefghijklmnopqrst", order="shuffled", repetitions=2)
    first, second = labels(join(study)), labels(join(study))
    assert first != second
    assert sorted(first[:20]) == sorted(first[20:]) == list("abcdefghijklmnopqrst")


@pytest.mark.parametrize("size", [2, 3, 4, 5, 8, 9])
def test_a_latin_square_balances_places_and_neighbours(size):
    rows = [latin_row(size, number) for number in range(size * (1 + size % 2))]
    places = Counter(pair for row in rows for pair in enumerate(row))
    neighbours = Counter(pair for row in rows for pair in pairwise(row))
    assert (len(places), len(set(places.values()))) == (size * size, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (size * (size - 1), 1)


def test_participants_take_the_squares_rows_in_turn_and_a_preview_takes_none():
    study = make_study("abcd", order="latin")
    join(study, preview=True)
    assert [labels(join(study)) for _ in range(3)] == ["abdc", "bcad", "cdba"]


def test_a_quota_keeps_491_classes_within_one_of_each_other():
    study = make_study([f"class {n}" for n in range(491)], quota=60)
    for _ in range(20):
        assert join(study).trials.count() == 60
    covered = Counter(Trial.objects.values_list("prompt", flat=True))
    assert (len(covered), set(covered.values())) == (491, {2, 3})


def test_a_quota_levels_classes_that_have_different_numbers_of_prompts():
    study = make_study("aaaab", quota=2)
    assert [labels(join(study)) for _ in range(4)] == ["ab"] * 4
    assert Trial.objects.values("prompt").distinct().count() == 5


def test_abandoned_and_skipped_prompts_are_offered_again():
    study = make_study("abcdef", quota=2)
    done, skipped, gone = join(study), join(study), join(study)
    done.trials.update(state="done")
    skipped.trials.update(state="skipped")
    study.participants.filter(id=gone.id).update(seen=timezone.now() - timedelta(hours=3))
    assert set(labels(join(study)) + labels(join(study))) == set(labels(skipped) + labels(gone))


def test_a_prompt_that_is_not_in_use_is_given_to_nobody():
    study = make_study("abc")
    study.prompts.filter(label="b").update(in_use=False)
    assert labels(join(study)) == "ac"
