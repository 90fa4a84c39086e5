"""Splits written dates into their parts, leaving the order of day and month open."""

import polars as pl

_MONTHS = (
    "january jan januar jän jänner janvier janv enero ene janeiro gennaio gen januari",
    "february feb februar février fevrier févr fevr fév febrero fevereiro fev febbraio februari",
    "march mar märz mär mrz maerz mars marzo março marco maart mrt",
    "april apr avril avr abril abr aprile",
    "may mai mayo maio maggio mag mei",
    "june jun juni juin junio junho giugno giu",
    "july jul juli juillet juil juill julio julho luglio lug",
    "august aug août aout agosto ago augustus",
    "september sep sept septembre septiembre setiembre setembro set settembre",
    "october oct oktober okt octobre octubre outubro out ottobre ott",
    "november nov novembre noviembre novembro",
    "december dec dezember dez décembre decembre déc diciembre dic dezembro dicembre",
)
_MONTH_NUMBERS = {name: str(n) for n, names in enumerate(_MONTHS, 1) for name in names.split()}
# As POSIX has it, 68 is 2068 and 69 is 1969.
_FIRST_SHORT_YEAR = 69

_WEEKDAY = (
    r"(?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]+tag|mittwoch|[a-z]+di|dimanche|lunes|martes"
    r"|miércoles|jueves|viernes|sábado|domingo|\w+-feira)\.?,? +)?"
)
_YEAR, _DAY, _NAME = r"(?<y>[0-9]{4}|[0-9]{2})", r"(?<d>[0-9]{1,2})", r"(?<m>\p{L}{3,10})\.?"
_GAP = r"(?: del? |[-/. ] ?)"
_TIME = r"(?:(?:t|,? +(?:(?:at|[àa]s|à|um|om|alle|a las) )?|:)(?<time>[0-9].*))?$"
# Each form, and whether `d` and `m` may have changed places. No text fits two of them.
_FORMS = (
    (rf"^(?<y>[0-9]{{4}})[-/.](?<m>[0-9]{{1,2}})[-/.]{_DAY}{_TIME}", False),
    (rf"^{_WEEKDAY}{_DAY}[-/.] ?(?<m>[0-9]{{1,2}})[-/.] ?{_YEAR}{_TIME}", True),
    (
        r"^(?<y>(?:19|2[01])[0-9]{2}|9999)(?<m>0[1-9]|1[0-2])(?<d>[0-9]{2})"
        r"(?:[t ]?(?<time>[0-9]{2}:?[0-9]{2}.*))?$",
        False,
    ),
    (rf"^(?<d>[0-9]{{2}})(?<m>[0-9]{{2}})(?<y>(?:19|20)[0-9]{{2}}){_TIME}", True),
    (rf"^{_WEEKDAY}{_DAY}(?:st|nd|rd|th|er|º|°)?{_GAP}?{_NAME},?{_GAP}?{_YEAR}{_TIME}", False),
    (rf"^{_WEEKDAY}{_NAME}{_GAP}{_DAY}(?:st|nd|rd|th)?(?:, ?|{_GAP}){_YEAR}{_TIME}", False),
    (rf"^(?<y>[0-9]{{4}}){_GAP}{_NAME}{_GAP}{_DAY}{_TIME}", False),
)


def split_dates(text: pl.Series) -> pl.DataFrame:
    """Return, for each cell, the date read as `dmy` and as `mdy`, and the `time` that follows.

    `open` marks the forms in which the two may differ. `ymd` is a third reading of 26-03-14.
    """
    cell = pl.col("cell")
    lowered = text.str.to_lowercase().str.replace_all(r"\s+", " ")
    rest = lowered.to_frame("cell").with_row_index()
    found = []
    for form, is_open in _FORMS:
        fits = rest["cell"].str.contains(form).fill_null(False)
        parts = rest.filter(fits).select("index", cell.str.extract_groups(form)).unnest("cell")
        found.append(parts.select("index", "y", "m", "d", "time", open=pl.lit(is_open)))
        rest = rest.filter(~fits)
        if rest["cell"].null_count() == rest.height:
            break
    parts = pl.concat([*found, rest.select("index")], how="diagonal").sort("index")
    year, month, day = pl.col("y"), pl.col("m").replace(_MONTH_NUMBERS), pl.col("d")
    as_written = _date(year, month, day)
    short = pl.col("open") & (year.str.len_bytes() == 2)
    return parts.select(
        "time",
        pl.col("open").fill_null(False),
        dmy=as_written,
        mdy=pl.when("open").then(_date(year, day, month)).otherwise(as_written),
        ymd=pl.when(short).then(_date(day, month, year)),
    )


def _date(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    century = (
        pl.when(year.str.len_bytes() == 4)
        .then(pl.lit(""))
        .when(year >= str(_FIRST_SHORT_YEAR))
        .then(pl.lit("19"))
        .otherwise(pl.lit("20"))
    )
    iso = pl.concat_str(century + year, month, day, separator="-")
    return pl.when(year != "0000").then(iso.str.to_date("%Y-%m-%d", strict=False))
