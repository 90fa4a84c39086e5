"""Stops a run whose column is plainly not what the book takes it for."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from openassert.errors import InputError
from openassert.language.schema import ColumnSchema
from openassert.language.types import Kind, Type
from openassert.records.cells.columns import read_column
from openassert.records.cells.context import Cells, ColumnContext
from openassert.records.cells.serials import SERIAL
from openassert.records.matching.names import map_flag, near_misses, placeholder_flag
from openassert.records.options import ReadOptions
from openassert.records.source import RawColumn

MIN_MISFITS = 5

_CENTS = r"[.,][0-9]{2}\b"
# A trial only asks whether cells fit, so either answer to an open convention will do.
_TRIAL = ReadOptions(dates="dmy", decimal="point")


def check_fit(
    cells: Cells,
    table: str,
    column: ColumnSchema,
    context: ColumnContext,
    unused: Callable[[], Iterable[tuple[str, RawColumn]]],
) -> None:
    """`unused` yields each header that feeds no column, with its first cells."""
    misfits, filled = _counts(cells)
    if cells.unreadable is None or misfits < MIN_MISFITS or misfits * 2 <= filled:
        return
    example = (
        "" if column.sensitive else f", such as {context.quote(cells.unreadable.drop_nulls()[0])}"
    )
    likelier = _likelier(column, context, unused())
    if likelier:
        advice = f'The column "{likelier}" is likelier: {map_flag(table, column.name, likelier)}.'
    else:
        advice = f"Mend the cells, or name another header with {map_flag(table, column.name)}."
    is_dated = column.type.kind in (Kind.DATE, Kind.TIMESTAMP)
    odd = cells.unreadable.drop_nulls()
    if is_dated and odd.str.contains(SERIAL).all():
        advice = f"If these are spreadsheet serial numbers, format the cells as dates. {advice}"
    elif odd.n_unique() == 1 and odd[0] and not column.sensitive:
        flag = placeholder_flag(table, column.name.partition(".")[0], odd[0][:40])
        advice = f"If that stands for no value, add {flag}. {advice}"
    causes = "".join(f" Note on {note}." for note in context.notes)
    raise InputError(
        f'{context.file}: in column "{context.header}", which feeds {table}.{column.name}, '
        f"{misfits:,} of {filled:,} filled cells are not of type {column.type}{example}.{causes} "
        f"{advice}"
    )


def trial(raw: RawColumn, type_: Type, context: ColumnContext) -> Cells | None:
    """Read cells as a type, leaving no note. Return them if most of the filled ones fit."""
    quiet = replace(context, options=_TRIAL, marks=None, notes=[], conventions={})
    cells = read_column(raw, type_, quiet)
    misfits, filled = _counts(cells)
    return cells if misfits * 2 < filled else None


def _counts(cells: Cells) -> tuple[int, int]:
    misfits = 0 if cells.unreadable is None else cells.unreadable.count()
    return misfits, misfits + cells.values.count()


def _likelier(
    column: ColumnSchema, context: ColumnContext, unused: Iterable[tuple[str, RawColumn]]
) -> str | None:
    merits = {}
    for header, raw in unused:
        if cells := trial(raw, column.type, context):
            # References are numbers too, but only amounts have cents.
            text = cells.values.cast(str) if column.type.kind == Kind.MONEY else None
            has_cents = text is not None and bool(text.str.contains(_CENTS).any())
            named_alike = bool(near_misses(column.name, [header]))
            merits[header] = (has_cents, named_alike, cells.values.count())
    return max(merits, key=lambda header: merits[header], default=None)
