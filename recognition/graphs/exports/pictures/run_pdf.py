"""A run as PDF, with a picture for each step."""

from functools import partial

from recognition.graphs.algorithms.steps import Run
from recognition.graphs.exports.exporter import Exporter, ExportError
from recognition.graphs.exports.pictures.pdf import A4
from recognition.graphs.exports.pictures.steps import pictured
from recognition.graphs.items import Graph

MAX_STEPS = 500
MAX_PARTS = 30_000
"""Steps times nodes and edges."""


def to_pdf(graph: Graph, run: Run) -> bytes:
    from recognition.graphs.exports.pictures._painter import Sheet, pdf_of
    from recognition.graphs.exports.pictures._run_sheet import paint_step

    most = min(MAX_STEPS, MAX_PARTS // (len(graph.nodes) + len(graph.edges)))
    if len(run.steps) > most:
        raise ExportError(
            f"This run has {len(run.steps):,} steps, and a PDF of this graph holds at most {most:,}. "
            "Select a part of the graph, or export the replay page."
        )
    steps = enumerate(pictured(graph, run))
    return pdf_of((Sheet(*A4, partial(paint_step, run, index, *shown)) for index, shown in steps), run.title)


RUN_PDF = Exporter(
    "run-pdf", "Steps as PDF", "Run", "pdf", "application/pdf", to_pdf, binary=True, one_font=True, rank=12
)
