"""`sketchsite export`: the matrix, the graph or a run, from an ink file, a graph file or a saved board."""

import re
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from recognition.graphs.algorithms.run import ALGORITHMS, run_algorithm
from recognition.graphs.algorithms.steps import AlgorithmError, Run
from recognition.graphs.algorithms.weights import edge_name, is_arrow, labels_of
from recognition.graphs.exports.exporter import ExportError
from recognition.graphs.exports.formats import FORMATS, export, export_pages, is_picture, remarks_on
from recognition.graphs.exports.matrix import ABSENT
from recognition.graphs.exports.pictures.drawing import Drawing
from recognition.graphs.items import Graph, Item, Unread
from recognition.ink.files import InkFileError
from recognition.management.commands._graph_file import ReadPage, read_file
from recognition.models import Sketch, StoredEvent, StoredItem
from recognition.pages.book import Book

BOARD_ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
INPUTS = {"source": "LABEL", "target": "LABEL", "word": "TEXT"}


class Command(BaseCommand):
    help = "Exports a drawn graph: its matrix, the graph itself, or a run of an algorithm step by step."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        origin = parser.add_mutually_exclusive_group(required=True)
        origin.add_argument("file", nargs="?", type=Path, metavar="FILE", help="an ink file, or a graph file")
        origin.add_argument("--board", metavar="ID", help="a saved board's id or address")
        parser.add_argument("--to", required=True, type=str.lower, choices=FORMATS)
        parser.add_argument("--absent", default="empty", choices=ABSENT, help="a weighted matrix's cell for no edge")
        parser.add_argument("--algorithm", type=str.lower, choices=ALGORITHMS, help="for the run-* formats")
        parser.add_argument("--source", metavar="LABEL", help="the node that the algorithm starts from")
        parser.add_argument("--target", metavar="LABEL", help="the end of the shortest path, or of the flow")
        parser.add_argument("--word", metavar="TEXT", help="what an automaton is to read; '' or ε is the empty word")
        parser.add_argument(
            "--drawing", type=int, metavar="N", help="which drawing, page or reading of the file, from 1"
        )
        parser.add_argument(
            "--as-drawn", action="store_true", help="for pdf, svg and png: the ink, not the clean graph"
        )
        parser.add_argument("--out", type=Path, metavar="PATH", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        _check_options(options)
        try:
            name, file = options["to"], options["file"]
            every_page = FORMATS[name].group == "Board"
            read = self._read(file, options["drawing"], every_page) if file else _saved(options["board"], every_page)
            pages = [Drawing.of(*page, as_drawn=options["as_drawn"]) for page in read]
            graph = pages[0].graph
            for page, (_, items) in zip(pages, read, strict=True):
                for doubt in _doubts(page.graph, [] if is_picture(name) else items):
                    self.stderr.write(f"Warning: {doubt}", style_func=self.style.WARNING)
            if is_picture(name):
                content = export_pages(pages, name, file.stem if file else "")
            else:
                content = export(graph, name, options["absent"], _run(graph, options))
            for remark in remarks_on(pages, name):
                self.stderr.write(f"Note: {remark}", style_func=self.style.WARNING)
        except (InkFileError, AlgorithmError, ExportError) as error:
            raise CommandError(str(error)) from None
        if options["out"] is None:
            sys.stdout.buffer.write(content)
            return
        try:
            options["out"].write_bytes(content)
        except OSError as error:
            raise CommandError(f"{options['out']}: {error.strerror}") from None

    def _read(self, file: Path, drawing: int | None, every_page: bool) -> list[ReadPage]:
        pages, notes = read_file(file, drawing, every_page)
        for note in notes:
            self.stderr.write(f"Note: {note}", style_func=self.style.WARNING)
        return pages


def _check_options(options: dict[str, Any]) -> None:
    file, out, algorithm = options["file"], options["out"], options["algorithm"]
    if (FORMATS[options["to"]].group == "Run") != bool(algorithm):
        names = ", ".join(name for name, format in FORMATS.items() if format.group == "Run")
        raise CommandError(f"--algorithm and the formats {names} go together.")
    for name, value in INPUTS.items():
        if options[name] is None and algorithm and name in ALGORITHMS[algorithm].needs:
            raise CommandError(f"{algorithm} needs --{name} {value}.")
        takers = [each.name for each in ALGORITHMS.values() if name in each.takes]
        if options[name] is not None and algorithm not in takers:
            raise CommandError(f"--{name} can only go with --algorithm {', '.join(takers)}.")
    if options["drawing"] is not None and (file is None or options["drawing"] < 1):
        raise CommandError("--drawing counts the drawings in FILE, from 1.")
    if options["as_drawn"] and not is_picture(options["to"]):
        raise CommandError(f"--as-drawn can only go with --to {', '.join(filter(is_picture, FORMATS))}.")
    if file and out and file.resolve() == out.resolve():
        raise CommandError(f"{out} is the file to read. Choose another --out.")
    if out is None and FORMATS[options["to"]].binary and sys.stdout.isatty():
        raise CommandError(f"{options['to']} is not text. Give --out PATH.")


def _saved(board: str, every_page: bool) -> list[ReadPage]:
    """The page that the address names, or every page of its board."""
    found = BOARD_ID.search(board)
    try:
        if found and Sketch.objects.filter(id=found[0]).exists():
            book = Book.of(page := UUID(found[0]))
            return [_stored(each) for each in (book.pages() if every_page else [book.opens_at(page)])]
    except DatabaseError as error:
        raise CommandError(f"Cannot read the boards ({error}). SKETCHSITE_DATA names the data folder.") from None
    raise CommandError(f"There is no board {board}. A board's id is the last part of its address.")


def _stored(page: UUID) -> ReadPage:
    return ReadPage(
        [row.decode() for row in StoredEvent.objects.history(page)], StoredItem.objects.interpretation(page)
    )


def _doubts(graph: Graph, items: list[Item]) -> list[str]:
    labels = labels_of(graph)
    doubts = [(f"The node {node.label} is doubtful.", node.hint) for node in graph.nodes if node.uncertain]
    doubts += [
        (f"The edge {edge_name(edge, labels, is_arrow(graph, edge))} is doubtful.", edge.hint)
        for edge in graph.edges
        if edge.uncertain
    ]
    doubts += [
        (f"The ink near ({item.x:.0f}, {item.y:.0f}) is unread and left out.", item.hint)
        for item in items
        if isinstance(item, Unread) and not item.note
    ]
    return [f"{doubt} {hint}" if hint else doubt for doubt, hint in doubts]


def _run(graph: Graph, options: dict[str, Any]) -> Run | None:
    if not options["algorithm"]:
        return None
    source, target = (options[end] and _node_id(graph, options[end]) for end in ("source", "target"))
    return run_algorithm(graph, options["algorithm"], source, target, options["word"])


def _node_id(graph: Graph, label: str) -> str:
    """Case matters only where two labels differ in nothing else."""
    exact = [node.id for node in graph.nodes if node.label == label]
    found = exact or [node.id for node in graph.nodes if node.label.casefold() == label.casefold()]
    if len(found) != 1:
        raise CommandError(f"No node is labelled {label}. The labels are: {', '.join(labels_of(graph).values())}.")
    return found[0]
