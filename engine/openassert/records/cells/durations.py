"""Reads durations: "3 days", "1h 30m", "P1DT2H" and "26:30:00". Months have no fixed length."""

import polars as pl

DURATION = pl.Duration("us")

_MICROS = {
    "weeks": 604_800 * 10**6,
    "days": 86_400 * 10**6,
    "hours": 3_600 * 10**6,
    "minutes": 60 * 10**6,
    "seconds": 10**6,
    "millis": 10**3,
}
_SPELLINGS = {
    "weeks": "weeks?|wks?|w",
    "days": "days?|d",
    "hours": "hours?|hrs?|h",
    "minutes": "minutes?|mins?|m",
    "seconds": "seconds?|secs?|s",
    "millis": "milliseconds?|ms",
}
_PLACES = 9
_COUNT = rf"[0-9]{{1,15}}(?:\.[0-9]{{1,{_PLACES}}})?"


def _part(unit: str, spelling: str) -> str:
    return rf"(?:(?<{unit}>{_COUNT}) ?(?:{spelling}),? ?)?"


_FORMS = (
    "".join(_part(unit, spelling) for unit, spelling in _SPELLINGS.items()),
    f"p{_part('weeks', 'w')}{_part('days', 'd')}"
    f"(?:t{_part('hours', 'h')}{_part('minutes', 'm')}{_part('seconds', 's')})?",
    # Two parts alone, as in 10:30, could be hours or minutes.
    _part("days", "days?|d") + r"(?<hours>[0-9]{1,9}):(?<minutes>[0-5][0-9])"
    r":(?<seconds>[0-5][0-9](?:\.[0-9]{1,9})?)",
)


def read_durations(text: pl.Series) -> pl.Series:
    lowered = text.str.to_lowercase().str.replace_all(r"\s+", " ")
    # In "-1 day, 23:00:00" Python means the sign for the days alone, and others for the whole.
    readable = lowered.str.contains("[0-9]") & ~lowered.str.contains("^-.*d.*:")
    readings = [_micros(lowered.str.strip_prefix("-"), form) for form in _FORMS]
    sign = 1 - 2 * lowered.str.starts_with("-").cast(pl.Int64)
    micros = pl.select(pl.when(readable).then(pl.coalesce(readings) * sign)).to_series()
    return micros.cast(DURATION)


def _micros(text: pl.Series, form: str) -> pl.Series:
    parts = text.str.extract_groups(f"^{form}$").struct.unnest()
    scaled = pl.sum_horizontal(
        pl.col(unit).cast(pl.Decimal(38, _PLACES)).to_physical() * pl.lit(_MICROS[unit], pl.Int128)
        for unit in parts.columns
    )
    micros = (scaled // 10**_PLACES).cast(pl.Int64, strict=False)
    return parts.select(pl.when(pl.any_horizontal(pl.all().is_not_null())).then(micros)).to_series()
