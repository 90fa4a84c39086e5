"""Runs a book over tables."""

from dataclasses import dataclass, field

from reference.tables import Book
from reference.values import BLANK, doubt, is_unknown, plain


@dataclass
class Audit:
    """A record is named by its table and row; a group's record has its first member's row."""

    verdicts: dict = field(default_factory=dict)  # table: [(row, verdict)]
    findings: dict = field(default_factory=dict)  # (table, row, rule): (outcome, reason)
    outputs: dict = field(default_factory=dict)  # (table, output): [value]


def word(outcome):
    return "uncertain" if is_unknown(outcome) else str(outcome).lower()


def audit(book, tables, params=None, headers=None):
    """Run a book's text over tables, each a list of dicts of cell text.

    A column that no row names is not supplied, unless `headers` lists it for that table.
    """
    result = Audit()
    for name, table in Book(book, tables, params or {}, headers or {}).tables.items():
        for record in table.records:
            if table.assertions:
                result.verdicts.setdefault(name, []).append((record.number, word(record.verdict())))
            for rule, finding in _findings(record):
                result.findings[name, record.number, rule] = finding
            for output in table.outputs:
                result.outputs.setdefault((name, output), []).append(record.get(output))
    return result


def _findings(record):
    for name, outcome in record.outcomes().items():
        if outcome is not True:
            yield name, (word(outcome), outcome.reason if is_unknown(outcome) else None)
    for name, signal in record.table.signals.items():
        if plain(record.value(signal["flag"])) is True:
            yield name, ("signal", None)
    for name, decision in record.table.decisions.items():
        values = [record.get(output) for row in decision["rows"] for output in row["then"]]
        if (unknown := doubt(*(value for value in values if value != BLANK))) is not None:
            yield name, ("uncertain", unknown.reason)
