"""Picks the few rows that are shaped like a total, so that only they need a closer look."""

from collections.abc import Collection, Sequence

import polars as pl

from openassert.language.cells import ROW
from openassert.records.cells.signs import CURRENCY
from openassert.records.layout.furniture import FILLED
from openassert.records.layout.labels import (
    DAY_TOTAL,
    GROUP_LABEL,
    PART_WORD,
    TOTAL_WORD,
    Label,
    label_of,
)

PLACE = "#place"
CURRENCY_CELL = rf"^(?:{CURRENCY}|[A-Z]{{3}})$"

_SAMPLE = 2000
_FIGURE = (
    rf"^[-+(]?\s*(?:{CURRENCY}\s*)?[-(]?[0-9][0-9.,'\s]*\s*(?:{CURRENCY})?[-)]?"
    r"(?:\s*[CD]R|\s[CD])?$"
)
_DATE = r"^[0-9]{1,4}[-/.]\w{1,3}[-/.][0-9]{2,4}"
_STARS = r"^\*{1,9}$"


def figure_columns(rows: pl.DataFrame, columns: Sequence[str]) -> list[str]:
    """Return those of the columns that hold numbers."""
    cells = pl.col(columns)
    figures = (cells.str.contains(_FIGURE) & ~cells.str.contains(_DATE)).mean()
    shares = _sample(rows).select(figures)
    return [name for name in shares.columns if (shares[name].item() or 0) >= 0.8]


def date_columns(rows: pl.DataFrame, columns: Sequence[str]) -> dict[str, pl.Series]:
    """Return the columns that hold dates, each with nothing but its dates."""
    shares = _sample(rows).select(pl.col(columns).str.contains(_DATE).mean())
    dated = [name for name in shares.columns if (shares[name].item() or 0) >= 0.5]
    return {name: rows[name].str.extract(_DATE, 0) for name in dated}


def find_candidates(
    rows: pl.DataFrame, amounts: Sequence[str], others: Sequence[str], identifying: Collection[str]
) -> pl.DataFrame:
    """Return the rows with a total's label, or with amounts and nothing that tells of one record.

    `identifying` names the book's keys and dates. The result has the grid's columns, `PLACE` (the
    row's position), `label`, `partial` (a subtotal's label), `lacks` (how many cells that records
    have are blank), `own` (how many cells are the row's own), and `shape` (which are filled).
    """
    starred = _starred_columns(rows, others)
    has_stars = pl.any_horizontal(False, pl.col(starred).is_not_null())
    usual = _usual_columns(rows.filter(~has_stars) if starred else rows, others)
    lacks = pl.sum_horizontal(pl.lit(0), pl.col(usual).is_null())
    # A label may stand in the first column even where that holds numbers.
    labelled = list(dict.fromkeys(["0", *others]))
    worded = pl.any_horizontal(pl.col(labelled).str.contains(TOTAL_WORD)).fill_null(False)
    rows = rows.with_row_index(PLACE)
    # Where one or two columns say everything, a label leaves none blank.
    thin = rows.lazy().filter((lacks > 0) | worded if len(usual) <= 2 else lacks > 0).collect()
    if thin.is_empty():
        return thin
    above = rows.select(labelled)[(thin[PLACE].cast(pl.Int64) - 1).clip(0)]
    thin = thin.with_columns(above.select(pl.all().name.prefix("above")))
    live = [name for name in others if thin[name].null_count() < thin.height]
    live = [name for name in live if name not in starred]
    daily = pl.any_horizontal(pl.col(labelled).str.contains(DAY_TOTAL)).fill_null(False)
    owned = (_is_own(name, name in identifying, daily) for name in live)
    own = pl.sum_horizontal(pl.lit(0), *owned)
    repeats = pl.sum_horizontal(pl.lit(0), *(_is_repeated(name) for name in live))
    stars_label = pl.when(has_stars).then(int(Label.NAMED)).otherwise(int(Label.NONE))
    label = pl.max_horizontal(stars_label, *(label_of(pl.col(name)) for name in {"0", *live}))
    partial = pl.any_horizontal(pl.col(labelled).str.contains(PART_WORD), pl.col(starred) == "*")
    shape = pl.concat_str(pl.col(*amounts, *others).is_null().cast(pl.UInt8))
    has_amount = pl.any_horizontal(pl.col(amounts).is_not_null())
    shaped = (
        thin.lazy()
        .with_columns(lacks=lacks, own=own)
        .filter(pl.col("own") <= 1)
        .with_columns(label=label)
        .filter(
            pl.when(pl.col("label") == Label.NONE)
            # A name repeated from the row above may be the group's, if most else is blank.
            .then((pl.col("own") == 0) & (pl.col("lacks") > repeats))
            .when(pl.col("label") < Label.BARE)
            .then(pl.col("own") == 0)
            .otherwise(True),
            has_amount | (pl.col("label") >= Label.NAMED),
        )
        .with_columns(partial=partial.fill_null(False), shape=shape)
        .collect()
    )
    traits = ("label", "partial", "lacks", "own", "shape")
    return _with_groups_named(shaped, rows, labelled).select(PLACE, ROW, *amounts, *others, *traits)


def _starred_columns(rows: pl.DataFrame, columns: Sequence[str]) -> list[str]:
    """Return the otherwise empty columns in which SAP marks each level of totals with a star."""
    sparse = [name for name in columns if 0 < rows[name].null_count() < rows.height]
    sample = _sample(rows)
    likely = (name for name in sparse if sample[name].str.contains(_STARS).all())
    return [name for name in likely if rows[name].drop_nulls().str.contains(_STARS).all()]


def _with_groups_named(shaped: pl.DataFrame, rows: pl.DataFrame, texts: list[str]) -> pl.DataFrame:
    """Make a label sure where it repeats a heading, or a cell of the row above."""
    is_named = shaped["label"] == Label.NAMED
    if not is_named.any():
        return shaped
    alone = rows.filter(pl.col(FILLED) == 1).select(pl.coalesce(pl.exclude(PLACE, ROW, FILLED)))
    names = (pl.col(text).str.extract(GROUP_LABEL, 1) for text in texts)
    name = pl.col("#name")
    above = (pl.col(f"above{text}") == name for text in texts)
    repeats = pl.any_horizontal(name.is_in(alone.to_series().implode()), *above)
    label = pl.when(repeats & is_named).then(int(Label.SURE)).otherwise("label")
    return shaped.with_columns(pl.coalesce(names).alias("#name")).with_columns(label=label)


def _sample(rows: pl.DataFrame) -> pl.DataFrame:
    if rows.height <= _SAMPLE:
        return rows
    return pl.concat([rows.head(_SAMPLE // 2), rows.tail(_SAMPLE // 2)])


def _usual_columns(rows: pl.DataFrame, columns: Sequence[str]) -> list[str]:
    """Return the columns that a record nearly always fills. Totals may outnumber the records."""
    sample = _sample(rows)
    if not columns or sample.is_empty():
        return []
    fuller = sample.filter(pl.col(FILLED) * 3 >= pl.col(FILLED).quantile(0.9, "higher") * 2)
    shares = fuller.select(pl.col(columns).is_not_null().mean())
    most = max(shares.row(0))
    return [name for name in columns if most and shares[name].item() >= most * 0.8]


def _is_repeated(name: str) -> pl.Expr:
    cell = pl.col(name)
    return ((cell == pl.col(f"above{name}")) & ~cell.str.contains(CURRENCY_CELL)).fill_null(False)


def _is_own(name: str, identifying: bool, daily: pl.Expr) -> pl.Expr:
    """Count a cell that no total would hold. A key or a date counts double, which rules one out."""
    cell = pl.col(name)
    # A day's total is the one kind that has a date.
    unlabelled = ~cell.str.contains(TOTAL_WORD) & ~(daily & cell.str.contains(_DATE))
    if identifying:
        return unlabelled.fill_null(False).cast(pl.Int32) * 2
    copied = (cell == pl.col(f"above{name}")).fill_null(False) & ~cell.str.contains(_DATE)
    own = unlabelled & ~copied & ~cell.str.contains(CURRENCY_CELL)
    return own.fill_null(False).cast(pl.Int32)
