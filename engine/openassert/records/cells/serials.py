"""Reads spreadsheet serial numbers as dates, where a column can hardly mean anything else."""

from datetime import date

import polars as pl

from openassert.records.cells.context import ColumnContext, only_where

SERIAL = r"^[0-9]{5}(?:[.,][0-9]+)?$"
SWAPPED = "a spreadsheet seems to have swapped their days and months"

_NUMBER = r"^-?[0-9][0-9.,]*$"
_UNIX_EPOCH = 25_569
_SECONDS_A_DAY = 86_400
# Most of a column must lie in 1990 to 2069, and no serial past 2099.
_USUAL, _LAST = (32_874, 62_093), 73_050
# How far a serial may lie from the dates that its column spells out, in days.
_NEAR = 366


def read_serials(text: pl.Series, dates: pl.Series, context: ColumnContext) -> pl.Series | None:
    """Return local times for the serials among the cells that gave no `dates`."""
    unread = only_where(dates.is_null(), text)
    is_serial = unread.str.contains(SERIAL)
    if not is_serial.any():
        return None
    days = only_where(is_serial, unread).str.replace(",", ".", literal=True).cast(pl.Float64)
    numbers = unread.filter(unread.str.contains(_NUMBER)).unique()
    if days.unique().is_between(*_USUAL).sum() * 5 < numbers.len() * 4:
        return None
    seconds = ((only_where(days <= _LAST, days) - _UNIX_EPOCH) * _SECONDS_A_DAY).round()
    moments = (seconds.cast(pl.Int64) * 10**6).cast(pl.Datetime("us"))
    if doubt := _doubt(numbers, moments.drop_nulls(), dates.drop_nulls()):
        context.note(f"numbers such as 46095 were not read as spreadsheet dates, since {doubt}")
        return None
    first, last = dates.min(), dates.max()
    if isinstance(first, date) and isinstance(last, date):
        span = pl.Series([first, last]).to_physical()
        day = moments.dt.date().to_physical()
        moments = only_where(day.is_between(span[0] - _NEAR, span[1] + _NEAR), moments)
    if moments.count():
        context.conventions["serials"] = "1900"
        context.note("numbers were read as spreadsheet dates, in which 46095 is 2026-03-14")
    return moments


def _doubt(numbers: pl.Series, moments: pl.Series, dates: pl.Series) -> str | None:
    # A number loses its leading zero, so 4 March 2026 becomes 40326.
    padded = numbers.str.zfill(6)
    for form in ("%d%m%y", "%m%d%y"):
        years = padded.str.to_date(form, strict=False).dt.year()
        if years.is_between(1990, 2040).sum() * 5 >= numbers.len() * 4:
            return "they could be a day, a month and a year"
    if numbers.str.contains("^[0-9]{6}$").any():
        return "others have six digits"
    return SWAPPED if seem_swapped(moments, dates.dt.day()) else None


def seem_swapped(converted: pl.Series, spelt_days: pl.Series) -> bool:
    """A spreadsheet of another country converts the dates that it can, and swaps day and month."""
    early = converted.n_unique() > 1 and (converted.dt.day() <= 12).all()
    return bool(early and spelt_days.len() and (spelt_days > 12).all())
