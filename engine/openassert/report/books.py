"""Compiled books, for a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from openassert.language.book import Book, NodeId
from openassert.language.diagnostics import listing
from openassert.language.outlines import Outline
from openassert.report.layout import aligned, clipped, counted, width, wrapped

_REACH = {"row": "need one row", "keys": "the rows that share keys", "table": "a whole table"}


def _title(book: Book) -> str:
    return f"{book.label}: {book.title}" if book.title else book.label


def graph_summary(book: Book) -> list[str]:
    sections = {
        "table": book.tables,
        "param": book.params,
        "assertion": book.assertions,
        "signal": book.signals,
        "decision table": book.decisions,
        "test": book.tests,
    }
    depths: dict[NodeId, int] = {}
    for node in book.graph.values():
        depths[node.id] = 1 + max((depths[read] for read in node.reads), default=-1)
    reach = Counter[str](node.reach.kind for node in book.graph.values())
    spread = ", ".join(f"{reach[kind]} {words}" for kind, words in _REACH.items())
    lines = [
        f"{_title(book)} compiles",
        "  " + ", ".join(counted(len(items), noun) for noun, items in sections.items() if items),
        f"  {counted(len(book.graph), 'node')}, {max(depths.values())} deep: {spread}",
    ]
    if pairing := [node.id.name for node in book.graph.values() if node.reach.forms_pairs]:
        lines += wrapped(f"Forms pairs of rows: {listing(pairing)}", 2)
    if unset := [name for name, value in book.params.items() if value is None]:
        lines += wrapped(f"Unset params: {listing(unset)}", 2)
    return lines


def catalogue(shipped: Sequence[Outline], own: list[Path]) -> list[str]:
    rows = [(book.reference, book.title) for book in shipped]
    rows += [(str(path), "in this folder") for path in own]
    return [*aligned(rows, "<<", 0), "", "`oa books NAME` shows what a book reads and checks."]


def manual(book: Book) -> list[str]:
    lines = [_title(book), *wrapped(book.description, 0, 0)]
    for schema in book.schemas:
        lines += ["", f"Table {schema.name}"]
        for column in schema.columns:
            facts = f"{column.name} ({column.type}{', required' * column.required})"
            aka = f" Also headed: {listing(column.aka, 6)}" if column.aka else ""
            lines += wrapped(f"{facts}. {column.description}{aka}", 2)
    if book.params:
        rows = [(n, clipped(spelt(value), width() - 40)) for n, value in book.params.items()]
        lines += ["", "Params, which --set changes", *aligned(rows, "<<")]
    sections = {"Assertions": book.assertions, "Signals": book.signals, "Decisions": book.decisions}
    for heading, rules in sections.items():
        lines += ["", heading] if rules else []
        for rule in rules:
            lines += wrapped(f"{rule.name}: {rule.description or rule.written}", 2)
    return lines


def spelt(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(spelt, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {spelt(item)}" for key, item in value.items()) + "}"
    return "(unset)" if value is None else str(value)
