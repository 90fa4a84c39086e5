"""Shows what was understood of an input, to fit a screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from decimal import Decimal, localcontext

import polars as pl

from openassert.language.diagnostics import listing
from openassert.language.literals import EXACT
from openassert.language.types import DATE, MONEY, NUMERIC, TIMESTAMP
from openassert.report.layout import aligned, amount, clipped, counted, width, wrapped
from openassert.starting.probing import ANSWERS
from openassert.starting.survey import Column, Survey

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}
_MOST_COLUMNS, _MOST_NOTES, _MOST_CURRENCIES = 40, 5, 4
_MASK = "(sensitive)"


def describe(survey: Survey, masked: Collection[str], *, brief: bool = False) -> list[str]:
    """`masked` names the headers whose values must not be shown. `brief` leaves out the table."""
    lines = wrapped(f"{survey.source.name}: {_layout(survey)}")
    shown = survey.filled[:_MOST_COLUMNS]
    if shown and not brief:
        lines += _table(survey, shown, masked)
        rest = [column.header for column in survey.filled[_MOST_COLUMNS:]]
        empty = [header for header, column in survey.columns.items() if not column.filled]
        for label, headers in (("More", rest), ("Empty", empty), ("Nested", survey.nested)):
            if headers:
                lines += wrapped(f"{label} ({len(headers):,}): {listing(headers, 3)}", 2)
    for column in shown:
        if column.header not in masked and (facts := _facts(survey, column, masked)):
            lines += wrapped(f"{column.header}: {'; '.join(facts)}", 2)
    notes = [note.removeprefix(f"{survey.source.name}, ") for note in survey.report.notes]
    notes = [note for note in notes if note and not any(f'"{header}"' in note for header in masked)]
    for note in notes[:_MOST_NOTES]:
        lines += wrapped(f"Note: {note}", 2)
    for column in survey.filled:
        if option := column.open_option:
            flags = (f"--{option} {answer} ({words})" for answer, words in ANSWERS[option].items())
            doubt = f'"{column.header}" can be read in two ways. Say which: {" or ".join(flags)}'
            lines += wrapped(f"Ambiguous: {doubt}", 2)
    return lines


def _layout(survey: Survey) -> str:
    report, layout = survey.report, survey.report.layout
    separator = layout.get("separator")
    how = [
        layout.get("format"),
        layout.get("encoding"),
        separator and f"separated by {_SEPARATORS.get(separator, repr(separator))}",
        "sheet" in layout and f'sheet "{layout["sheet"]}"',
        "header_row" in layout and f"header in row {layout['header_row']}",
    ]
    facts = [counted(report.rows, "record"), ", ".join(part for part in how if part)]
    reasons = Counter(row.reason.replace("_", " ") for row in report.set_aside)
    aside = [counted(count, reason) for reason, count in reasons.items()]
    aside += [counted(report.blank_rows, "blank row")] * bool(report.blank_rows)
    return "; ".join(facts + [f"set aside {listing(aside)}"] * bool(aside))


def _table(survey: Survey, columns: list[Column], masked: Collection[str]) -> list[str]:
    rows = [("Column", "type", "blank")]
    rows += [
        (clipped(c.header, 34), str(c.type), f"{survey.report.rows - c.filled:,}") for c in columns
    ]
    starts = aligned(rows, "<<>")
    room = max(width() - len(starts[0]) - 2, 12)
    samples = [_MASK if c.header in masked else _samples(c.values, room) for c in columns]
    return [f"{start}  {end}" for start, end in zip(starts, ["such as", *samples], strict=True)]


def _samples(values: pl.Series, room: int) -> str:
    first = values.drop_nulls().head(100_000).unique(maintain_order=True).head(3).to_list()
    texts = [f"{value:f}" if isinstance(value, Decimal) else str(value) for value in first]
    if sum(len(text) + 3 for text in texts) - 3 > room:
        texts = [clipped(text, (room - 3) // min(len(texts), 2)) for text in texts[:2]]
    return " | ".join(" ".join(text.split()) for text in texts)


def _facts(survey: Survey, column: Column, masked: Collection[str]) -> list[str]:
    facts, values = [], column.values.drop_nulls()
    if column.open_option or values.is_empty():
        return []
    if column.type in (DATE, TIMESTAMP):
        facts.append(f"{values.min()!s} to {values.max()!s}")
    elif column.type == MONEY:
        facts.append(f"totals {_total(survey, column, masked)}")
    if column.type in NUMERIC:
        for total in column.printed[-1:]:
            printed = f"{amount(total.printed)} in row {total.row}"
            facts.append(
                f"the file prints {printed}, which {'agrees' if total.agrees else 'DIFFERS'}"
            )
    # A decimal point is what readers expect, so only the other conventions get a word.
    if column.convention and column.convention != "point":
        words = {answer: text for each in ANSWERS.values() for answer, text in each.items()}
        facts.append(f"read as {words.get(column.convention, column.convention)}")
    if count := column.unreadable.len():
        facts.append(f'{count:,} unreadable, such as "{clipped(column.unreadable[0], 30)}"')
    return facts


def _total(survey: Survey, column: Column, masked: Collection[str]) -> str:
    stated = survey.currencies_of(column)
    codes = stated.values if stated and stated.header not in masked else column.signs
    if codes is None:
        is_mixed = any(c.values.drop_nulls().n_unique() > 1 for c in survey.currency_columns)
        total = amount(_sum(column.values), column.currency)
        return total + ", whatever the currency" * (is_mixed and not column.currency)
    frame = pl.DataFrame({"amount": column.values, "code": codes.str.to_uppercase()})
    groups = frame.drop_nulls("amount").partition_by("code")
    groups.sort(key=lambda group: -group.height)
    totals = [amount(_sum(g["amount"]), g["code"][0] or "without a currency") for g in groups]
    more = len(totals) - _MOST_CURRENCIES
    return " + ".join(totals[:_MOST_CURRENCIES] + [f"{more} more"] * (more > 0))


def _sum(values: pl.Series) -> Decimal:
    """Add in Python, since a sum in polars may overflow and wide amounts come as text."""
    with localcontext(EXACT):
        return sum(map(Decimal, values.drop_nulls().cast(pl.String)), Decimal(0))
