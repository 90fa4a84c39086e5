"""Checks the tests that a book holds."""

from __future__ import annotations

from typing import Any

from openassert.language import document
from openassert.language.book import BookTest, Expectation
from openassert.language.declarations import Declarations
from openassert.language.reasons import Reason
from openassert.language.source import Entries, Items, Text, Tree
from openassert.language.validation import Faults

_VERDICTS = ("true", "false", "uncertain", *(f"uncertain ({reason.word})" for reason in Reason))
_OUTCOMES = ("not_applicable", "not_run", *_VERDICTS)


def plain(tree: Tree) -> Any:
    """Return a YAML value as ordinary Python, with None where it is empty."""
    if isinstance(tree, Items):
        return [plain(item) for item in tree]
    if isinstance(tree, Entries):
        return {str(key): plain(value) for key, value in tree.items()}
    return str(tree).strip() or None


def check_test(
    name: Text, test: document.Test, book: document.Document, declared: Declarations, faults: Faults
) -> BookTest:
    for param in test.params:
        if param not in declared.params:
            faults.unknown("unknown-param", param.span, param, declared.params)
    for table, rows in test.rows.items():
        if table not in book.tables:
            faults.unknown("unknown-table", table.span, table, book.tables)
            continue
        columns = book.tables[table].columns
        for column in (column for row in rows for column in row if column not in columns):
            faults.unknown("unknown-field", column.span, column, columns, owner=table)
    if not any((*test.expect.values(), *test.verdicts.values())):
        faults.add("empty-test", name.span)
    outputs = [output for decision in book.decisions.values() for output in decision.rows[0].then]
    subjects: list[str] = [*book.assertions, *book.signals, *outputs]
    subjects += [f"{table}.{let}" for table, each in declared.relations.items() for let in each.let]
    expectations = []
    for of_verdicts, section in ((False, test.expect), (True, test.verdicts)):
        for subject, outcomes in section.items():
            if of_verdicts and subject not in declared.with_verdicts:
                faults.unknown("unknown-table", subject.span, subject, declared.with_verdicts)
            elif not of_verdicts and subject not in subjects:
                faults.unknown("unknown-expectation", subject.span, subject, subjects)
            elif of_verdicts or subject in book.assertions or subject in book.signals:
                choices = _OUTCOMES if subject in book.assertions and not of_verdicts else _VERDICTS
                for outcome in (outcome for outcome in outcomes if outcome not in choices):
                    faults.unknown("bad-expectation", outcome.span, outcome, choices)
            written = tuple(map(str, outcomes))
            expectations.append(Expectation(str(subject), of_verdicts, written, str(subject.span)))
    return BookTest(
        str(name),
        {str(param): plain(value) for param, value in test.params.items()},
        {
            str(table): [{str(key): plain(cell) for key, cell in row.items()} for row in rows]
            for table, rows in test.rows.items()
        },
        tuple(expectations),
    )
