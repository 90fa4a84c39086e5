"""Exact arithmetic on digits: exponents and floats to plain notation, and that to Decimal."""

import polars as pl

from openassert.language.types import MAX_CELL_PLACES, MAX_DIGITS
from openassert.records.cells.context import evaluate, mend

EXACT_FLOATS = 2.0**53  # below this, a float holds every whole number
FLOAT_DIGITS = 15

# No float needs more digits to be written, and no currency has more places.
_WRITTEN_FLOAT_DIGITS = 17
_MONEY_PLACES = 4
# Leaves room for the next file's amounts, and still proves to a plan that a product fits.
_USUAL_DIGITS = 18
# Beyond any float's exponent, so that a cell such as 1e999999999 costs nothing.
_MAX_SHIFT = 400
_SCIENTIFIC = (
    r"^(?<sign>-?)(?<whole>[0-9]*)[.,]?(?<fraction>[0-9]*)(?:[eE]\+?(?<power>-?[0-9]{1,9}))?$"
)
_DIGITS, _SHIFT = pl.col("digits"), pl.col("shift")


def expand_exponents(text: pl.Series) -> pl.Series:
    return _plain(_split(text))


def floats_to_plain(floats: pl.Series) -> pl.Series:
    """Write floats at 15 significant digits and at most 12 places. NaN and infinity give null."""
    text = evaluate(floats, lambda cell: pl.when(cell.is_finite()).then(cell.cast(pl.String)))
    long = (text.str.len_bytes() > MAX_CELL_PLACES + 2) | text.str.contains("e", literal=True)
    return mend(text.str.strip_suffix(".0"), long, _round_float)


def round_written_floats(plain: pl.Series) -> pl.Series:
    """Round what a program wrote from a float: up to 17 digits, and over 4 places."""

    def rounded(long: pl.Series) -> pl.Series:
        parts = _split(_shortest(long))
        is_float = (_DIGITS.str.len_bytes() <= _WRITTEN_FLOAT_DIGITS) & (-_SHIFT > _MONEY_PLACES)
        return mend(
            long, parts.select(is_float).to_series(), lambda odd: _round_float(_shortest(odd))
        )

    return mend(plain, plain.str.len_bytes() > MAX_CELL_PLACES + 2, rounded)


def to_decimals(plain: pl.Series, *, whole: bool = False) -> pl.Series:
    """Return Decimals, or plain text where no one scale holds every cell. None is rounded."""
    max_places = 0 if whole else MAX_CELL_PLACES
    digits, places = _extent(plain)
    if places > max_places or digits + places > MAX_DIGITS:
        plain = mend(plain, _fitting(plain, max_places).is_null(), _shortest)
        plain = _fitting(plain, max_places)
        digits, places = _extent(plain)
    if digits + places > MAX_DIGITS:
        plain = _shortest(plain)
        digits, places = _extent(plain)
    if digits + places > MAX_DIGITS:
        return plain
    dtype = pl.Decimal(max(digits + places, _USUAL_DIGITS), places)
    return evaluate(plain, lambda cell: cell.cast(dtype))


def _measured(plain: pl.Series) -> pl.LazyFrame:
    """Return each `cell` with its `digits` before the point and its `places` after it."""
    cell, point = pl.col("cell"), pl.col("point")
    length = cell.str.len_bytes()
    cells = plain.to_frame("cell").lazy()
    return cells.with_columns(point=cell.str.find(".", literal=True)).select(
        cell,
        digits=point.fill_null(length) - cell.str.starts_with("-"),
        places=(length - point - 1).fill_null(0),
    )


def _extent(plain: pl.Series) -> tuple[int, int]:
    """Return the most digits before the point, and after it."""
    most = _measured(plain).select(pl.max("digits", "places"))
    most_digits, most_places = most.collect().row(0)
    return most_digits or 0, most_places or 0


def _shortest(plain: pl.Series) -> pl.Series:
    bare = plain.str.replace(r"^(-?)\.", "${1}0.").str.replace(r"^(-?)0+([0-9])", "${1}${2}")
    return bare.str.replace(r"(\.[0-9]*[1-9])0+$|\.0*$", "${1}")


def _fitting(plain: pl.Series, max_places: int) -> pl.Series:
    digits, places = pl.col("digits"), pl.col("places")
    fits = (places <= max_places) & (digits + places <= MAX_DIGITS)
    return _measured(plain).select(pl.when(fits).then("cell")).collect().to_series()


def _split(text: pl.Series) -> pl.DataFrame:
    """Split numbers into a sign, digits, and the power of ten that multiplies the digits."""
    parts = text.str.extract_groups(_SCIENTIFIC).struct.unnest()
    places = pl.col("fraction").str.len_bytes().cast(pl.Int64)
    return parts.select(
        "sign",
        digits=(pl.col("whole") + pl.col("fraction")).str.strip_chars_start("0").str.zfill(1),
        shift=pl.col("power").cast(pl.Int64).fill_null(0) - places,
    )


def _plain(parts: pl.DataFrame) -> pl.Series:
    shift = _SHIFT.clip(-_MAX_SHIFT, _MAX_SHIFT)
    places = (-shift).clip(0)
    length = _DIGITS.str.len_bytes().cast(pl.Int64)
    padded = _DIGITS.str.pad_end(length + shift.clip(0), "0").str.pad_start(places + 1, "0")
    point = padded.str.len_bytes().cast(pl.Int64) - places
    number = pl.col("sign") + padded.str.slice(0, point) + "." + padded.str.slice(point)
    return _shortest(parts.select(pl.when(shift == _SHIFT).then(number)).to_series())


def _round_float(text: pl.Series) -> pl.Series:
    parts = _split(text)
    surplus_digits = _DIGITS.str.len_bytes().cast(pl.Int64) - FLOAT_DIGITS
    for surplus in (surplus_digits, -_SHIFT - MAX_CELL_PLACES):
        dropped = surplus.clip(0)
        unit = pl.lit(10, pl.Int64).pow(dropped.clip(0, 18))
        rounded = (_DIGITS.cast(pl.Int64) + unit // 2) // unit
        parts = parts.with_columns(digits=rounded.cast(pl.String), shift=_SHIFT + dropped)
    return _plain(parts)
