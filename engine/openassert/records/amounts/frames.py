"""Takes a few columns out of a lazy frame, and puts them back changed."""

import polars as pl

from openassert.errors import LimitError
from openassert.language.cells import unreadable_name
from openassert.language.types import MAX_DIGITS
from openassert.records.parts import Job, currency_name, written_name


def columns_of(frame: pl.LazyFrame, *names: str) -> pl.DataFrame:
    """Read columns with their unreadable cells and currency marks, null where there are none."""
    present = frame.collect_schema()
    beside = [of(name) for name in names for of in (unreadable_name, currency_name, written_name)]
    found = frame.select(name for name in (*names, *beside) if name in present).collect()
    return found.with_columns(pl.lit(None, pl.String).alias(n) for n in beside if n not in present)


def replaced(frame: pl.LazyFrame, columns: pl.DataFrame) -> pl.LazyFrame:
    """Put columns in place of their namesakes. A helping column that says nothing is left out."""
    kept = columns.select(c.name for c in columns if "#" not in c.name or c.count())
    return pl.concat([frame.drop(columns.columns, strict=False), kept.lazy()], how="horizontal")


def summable(amounts: pl.Series, job: Job) -> pl.Series:
    if amounts.dtype == pl.String:
        raise too_long(amounts.name, job)
    return amounts


def too_long(name: str, job: Job) -> LimitError:
    return LimitError(
        f"{job.source.name}: the debits and credits of {name} need over {MAX_DIGITS} digits."
    )


def is_written_negative(side: pl.Series, other: pl.Series) -> bool:
    """Tell whether one side carries a minus as a rule, and not only on reversals."""

    def mostly_negative(amounts: pl.Series) -> bool:
        return bool((amounts < 0).sum() > (amounts > 0).sum() * 4)

    return mostly_negative(side) and not mostly_negative(other)
