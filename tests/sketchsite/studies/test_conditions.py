import csv
import io
from collections import Counter
from datetime import timedelta
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from sketchsite.studies.design.checks import problems
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.design.experiment import example_experiment
from sketchsite.studies.models import Participant
from sketchsite.studies.taking.enrolment import enrol, new_secret
from sketchsite.studies.taking.withdrawal import withdraw
from tests.client import circle
from tests.sketchsite.studies.people import Person, make_study

pytestmark = pytest.mark.django_db


def comparing(names, labels="xy", **settings):
    study = make_study(labels, **settings)
    for name in names:
        study.conditions.create(name=name)
    return study


def join(study):
    return enrol(study.consent(), new_secret())


def order_of(participant):
    return list(participant.stages.filter(kind="trials").values_list("condition__name", flat=True))


def planned(slug, participants):
    call_command("study", "plan", slug, "--participants", participants, stdout=(out := io.StringIO()))
    return list(csv.reader(out.getvalue().splitlines()))


def go_quiet(participant):
    Participant.objects.filter(id=participant.id).update(seen=timezone.now() - timedelta(hours=3))


def test_the_demo_experiments_participants_get_the_printed_plan(transactional_db):
    study = example_experiment(None)
    heading, *rows = planned("demo-experiment", 5)
    given = [[str(n), str(turn), name] for n in range(1, 6) for turn, name in enumerate(order_of(join(study)), 1)]
    assert (heading, rows, problems(study)) == (["participant", "position", "condition"], given, [])
    assert len({(position, name) for _, position, name in rows[:16]}) == 16


def test_an_odd_number_of_conditions_is_balanced_after_twice_as_many_participants():
    study = comparing("abc")
    neighbours = Counter(pair for _ in range(6) for pair in pairwise(order_of(join(study))))
    assert (len(neighbours), set(neighbours.values())) == (6, {2})


def test_a_study_without_conditions_has_no_plan(transactional_db):
    with pytest.raises(CommandError, match="no conditions"):
        planned(make_study().slug, 2)


def test_between_participants_each_gets_one_condition_in_turn_and_every_row_of_the_prompts_square():
    study = comparing("ab", assignment="between", order="latin")
    people = [join(study) for _ in range(4)]
    firsts = [(*order_of(each), each.trials.get(position=1).prompt.label) for each in people]
    assert firsts == [("a", "x"), ("b", "x"), ("a", "y"), ("b", "y")]


@pytest.mark.parametrize(
    "leave", [go_quiet, withdraw, lambda one: Participant.objects.filter(id=one.id).update(dropped=1)]
)
def test_a_drop_outs_place_is_filled_again_and_a_finishers_is_not(leave):
    study = comparing("abcd")
    first, second, _ = join(study), join(study), join(study)
    wanted = order_of(second)
    Participant.objects.filter(id=first.id).update(finished=timezone.now())
    go_quiet(first)
    leave(second)
    successor = join(study)
    assert (successor.place, order_of(successor), join(study).place) == (2, wanted, 4)


def test_a_drop_out_who_returns_is_evened_out():
    study = comparing("ab", assignment="between")
    person = Person(study.link())
    person.consent()
    go_quiet(person.row)
    join(study)
    person.step("next")
    assert [order_of(join(study)) for _ in range(3)] == [["b"], ["b"], ["a"]]


def test_neighbours_that_vary_go_together_with_the_conditions_settings_and_prompts():
    study = make_study("xyz", time_limit=9)
    study.conditions.create(name="a", time_limit=5, text="Hurry")
    study.conditions.create(name="b", all_prompts=False).prompts.set(study.prompts.filter(label="z"))
    add_block(study, "tlx", confirmed=True)
    add_block(study, "trials", varies=False, time_limit=7)
    stages = [
        (each.kind[0], str(each.condition), each.time_limit, each.trials.count()) for each in join(study).stages.all()
    ]
    assert stages == [("t", "a", 5, 3), ("q", "a", 5, 0), ("t", "b", None, 1), ("q", "b", None, 0), ("t", "None", 7, 3)]


def test_changing_the_design_changes_nothing_for_those_who_joined():
    study = comparing("ab")
    person = join(study)
    study.conditions.update(feedback=True)
    study.blocks.all().delete()
    assert [(stage.block_name(), stage.feedback) for stage in person.stages.all()] == [("Drawing", False)] * 2


@pytest.mark.parametrize(("gestures", "nodes"), [(True, 1), (False, 2)])
def test_a_scribble_deletes_only_with_gestures(tabs, gestures, nodes):
    study = make_study(["pair"], feedback=True, gestures=gestures)
    study.prompts.update(graph="A - B")
    scribble = [[50 + 100 * (index % 2), 155 + 7 * index] for index in range(14)]
    person = Person(study.link(), tabs).start().answer(circle(100, 200), circle(400, 200), scribble)
    assert person.row.trials.get().measures["read_as"].count(";") + 1 == nodes


def test_problems_name_what_is_missing():
    study = comparing("a", state="draft")
    study.conditions.update(all_prompts=False)
    add_block(study, "sus")
    add_block(study, "questionnaire")
    assert problems(study) == [
        "It has one condition: add another to compare it with.",
        "The wording of “Ease of use” is not confirmed.",
        "“Questions” has no questions.",
        "“Drawing” has no prompts in the condition “a”.",
    ]
