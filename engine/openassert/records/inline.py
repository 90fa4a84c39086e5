"""Types the rows that a book writes out in its own tests."""

from collections.abc import Mapping, Sequence

from openassert.language.schema import TableSchema
from openassert.records.cells.columns import read_column
from openassert.records.cells.context import ColumnContext
from openassert.records.cells.objects import from_objects
from openassert.records.cells.placeholders import blank_placeholders
from openassert.records.faults import blamed_on
from openassert.records.options import ReadOptions
from openassert.records.parts import frame_of
from openassert.records.reports import InputReport, TypedTable
from openassert.records.source import numbered_from_one
from openassert.records.stacking import stack


def table_from_rows(
    rows: Sequence[Mapping[str, object]], table: TableSchema, timezone: str
) -> TypedTable:
    """Read ISO dates and point decimals. A column that no row names is not supplied."""
    named = {name for row in rows for name in row}
    columns = [column for column in table.columns if column.name in named or not rows]
    supplied = tuple(column.name for column in columns)
    read, contexts = {}, []
    with blamed_on(table.name):
        for column in columns:
            context = ColumnContext(
                table.name,
                column.name,
                ReadOptions(),
                timezone,
                column.sensitive,
                standard=True,
                placeholders=column.placeholders,
            )
            contexts.append(context)
            cells = from_objects(row.get(column.name) for row in rows)
            read[column.name] = read_column(cells, column.type, context)
        numbers = numbered_from_one(len(rows))
        frame = stack([frame_of(read, numbers).lazy()], [table.name], supplied)
        for column, context in zip(columns, contexts, strict=True):
            frame = blank_placeholders(frame, column, context)
    report = InputReport(
        table=table.name,
        file=table.name,
        path=None,
        rows=len(rows),
        columns={name: name for name in supplied},
        suggestions={},
        set_aside=(),
        blank_rows=0,
        printed_totals=(),
        layout={"format": "inline"},
        notes=(),
    )
    return TypedTable(frame, supplied, (report,))
