"""The commands for people who write books."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from openassert.cli.console import complain, say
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


def test_books(named: _Books = None) -> None:
    """Run the tests that books hold."""
    from openassert.run.book_testing import run_book_tests

    def run(book: Book) -> bool:
        results = run_book_tests(book)
        failed = [result for result in results if result.failures]
        for result in failed:
            say([f"FAILED {result.name}", *(f"  {failure}" for failure in result.failures)])
        tally = f"{len(results) - len(failed)} of {len(results)} tests pass"
        say([f"{book.label}: {tally if results else 'has no tests'}"])
        return not failed

    _for_each(named, run)


def books(
    name: Annotated[str | None, typer.Argument(help="A book to show in full.")] = None,
) -> None:
    """List the shipped books and this folder's, or show what one reads and checks."""
    from openassert.language.compiler import compile_book
    from openassert.language.library import books_in, shipped_books
    from openassert.report.books import catalogue, manual

    if name:
        say(manual(compile_book(name)))
    else:
        say(catalogue([compile_book(label) for label in shipped_books()], books_in(Path())))


def schema() -> None:
    """Print the JSON Schema that lets an editor complete books."""
    from openassert.language.json_schema import book_schema

    say([json.dumps(book_schema(), indent=1)])
