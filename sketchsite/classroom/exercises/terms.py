"""Nodes, edges and sums, as exercises speak of them."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice

from recognition.graphs.algorithms.steps import Run, Step, states
from recognition.graphs.algorithms.weights import edge_names, exact_weights
from recognition.graphs.items import Graph

MAX_NAMED = 12


class ExerciseError(ValueError):
    """An exercise that cannot be set, or an answer that cannot be graded yet. The message is for the user."""


def node_called(graph: Graph, label: str) -> str:
    """Its id."""
    for node in graph.nodes:
        if node.label == label:
            return node.id
    raise ExerciseError(f"The graph has no node called “{label[:40]}”." if label else "Choose a node.")


def ends_shown(graph: Graph, *labels: str) -> list[Step]:
    """A step that lights up the nodes that a question names."""
    return [Step(0, "", nodes={node_called(graph, label): "current" for label in labels if label})]


def described(graph: Graph) -> dict[str, str]:
    """Each edge in words, in the order of the matrix, whichever way a line was drawn."""
    labels = {edge.id: graph.label_of(edge) for edge in graph.edges}
    return {id: f"{name} ({labels[id]})" if labels[id] else name for id, name in edge_names(graph).items()}


def listed(labels: Iterable[str]) -> str:
    labels = list(labels)
    return ", ".join(labels[:MAX_NAMED]) + (" and more" if len(labels) > MAX_NAMED else "")


def total_weight(graph: Graph, edges: Iterable[str]) -> Fraction:
    weights = exact_weights(graph)
    return sum((weights[edge] for edge in edges), Fraction())


def edges_in(step: Step, state: str) -> set[str]:
    return {edge for edge, shown in step.edges.items() if shown == state}


def stop_of(run: Run, line: int, step: int, after: int | None) -> int:
    """Where a run is stopped: at `step`, or if `after` is given, once it has come to a line so many times."""
    if after is None:
        return step
    stops = [0, *(index for index, each in enumerate(run.steps) if each.line == line)]
    return stops[after] if after < len(stops) else len(run.steps)


def next_at(run: Run, step: int, line: int, ending: str) -> int:
    """The index of the step after `step` at which the run next comes to a line of its pseudocode."""
    index = next((index for index, each in enumerate(run.steps) if index > step >= 0 and each.line == line), None)
    if index is None:
        raise ExerciseError(f"From this step on, the run {ending}. Go back to an earlier step.")
    return index


def state_before(run: Run, index: int) -> Step:
    return next(islice(states(run), index - 1, None))
