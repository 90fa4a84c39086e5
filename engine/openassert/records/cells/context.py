"""What the reading of one column needs to know, and what it learns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import polars as pl

from openassert.records.options import ReadOptions


@dataclass(frozen=True, eq=False)
class Cells:
    values: pl.Series  # null where blank or unreadable
    unreadable: pl.Series | None = None  # the text of unreadable cells; None if there is none


@dataclass(frozen=True)
class ColumnContext:
    file: str
    header: str
    options: ReadOptions
    timezone: str
    sensitive: bool = False
    # The notation is known to be ISO dates and point decimals, whatever the cells suggest.
    standard: bool = False
    separator: str = ""
    # By header, the file's other columns of this kind, which may settle what this one leaves open.
    neighbours: Callable[[], Iterable[tuple[str, pl.Series]]] = tuple
    placeholders: tuple[str, ...] = ()
    # Where given, it receives each amount's `currency` and `written` text, and none is refused.
    marks: list[pl.DataFrame] | None = None
    notes: list[str] = field(default_factory=list)
    conventions: dict[str, str] = field(default_factory=dict)

    def note(self, text: str) -> None:
        self.notes.append(f'column "{self.header}": {text}')

    def blanked(self, cells: pl.Series) -> pl.Series:
        """Return text or numbers without the placeholders, before these can sway a convention."""
        if not self.placeholders:
            return cells
        text = cells.cast(pl.String)
        text = text.str.strip_suffix(".0") if cells.dtype.is_float() else text
        return only_where(~text.is_in(self.placeholders), cells)

    def quote(self, value: str) -> str:
        return "a value" if self.sensitive else f'"{value[:40]}"'


def cells_of(text: pl.Series, values: pl.Series) -> Cells:
    """Pair values with the text that they came from: filled text with no value is unreadable."""
    if values.null_count() == text.null_count():
        return Cells(values)
    return Cells(values, only_where(values.is_null(), text))


def only_where(keep: pl.Series, values: pl.Series) -> pl.Series:
    return pl.select(pl.when(keep).then(values)).to_series()


def evaluate(cells: pl.Series, expression: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """Apply an expression through the lazy engine, which spreads the rows over the cores."""
    return cells.to_frame("cell").lazy().select(expression(pl.col("cell"))).collect().to_series()


def mend(cells: pl.Series, odd: pl.Series, repair: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Repair the odd cells alone, so that a slow path costs in proportion to its use."""
    odd = odd.fill_null(False)
    if not odd.any():
        return cells
    if odd.all():
        return repair(cells)
    places = only_where(odd, odd.cum_sum().cast(pl.Int64) - 1)
    return repair(cells.filter(odd)).gather(places).zip_with(odd, cells)
