"""Reads dates and timestamps."""

from datetime import date

import polars as pl

from openassert.errors import InputError
from openassert.records.cells.calendar import split_dates
from openassert.records.cells.context import ColumnContext, evaluate, only_where
from openassert.records.cells.conventions import Evidence, Question, decide, witnessed
from openassert.records.cells.serials import read_serials

DATE_ORDER = Question("--dates", {"dmy": "day first", "mdy": "month first"})
TIMESTAMP = pl.Datetime("us", "UTC")

_EPOCH = date(1970, 1, 1)
_DAYS = ((date.min - _EPOCH).days, (date.max - _EPOCH).days)
_UNITS_A_DAY = {"ms": 86_400 * 10**3, "us": 86_400 * 10**6, "ns": 86_400 * 10**9}
_SAMPLE = 200
_HALF_YEAR = 183
_SEPARATOR = "[0-9]([-/.])"
_ISO_TIMESTAMP = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}:[0-5][0-9](?:\.[0-9]{1,9})?"
_CLOCK = (
    r"^(?<hour>[0-9]{1,2}):?(?<minute>[0-5][0-9])"
    r"(?::?(?<second>[0-5][0-9])(?:[.,](?<fraction>[0-9]+))?)? ?(?:(?<half>[ap])\.?m\.?)? ?"
    r"(?<zone>z|utc|gmt)?"
    r"(?:(?<sign>[-+])(?<hours>[01][0-9]|2[0-3])(?::?(?<minutes>[0-5][0-9]))?)?(?: ?utc)?$"
)


def read_dates(text: pl.Series, context: ColumnContext) -> pl.Series:
    """Read each date as it is written, whatever time or offset follows it."""
    distinct = evaluate(text, lambda cell: cell.unique()).drop_nulls().sort()
    parts = _read_parts(distinct, text, context)
    # A named zone such as EST makes a timestamp unreadable, but leaves its date plain.
    time = parts["time"].str.replace(r" [a-z]{2,4}t$", "")
    dates = only_where(time.is_null() | _clock(time)["micros"].is_not_null(), parts["date"])
    return evaluate(
        text, lambda cell: cell.replace_strict(distinct, dates, default=None, return_dtype=pl.Date)
    )


def read_timestamps(text: pl.Series, context: ColumnContext) -> pl.Series:
    for suffix, zone in (("", context.timezone), ("Z", "UTC")):
        if text.str.contains(f"{_ISO_TIMESTAMP}{suffix}$").all():
            iso = text.str.strip_suffix("Z").str.replace(" ", "T", literal=True)
            local = iso.str.to_datetime("%Y-%m-%dT%H:%M:%S%.f", time_unit="us", strict=False)
            return to_utc(local, zone)
    parts = _read_parts(text, text, context)
    clock = _clock(parts["time"].fill_null("00:00"))
    micros = parts["date"].cast(pl.Int64) * _UNITS_A_DAY["us"] + clock["micros"]
    local = to_utc(micros.cast(pl.Datetime("us")), context.timezone)
    fixed = to_utc((micros - clock["offset"]).cast(pl.Datetime("us")), "UTC")
    return fixed.zip_with(clock["offset"].is_not_null(), local)


def to_utc(moments: pl.Series, timezone: str) -> pl.Series:
    """Place times without a zone in `timezone`. One that it skips or repeats becomes null."""
    moments = within_calendar(moments).dt.cast_time_unit("us")
    if isinstance(moments.dtype, pl.Datetime) and moments.dtype.time_zone is None:
        moments = moments.dt.replace_time_zone(timezone, ambiguous="null", non_existent="null")
    return within_calendar(moments.dt.convert_time_zone("UTC"))


def within_calendar(moments: pl.Series) -> pl.Series:
    return evaluate(
        moments, lambda cell: pl.when(~outside_calendar(cell, moments.dtype)).then(cell)
    )


def outside_calendar(moment: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    """Tell which dates or times lie outside the years 1 to 9999."""
    if not isinstance(dtype, pl.Datetime):
        return (moment < date.min) | (moment > date.max)
    day = moment.to_physical() // _UNITS_A_DAY[dtype.time_unit]
    return ~day.is_between(*_DAYS)


def _read_parts(text: pl.Series, column: pl.Series, context: ColumnContext) -> pl.DataFrame:
    parts = split_dates(text)
    if context.standard:
        sure = parts.select("time", date=pl.when(~pl.col("open")).then("dmy"))
        return _with_serials(sure, text, context)
    if context.options.dates is None:
        _refuse_short_years_first(text, parts, context)
    decision = decide(
        DATE_ORDER,
        _evidence(text, parts, column),
        context.options.dates,
        lambda: _hint(text.filter(parts["open"]), context),
        context,
    )
    dates = parts[decision.answer]
    if decision.mixed:
        dates = only_where((parts["dmy"] == parts["mdy"]).fill_null(True), dates)
    return _with_serials(parts.select("time", date=dates), text, context)


def _with_serials(parts: pl.DataFrame, text: pl.Series, context: ColumnContext) -> pl.DataFrame:
    if parts["date"].null_count() == text.null_count():
        return parts
    if (moments := read_serials(text, parts["date"], context)) is None:
        return parts
    return parts.select(
        pl.col("time").fill_null(moments.dt.strftime("%H:%M:%S")),
        pl.col("date").fill_null(moments.dt.date()),
    )


def _evidence(text: pl.Series, parts: pl.DataFrame, column: pl.Series) -> Evidence:
    day_first, month_first = parts["dmy"].is_not_null(), parts["mdy"].is_not_null()
    deciding = {"dmy": day_first & ~month_first, "mdy": month_first & ~day_first}
    votes = {order: int(cells.sum()) for order, cells in deciding.items()}
    if all(votes.values()):
        # Only a dispute needs the count of cells, as opposed to distinct values.
        votes = {
            order: int(column.is_in(text.filter(cells).implode()).sum())
            for order, cells in deciding.items()
        }
    doubtful = text.filter(parts["dmy"] != parts["mdy"])
    return Evidence(votes, doubtful[0] if doubtful.len() else None, doubtful.len())


def _hint(open_dates: pl.Series, context: ColumnContext) -> str | None:
    if answer := witnessed(DATE_ORDER, lambda column: _witness(column, open_dates), context):
        return answer
    # No country writes the month first with points.
    return "dmy" if open_dates.str.contains(r"^[0-9]+\. ?[0-9]+\.").all() else None


def _witness(column: pl.Series, open_dates: pl.Series) -> str | None:
    sample = column.drop_nulls().head(_SAMPLE)
    if sample.str.contains(r"^[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2}").sum() * 2 <= sample.len():
        return None
    # 15.03.2026 was written by another hand than 03/02/2026.
    ours, theirs = (set(cells.str.extract(_SEPARATOR).unique()) for cells in (open_dates, sample))
    if not ours & theirs:
        return None
    distinct = column.drop_nulls().unique()
    return _evidence(distinct, split_dates(distinct), distinct).unanimous


def _refuse_short_years_first(text: pl.Series, parts: pl.DataFrame, context: ColumnContext) -> None:
    """Stop at 26-03-14, 26-03-27, 26-04-02: one day of many years is an unlikely column."""
    dated = parts.with_columns(text=text).filter(pl.col("open") & pl.col("dmy").is_not_null())
    if dated.is_empty() or dated["ymd"].has_nulls():
        return
    readings = dated.select("ymd", "dmy")
    first_years, last_years = readings.select(pl.all().dt.year().n_unique()).row(0)
    days = pl.all().to_physical()
    first_span, last_span = readings.select(days.max() - days.min()).row(0)
    # A few dates have too few years to count, but these lie far apart when read the wrong way.
    if first_years * 2 < last_years or max(first_span, _HALF_YEAR) * 5 < last_span:
        raise InputError(
            f'{context.file}: in column "{context.header}", {context.quote(dated["text"][0])} '
            "may begin with a two-digit year, which is not read. Export four-digit years, "
            "or, if the year comes last, say --dates dmy or --dates mdy."
        )


def _clock(time: pl.Series) -> pl.DataFrame:
    """Return the `micros` since midnight, and the `offset` from UTC where one is written."""

    def number(name: str) -> pl.Expr:
        return pl.col(name).cast(pl.Int64).fill_null(0)

    written, half = pl.col("hour").cast(pl.Int64), pl.col("half")
    hour = (
        pl.when(half.is_null() & (written < 24))
        .then(written)
        .when(written <= 12)
        .then(written % 12 + (half == "p").cast(pl.Int64) * 12)
    )
    fraction = pl.col("fraction").str.head(6).str.pad_end(6, "0").cast(pl.Int64).fill_null(0)
    east = pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    offset = east * (number("hours") * 60 + number("minutes")) * 60 * 10**6
    return (
        time.str.extract_groups(_CLOCK)
        .struct.unnest()
        .select(
            micros=((hour * 60 + number("minute")) * 60 + number("second")) * 10**6 + fraction,
            offset=pl.when(pl.coalesce("zone", "sign").is_not_null()).then(offset),
        )
    )
