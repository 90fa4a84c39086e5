"""The commands for people who write books."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from openassert.cli.console import complain, progress, say
from openassert.errors import OpenassertError, UsageError

if TYPE_CHECKING:
    from openassert.language.book import Book

_Books = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[BOOK]...",
        help="Paths, folders or names. By default this folder's books, else the shipped ones.",
    ),
]


def _references(named: list[str] | None) -> list[str]:
    from openassert.cli.settings import read_settings
    from openassert.language.library import books_in, locate, shipped_books

    if not named:
        kept, own = read_settings().book, [str(path) for path in books_in(Path())]
        return list(dict.fromkeys([*own, *([str(kept)] if kept else [])])) or list(shipped_books())
    found = []
    for name in named:
        is_folder = Path(name).is_dir() and not locate(name)
        within = [str(path) for path in books_in(Path(name))] if is_folder else [name]
        if not within:
            raise UsageError(f"{name} holds no book.")
        found += within
    return found


def _for_each(named: list[str] | None, work: Callable[[Book], bool]) -> None:
    """Work through every book, so that one that does not compile hides no other."""
    from openassert.language.compiler import compile_book

    status = 0
    for reference in _references(named):
        try:
            status = max(status, 0 if work(compile_book(reference)) else 1)
        except OpenassertError as error:
            complain(str(error))
            status = 2
    raise typer.Exit(status)


def compile_books(named: _Books = None) -> None:
    """Check books, and summarise their graphs."""
    from openassert.report.books import graph_summary

    def show(book: Book) -> bool:
        say(graph_summary(book))
        return True

    _for_each(named, show)


def test_books(
    named: _Books = None,
    coverage: Annotated[
        bool,
        typer.Option(
            "--coverage", help="List assertions that no test makes true, false and uncertain."
        ),
    ] = False,
    mutate: Annotated[
        bool, typer.Option("--mutate", help="List small changes to the book that no test notices.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --mutate: change just this rule or let."),
    ] = None,
) -> None:
    """Run the tests that books hold."""
    from openassert.report import book_tests
    from openassert.run import book_strength
    from openassert.run.book_testing import run_book_tests

    if only and not mutate:
        raise UsageError("--only chooses what --mutate changes, so it needs --mutate.")

    def run(book: Book) -> bool:
        results = run_book_tests(book)
        say(book_tests.results_of(book, results))
        if any(result.failures for result in results):
            return False
        if coverage:
            say(book_tests.coverage_of(book, book_strength.coverage(book, results)))
        if mutate:
            with progress() as reporter:
                found = book_strength.mutate(book, only or (), reporter)
            say(book_tests.mutation_of(book, found))
        return True

    _for_each(named, run)


def books(
    name: Annotated[str | None, typer.Argument(help="A book to show in full.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Show it as a page.")] = False,
) -> None:
    """List the shipped books and this folder's, or show what one reads and checks."""
    from openassert.language.compiler import compile_book
    from openassert.language.library import books_in
    from openassert.language.outlines import shipped_outlines
    from openassert.report.book_page import book_page
    from openassert.report.books import catalogue, manual

    if markdown and not name:
        raise UsageError("--markdown shows one book, so name it.")
    if name:
        book = compile_book(name)
        say([book_page(book).rstrip()] if markdown else manual(book))
    else:
        say(catalogue(shipped_outlines(), books_in(Path())))


def schema() -> None:
    """Print the JSON Schema that lets an editor complete books."""
    from openassert.language.json_schema import book_schema

    say([json.dumps(book_schema(), indent=1)])
