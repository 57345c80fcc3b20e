"""What Kruskal's and Prim's algorithms share."""

from recognition.graphs.algorithms.steps import Result
from recognition.graphs.algorithms.trace import Trace


def end_with_forest(trace: Trace, line: int, trees: int, total: int) -> Result:
    """The last step, for a minimum spanning forest of so many trees."""
    text = "The minimum spanning tree is complete"
    if trees > 1:
        text = f"The graph is not connected, so the result is a minimum spanning forest of {trees} trees"
    trace.mark("settled", *trace.labels)
    trace.step(line, f"{text}, with total weight {trace.text(total)}.", total=trace.number(total))
    return {"total": trace.number(total)}
