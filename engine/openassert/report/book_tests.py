"""What `oa test` found, for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from openassert.language.book import Book
from openassert.report.layout import aligned, clipped, counted
from openassert.run.book_strength import Coverage, Mutation
from openassert.run.book_testing import TestResult

_LONGEST_CHANGE = 110


def results_of(book: Book, results: Sequence[TestResult]) -> list[str]:
    failed, lines = [result for result in results if result.failures], []
    for result in failed:
        lines += [f"FAILED {result.name}", *(f"  {failure}" for failure in result.failures)]
    tally = f"{len(results) - len(failed)} of {len(results)} tests pass"
    return [*lines, f"{book.label}: {tally if results else 'has no tests'}"]


def coverage_of(book: Book, found: Sequence[Coverage]) -> list[str]:
    rows = [
        (
            each.assertion,
            f"never {', '.join(each.missing)}",
            "(rests on a judgment, and tests run without a model)" * each.is_judged,
        )
        for each in found
        if each.missing
    ]
    tally = f"{len(found) - len(rows)} of {counted(len(found), 'assertion')}"
    return [f"{book.label}: tests make {tally} true, false and uncertain", *aligned(rows, "<<<")]


def mutation_of(book: Book, found: Mutation) -> list[str]:
    tally = f"{found.tried - len(found.unnoticed)} of {counted(found.tried, 'change')}"
    missed = (
        f"  {mutant.span}: {mutant.name}: {clipped(mutant.change, _LONGEST_CHANGE)}"
        for mutant in found.unnoticed
    )
    return [f"{book.label}: tests notice {tally}{'; not these:' * bool(found.unnoticed)}", *missed]
