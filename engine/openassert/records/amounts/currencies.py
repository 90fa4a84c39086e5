"""Holds the currency signs in a table's amounts against its book, and against one another."""

import re
from collections.abc import Sequence

import polars as pl

from openassert.language.cells import FILE, unreadable_name
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY, TEXT
from openassert.records.amounts.frames import columns_of, replaced
from openassert.records.cells.columns import read_column
from openassert.records.cells.signs import CURRENCY, as_code, could_be
from openassert.records.matching.names import folded, map_flag
from openassert.records.parts import Job, currency_name, written_name

_HEADER = re.compile(r"currency|ccy|curr?$|^devise|wahrung|waehrung|^wkz|waers|moeda|moneda|divisa")
# Such a column goes with another amount than the one that was booked.
_FOREIGN = re.compile(r"orig|foreign|fremd")


def settle_currencies(frame: pl.LazyFrame, jobs: Sequence[Job]) -> tuple[pl.LazyFrame, list[str]]:
    """Return the frame without its marks, and the columns of currencies that these fed."""
    present, match = frame.collect_schema(), jobs[0].match
    marked = [column for column in match.table.columns if currency_name(column.name) in present]
    fed = []
    for name in dict.fromkeys(column.currency_column for column in marked):
        if name is None or name in present or name in match.withheld:
            continue
        marks = (currency_name(c.name) for c in marked if c.currency_column == name)
        codes = frame.select(pl.coalesce(marks).alias(name)).collect()
        if codes[name].drop_nulls().n_unique() > 1:
            frame = replaced(frame, codes)
            fed.append(name)
            for job in jobs:
                job.notes.append(
                    f"{name} was read from the currency signs in the amounts or their headers"
                )
    for column in marked:
        frame = _without_foreign(frame, column, jobs)
    helping = [of(column.name) for column in marked for of in (currency_name, written_name)]
    return frame.drop(helping) if helping else frame, fed


def note_unread_currencies(job: Job) -> None:
    match = job.match
    bare = [
        column
        for column in match.table.columns
        if column.type == MONEY and column.name in match.positions and not column.currency_code
        if column.currency_column not in (*match.positions, *match.withheld)
    ]
    context = job.bare_context()
    for header, place in job.unused_headers().items() if bare else ():
        if not _HEADER.search(folded(header)) or _FOREIGN.search(folded(header)):
            continue
        cells = read_column(job.whole(place), TEXT, context).values.unique().drop_nulls()
        codes = as_code(cells).unique().sort()
        codes = codes.filter(codes.str.contains(f"^{CURRENCY}$"))
        if codes.len() > 1:
            column = bare[0].currency_column
            advice = (
                f"add {map_flag(match.table.name, column, header)}"
                if column
                else "give it a `currency` in the book"
            )
            job.notes.append(
                f'column "{header}" holds {codes.len()} currencies and is not read; '
                f"if they are those of {bare[0].name}, {advice}"
            )


def _without_foreign(
    frame: pl.LazyFrame, column: ColumnSchema, jobs: Sequence[Job]
) -> pl.LazyFrame:
    name, mark = column.name, pl.col(currency_name(column.name))
    cells = columns_of(frame, name).hstack(frame.select(FILE).collect())
    marks = cells[currency_name(name)]
    if column.currency_code:
        foreign = ~could_be(mark, pl.lit(column.currency_code))
        fault = f"amounts marked in another currency than the book's {column.currency_code}"
    elif column.currency_column in frame.collect_schema():
        stated = frame.select(pl.col(column.currency_column or "").cast(pl.String)).collect()
        code = pl.col("#code")
        cells = cells.with_columns(as_code(stated.to_series()).alias("#code"))
        # A cell such as "Sterling" is no code, but should go with one sign throughout.
        usual = mark.drop_nulls().mode().sort().first().over(code)
        foreign = code.is_not_null() & (
            pl.when(code.str.contains(f"^(?:{CURRENCY}|[A-Z]{{3}})$"))
            .then(~could_be(mark, code))
            .otherwise(mark != usual)
        )
        fault = f"amounts whose sign contradicts the row's {column.currency_column}"
    else:
        counts = marks.drop_nulls().value_counts()
        found = counts.sort("count", marks.name, descending=[True, False])[marks.name].to_list()
        foreign = mark != pl.lit(next(iter(found), None), pl.String)
        named = "" if column.sensitive else f" ({', '.join(found)})"
        fault = f"amounts are in several currencies{named}; those not in the commonest"
    is_foreign = cells.select(foreign & mark.is_not_null() & pl.col(name).is_not_null()).to_series()
    if not is_foreign.any():
        return frame
    by_file = dict(cells[FILE].filter(is_foreign).value_counts().iter_rows())
    for job in jobs:
        if count := by_file.get(job.source.name):
            header = job.match.headers[name]
            job.notes.append(f'column "{header}": {fault} ({count:,}) are unreadable')
    unreadable = unreadable_name(name)
    return replaced(
        frame,
        cells.select(
            pl.when(~is_foreign).then(name).alias(name),
            pl.when(is_foreign).then(written_name(name)).otherwise(unreadable).alias(unreadable),
        ),
    )
