"""Draw the graph of a matrix."""

from msgspec.structs import replace

from recognition.graphs.algorithms.weights import labels_of
from recognition.graphs.exports.matrix import check_weights, shown_cells, shows_labels
from recognition.graphs.items import Graph
from recognition.graphs.labels import edge_label, written_label
from sketchsite.classroom.exercises.exercise import Drawing, Kind, Verdict
from sketchsite.classroom.exercises.terms import ExerciseError, described, listed


class DrawMatrix(Drawing, tag="matrix", frozen=True):
    def question(self, graph: Graph) -> str:
        check_weights(graph)
        return "Draw the graph of this matrix."

    def advice(self, graph: Graph) -> str:
        return "An edge leads from its row to its column."

    def matrix(self, graph: Graph) -> list[tuple[str, list[str]]]:
        shown, blank = shown_cells(graph), [] if shows_labels(graph) else ["0"]
        return [(a.label, [", ".join(shown.get((a.id, b.id), blank)) for b in graph.nodes]) for a in graph.nodes]

    def grade(self, graph: Graph, drawn: Graph) -> Verdict:
        """Only the matrix matters: two opposite arrows are as good as a line, and a label's case is free."""
        labels = [node.label for node in graph.nodes]
        folded = {label.casefold(): label for label in labels}
        names = {n.id: n.label if n.label in labels else folded.get(n.label.casefold(), n.label) for n in drawn.nodes}
        if sorted(names.values()) != sorted(labels):
            advice = "Tap a node to change its label."
            if len(names) != len(labels):
                advice = "Draw what is missing." if len(names) < len(labels) else "Erase what is extra."
            raise ExerciseError(
                f"The matrix has the nodes {listed(labels)}, and your drawing has {listed(names.values())}. {advice}"
            )
        wanted, given = _by_name(_as_read_in(drawn, graph), labels_of(graph)), _by_name(drawn, names)
        answer = ", ".join(described(drawn).values()) or "no edges"
        wrong = [(a, b) for a in labels for b in labels if wanted.get((a, b)) != given.get((a, b))]
        if not wrong:
            return Verdict(1, answer, "Your graph has exactly this matrix.")
        count = "One cell differs" if len(wrong) == 1 else f"{len(wrong)} cells differ"
        return Verdict(0, answer, f"{count}. Look at row {wrong[0][0]}, column {wrong[0][1]}.")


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


KIND = Kind.of(DrawMatrix, "Draw the graph of this matrix", "They see only its matrix.", rank=10)
