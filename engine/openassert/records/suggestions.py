"""Finds an unused header for a column that has none. A wrong suggestion is worse than none."""

from openassert.language.schema import ColumnSchema
from openassert.language.types import DATE, TEXT
from openassert.records.cells.columns import read_column
from openassert.records.cells.context import ColumnContext
from openassert.records.matching.likeness import says_the_same
from openassert.records.misfits import trial
from openassert.records.parts import Job
from openassert.records.source import RawColumn

_AMOUNT = r"^\W*[0-9][0-9.,' ]*[.,][0-9]{2}\W*$"


def suggest_headers(job: Job) -> dict[str, str]:
    match = job.match
    context = job.bare_context()
    unused = job.unused_headers()
    found = {}
    for column in match.table.columns:
        if column.name in match.positions or column.name in match.withheld:
            continue
        for name in (column.name, *column.aka):
            alike = [header for header in unused if says_the_same(header, name)]
            fitting = [h for h in alike if _fits(job.sample(unused[h]), column, context)]
            if len(fitting) == 1:
                found[column.name] = fitting[0]
            if fitting:
                break
    return found


def _fits(sample: RawColumn, column: ColumnSchema, context: ColumnContext) -> bool:
    if column.type != TEXT:
        return trial(sample, column.type, context) is not None
    # Any cell can be read as text, so only dates and amounts speak against a header.
    text = read_column(sample, TEXT, context).values.drop_nulls()
    is_dated = trial(text.filter(~text.str.contains("^[0-9]+$")), DATE, context) is not None
    return not is_dated and text.str.contains(_AMOUNT).sum() * 2 < text.len()
