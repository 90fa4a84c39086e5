"""Takes a currency in an amount's header for the mark of each amount below it."""

import re
from collections.abc import Sequence

import polars as pl

from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY
from openassert.records.cells.signs import CURRENCY_CODES, as_code, could_be
from openassert.records.parts import Job, currency_name, written_name

_CODES = frozenset(CURRENCY_CODES.split())
# These are codes only in capitals.
_WORDS = frozenset({"cop", "mad", "pen", "ron", "rub", "try"})
_TOKEN = re.compile(r"(?<![^\W_])(?:US|CA|AU|NZ|HK|MX|NT|[RUCAS])\$|[$£€¥₹]|[^\W\d_]+")


def with_header_marks(frames: Sequence[pl.LazyFrame], jobs: Sequence[Job]) -> list[pl.LazyFrame]:
    marked = list(frames)
    for column in jobs[0].match.table.columns:
        if column.type != MONEY:
            continue
        marks = [_mark(job.match.headers.get(column.name, "")) for job in jobs]
        if any(marks) and _could_clash(column, {mark for mark in marks if mark}, frames):
            marked = [
                _with_mark(frame, column.name, mark) if mark else frame
                for frame, mark in zip(marked, marks, strict=True)
            ]
    return marked


def _mark(header: str) -> str | None:
    tokens = _TOKEN.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))
    codes = {token.upper() for token in tokens if _is_code(token)}
    # In "Amount ($ CAD)" the code says more than the sign.
    found = codes or {token for token in tokens if not token.isalpha()}
    return as_code(pl.Series([found.pop()])).item() if len(found) == 1 else None


def _is_code(word: str) -> bool:
    return word in _CODES or (word.upper() in _CODES and word.lower() not in _WORDS)


def _could_clash(column: ColumnSchema, marks: set[str], frames: Sequence[pl.LazyFrame]) -> bool:
    """Spare a table of one currency the reading of its marks."""
    rivals = {currency_name(column.name), column.currency_column}
    if len({*marks, column.currency_code} - {None}) > 1:
        return True
    return any(rivals & set(frame.collect_schema()) for frame in frames)


def _with_mark(frame: pl.LazyFrame, name: str, mark: str) -> pl.LazyFrame:
    currency, written = currency_name(name), written_name(name)
    lacking = {currency, written} - set(frame.collect_schema())
    frame = frame.with_columns(pl.lit(None, pl.String).alias(each) for each in sorted(lacking))
    own, stated = pl.col(currency), pl.lit(mark)
    if mark in _CODES:
        # Under "Amount USD", $5 and 5 are in one currency.
        own = pl.when(~could_be(own, stated)).then(own)
    return frame.with_columns(
        pl.coalesce(own, stated).alias(currency),
        pl.coalesce(written, pl.col(name).cast(pl.String)),
    )
