"""A book's page for a manual: its tables, checks and params."""

from __future__ import annotations

import re
import textwrap
from typing import Any

from openassert.language.book import Book, Rule, Table
from openassert.language.graph import judged_nodes
from openassert.language.source import Text
from openassert.report.books import spelt
from openassert.report.markdown import code, table

_COMMENT = re.compile(r"\s# (.*)")


def book_page(book: Book) -> str:
    parts = [
        f"# {book.label}: {book.title}" if book.title else f"# {book.label}",
        f"Generated from the book by `oa books {book.label} --markdown`.",
        _filled(book.description),
        *_assertions(book),
        *_others(
            "Signals", "Signals rank records for review, and change no verdict.", book.signals
        ),
        *_others("Decision tables", "Each gives outputs for every record.", book.decisions),
        "## Tables",
        "Headers match whatever their case, spacing and punctuation. A file fits a table only if "
        "it has\nthe required columns.",
        *(part for each in book.tables.values() for part in _table(each)),
        *_params(book),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _filled(text: str) -> str:
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def _assertions(book: Book) -> list[str]:
    judged = judged_nodes(book.graph)
    rows = [
        (
            code(rule.name),
            rule.table,
            rule.severity,
            "judgment" if rule.node in judged else "rule",
            "not run" if rule.optional else "uncertain",
            rule.description or code(rule.written),
        )
        for rule in book.assertions
    ]
    headings = ("Assertion", "For", "Severity", "Rests on", "Without its input", "Holds when")
    return ["## Assertions", table([headings, *rows], "<<<<<<")] if rows else []


def _others(heading: str, meaning: str, rules: tuple[Rule, ...]) -> list[str]:
    rows = [(code(r.name), r.table, r.description or code(r.written)) for r in rules]
    return [f"## {heading}", meaning, table([("Name", "For", "Is"), *rows], "<<<")] if rows else []


def _table(each: Table) -> list[str]:
    keys = ", ".join(map(code, each.key))
    if each.schema is None:
        grouped = f"The records of {code(each.members or '')}, grouped{f' by {keys}' * bool(keys)}."
        return [f"### {each.name}", _filled(f"{grouped} {each.description}")]
    facts = [each.description, f"Key: {keys}." * bool(keys)]
    facts += [f"Also found under: {', '.join(each.schema.aka)}."] * bool(each.schema.aka)
    rows = [
        (
            code(column.name),
            f"{column.type}{', required' * column.required}{', masked' * column.sensitive}",
            column.description,
            ", ".join(column.aka),
        )
        for column in each.schema.columns
    ]
    columns = table([("Column", "Type", "Holds", "Also headed"), *rows], "<<<<")
    return [f"### {each.name}", _filled(" ".join(filter(None, facts))), columns]


def _params(book: Book) -> list[str]:
    written: Any = book.written.tree.get("params") or {}
    rows = [
        (code(name), "unset" if value is None else code(spelt(value)), _comment(written.key(name)))
        for name, value in book.params.items()
    ]
    about = "Change one with `--set NAME=VALUE`, in `oa.yaml`, or in a book that extends this one."
    listed = table([("Param", "Default", "Note"), *rows], "<<<")
    return ["## Params", about, listed] if rows else []


def _comment(key: Text) -> str:
    """Return the comments beside a param, and those on the lines just above it."""
    lines, at = key.span.source.text.split("\n"), key.span.line - 1
    first, last = at, at + 1
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    while last < len(lines) and lines[last][: key.span.column].isspace():
        last += 1
    return " ".join(found[1] for line in lines[first:last] if (found := _COMMENT.search(line)))
