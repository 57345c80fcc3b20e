"""The exercises: what each asks about a graph, and whether an answer is right. Any right answer counts."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from recognition.graphs.algorithms import dijkstra, kruskal
from recognition.graphs.algorithms.run import run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Run, Step, states
from recognition.graphs.algorithms.weights import arcs, edge_names, exact_weights, format_number, labels_of
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.matrix import check_weights, shown_cells
from recognition.graphs.items import Edge, Graph, Item, Node, Unread
from recognition.graphs.labels import edge_label, written_label

MAX_NAMED = 12


class ExerciseError(ValueError):
    """An exercise that cannot be set, or an answer that cannot be graded yet. The message is for the user."""


class Verdict(NamedTuple):
    """`answer` is what the student gave, in words. `feedback` says what is wrong without giving the answer away."""

    correct: bool
    answer: str
    feedback: str


class Exercise(Struct, tag_field="kind", frozen=True):
    """Nodes go by their labels, which a copy of the graph keeps."""

    def question(self, graph: Graph) -> str:
        """Raises ExerciseError, AlgorithmError or ExportError if it cannot be asked about this graph."""
        raise NotImplementedError


class DrawMatrix(Exercise, tag="matrix", frozen=True):
    def question(self, graph: Graph) -> str:
        check_weights(graph)
        return "Draw the graph of this matrix."

    def grade(self, graph: Graph, drawn: Graph) -> Verdict:
        """Only the matrix matters: two opposite arrows are as good as a line, and a label's case is free."""
        if not drawn.nodes:
            raise ExerciseError("Draw the graph on the board first.")
        labels = [node.label for node in graph.nodes]
        folded = {label.casefold(): label for label in labels}
        names = {n.id: n.label if n.label in labels else folded.get(n.label.casefold(), n.label) for n in drawn.nodes}
        if sorted(names.values()) != sorted(labels):
            advice = "Tap a node to change its label."
            if len(names) != len(labels):
                advice = "Draw what is missing." if len(names) < len(labels) else "Erase what is extra."
            raise ExerciseError(
                f"The matrix has the nodes {_listed(labels)}, and your drawing has {_listed(names.values())}. {advice}"
            )
        wanted, given = _by_name(_as_read_in(drawn, graph), labels_of(graph)), _by_name(drawn, names)
        answer = ", ".join(_described(drawn).values()) or "no edges"
        wrong = [(a, b) for a in labels for b in labels if wanted.get((a, b)) != given.get((a, b))]
        if not wrong:
            return Verdict(True, answer, "Your graph has exactly this matrix.")
        count = "One cell differs" if len(wrong) == 1 else f"{len(wrong)} cells differ"
        return Verdict(False, answer, f"{count}. Look at row {wrong[0][0]}, column {wrong[0][1]}.")


class Marking(Exercise, frozen=True):
    """An exercise that is answered by marking edges or nodes of the graph."""

    def options(self, graph: Graph) -> dict[str, str]:
        """The ids of what may be marked, with their names."""
        return _described(graph)

    def steps(self, graph: Graph) -> list[Step]:
        """What is shown on the graph, as the start of a run."""
        return [Step(0, "")]

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        raise NotImplementedError

    def grade(self, graph: Graph, marks: Iterable[str]) -> Verdict:
        marked = set(marks)
        chosen = {id: name for id, name in self.options(graph).items() if id in marked}
        if not chosen:
            raise ExerciseError("Mark your answer on the graph first.")
        correct, feedback = self.judge(graph, set(chosen))
        return Verdict(correct, ", ".join(chosen.values()), feedback)


class ShortestPath(Marking, tag="path", frozen=True):
    source: str
    target: str

    def question(self, graph: Graph) -> str:
        if self.source == self.target:
            raise ExerciseError("Choose two different nodes.")
        self._shortest(graph)
        return f"Mark a shortest path from {self.source} to {self.target}."

    def steps(self, graph: Graph) -> list[Step]:
        return [Step(0, "", nodes={_node(graph, self.source): "current", _node(graph, self.target): "current"})]

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        at, target, left = _node(graph, self.source), _node(graph, self.target), set(marks)
        ways = [(start, end, edge.id) for start, end, edge in arcs(graph) if edge.id in marks]
        while at != target and len(onward := [way for way in ways if way[0] == at and way[2] in left]) == 1:
            _, at, edge = onward[0]
            left.remove(edge)
        if at != target or left:
            arrows = ", along the arrows" if graph.directed else ""
            return False, f"The marked edges are not one path from {self.source} to {self.target}{arrows}."
        length = _total(graph, marks)
        if length > self._shortest(graph):
            return False, f"Your path has length {format_number(length)}, and there is a shorter one."
        return True, f"No path is shorter than {format_number(length)}."

    def _shortest(self, graph: Graph) -> Fraction:
        target = _node(graph, self.target)
        route = run_algorithm(graph, "dijkstra", _node(graph, self.source), target).steps[-1]
        if route.nodes.get(target) != "path":
            raise ExerciseError(f"No path leads from {self.source} to {self.target}.")
        return _total(graph, _in_state(route, "path"))


class SpanningTree(Marking, tag="tree", frozen=True):
    def question(self, graph: Graph) -> str:
        best = self._best(graph)
        if not best:
            raise ExerciseError("The graph needs an edge between two nodes.")
        shape = "tree" if len(best) == len(graph.nodes) - 1 else "forest"
        return f"Mark a minimum spanning {shape}." + (" Ignore the directions." if graph.directed else "")

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        best, total = self._best(graph), _total(graph, marks)
        marked = replace(graph, edges=tuple(edge for edge in graph.edges if edge.id in marks))
        if len(self._best(marked)) < len(marks):
            return False, "The marked edges contain a cycle."
        if len(marks) < len(best):
            return False, "The marked edges leave some nodes unconnected."
        if total > _total(graph, best):
            return False, f"Your edges weigh {format_number(total)} in all, and a lighter choice exists."
        return True, f"No choice is lighter than {format_number(total)}."

    def _best(self, graph: Graph) -> set[str]:
        return {edge for step in run_algorithm(graph, "kruskal").steps for edge in _in_state(step, "settled")}


class NextNode(Marking, tag="next-node", frozen=True):
    """Dijkstra's algorithm is stopped at `step`."""

    source: str
    step: int

    def question(self, graph: Graph) -> str:
        self._nearest(graph)
        return f"Dijkstra's algorithm started at {self.source}, and has come this far. Which node does it settle next?"

    def options(self, graph: Graph) -> dict[str, str]:
        return labels_of(graph)

    def steps(self, graph: Graph) -> list[Step]:
        return [replace(step, queue=None) for step in self._run(graph).steps[: self.step + 1]]

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        if len(marks) == 1 and marks <= self._nearest(graph):
            return True, "No unsettled node is nearer."
        if len(marks) > 1:
            return False, "Mark one node."
        (node,) = marks
        state, name = _before_next(self._run(graph), self.step, dijkstra.SETTLE, ""), labels_of(graph)[node]
        if node in (state.queue or []):
            return False, f"Finish the current node's edges: another unsettled node is then nearer than {name}."
        if state.distances[node].distance is None:
            return False, f"No settled node has an edge to {name}, so it has no distance yet."
        return False, f"{name} is settled already."

    def _run(self, graph: Graph) -> Run:
        return run_algorithm(graph, "dijkstra", _node(graph, self.source))

    def _nearest(self, graph: Graph) -> set[str]:
        state = _before_next(self._run(graph), self.step, dijkstra.SETTLE, "settles no more nodes")
        queue = state.queue or []
        return {node for node in queue if state.distances[node].distance == state.distances[queue[0]].distance}


class NextEdge(Marking, tag="next-edge", frozen=True):
    """Kruskal's algorithm is stopped at `step`."""

    step: int

    def question(self, graph: Graph) -> str:
        self._lightest(graph)
        return "Kruskal's algorithm has come this far. Which edge does it take next?"

    def steps(self, graph: Graph) -> list[Step]:
        """Stops short of an edge that is being looked at, which would give the answer away."""
        steps = run_algorithm(graph, "kruskal").steps[: self.step + 1]
        return steps[:-1] if steps[-1].line == kruskal.LOOK else steps

    def judge(self, graph: Graph, marks: set[str]) -> tuple[bool, str]:
        if len(marks) == 1 and marks <= self._lightest(graph):
            return True, "No lighter edge joins two components."
        if len(marks) > 1:
            return False, "Mark one edge."
        (edge,) = (edge for edge in graph.edges if edge.id in marks)
        state = _before_next(run_algorithm(graph, "kruskal"), self.step, kruskal.TAKE, "")
        if edge.id in _in_state(state, "settled"):
            return False, "That edge has been taken already."
        if state.components[edge.source] == state.components[edge.target]:
            return False, "That edge would close a cycle: its ends are in one component."
        return False, "That edge joins two components, but so does a lighter one."

    def _lightest(self, graph: Graph) -> set[str]:
        run = run_algorithm(graph, "kruskal")
        component, weights = (
            _before_next(run, self.step, kruskal.TAKE, "takes no more edges").components,
            exact_weights(graph),
        )
        joining = [edge.id for edge in graph.edges if component[edge.source] != component[edge.target]]
        least = min(weights[id] for id in joining)
        return {id for id in joining if weights[id] == least}


AnyExercise = DrawMatrix | ShortestPath | SpanningTree | NextNode | NextEdge
UNANSWERABLE = (ExerciseError, AlgorithmError, ExportError)


def doubts(items: list[Item], needs_weights: bool = True) -> list[str]:
    """The ids of what must be confirmed or corrected before a drawing is graded or handed out."""
    weighted = Graph.from_items(items).weighted

    def is_doubtful(item: Item) -> bool:
        if isinstance(item, Edge) and weighted and item.weight is None and not item.text:
            return needs_weights or bool(item.hint)
        return not item.note if isinstance(item, Unread) else isinstance(item, Node | Edge) and item.uncertain

    return [item.id for item in items if is_doubtful(item)]


def _node(graph: Graph, label: str) -> str:
    for node in graph.nodes:
        if node.label == label:
            return node.id
    raise ExerciseError(f"The graph has no node called “{label[:40]}”.")


def _before_next(run: Run, step: int, line: int, ending: str) -> Step:
    """The whole state just before the run next comes to a line of its pseudocode."""
    index = next((index for index, each in enumerate(run.steps) if index > step >= 0 and each.line == line), None)
    if index is None:
        raise ExerciseError(f"From this step on, the run {ending}. Go back to an earlier step.")
    return next(islice(states(run), index - 1, None))


def _in_state(step: Step, state: str) -> set[str]:
    return {edge for edge, shown in step.edges.items() if shown == state}


def _total(graph: Graph, edges: Iterable[str]) -> Fraction:
    weights = exact_weights(graph)
    return sum((weights[edge] for edge in edges), Fraction())


def _as_read_in(drawn: Graph, graph: Graph) -> Graph:
    """The matrix shows no start state, and in a drawing without one, an automaton's `0,1` is read as a number."""
    if drawn.automaton or not graph.automaton:
        return graph
    texts = [written_label(*edge_label(edge.text or "", automaton=False)) for edge in graph.edges]
    return replace(
        graph, edges=tuple(replace(e, text=text or None) for e, text in zip(graph.edges, texts, strict=True))
    )


def _by_name(graph: Graph, names: dict[str, str]) -> dict[tuple[str, str], list[str]]:
    """What each cell lists, in any order: one edge labelled `a,b` fills it as two edges `b` and `a` do."""
    return {
        (names[start], names[end]): sorted(",".join(cell).split(","))
        for (start, end), cell in shown_cells(graph).items()
    }


def _described(graph: Graph) -> dict[str, str]:
    """Each edge in words, in the order of the matrix, whichever way a line was drawn."""
    labels = {edge.id: graph.label_of(edge) for edge in graph.edges}
    return {id: f"{name} ({labels[id]})" if labels[id] else name for id, name in edge_names(graph).items()}


def _listed(labels: Iterable[str]) -> str:
    labels = list(labels)
    return ", ".join(labels[:MAX_NAMED]) + (" and more" if len(labels) > MAX_NAMED else "")
