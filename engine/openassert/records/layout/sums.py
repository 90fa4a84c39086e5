"""Tells whether an amount is the sum of a run of records above it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import NamedTuple

import polars as pl

from openassert.records.layout.candidates import CURRENCY_CELL, PLACE

# Beyond this a running sum could overflow, and no report's total has so many digits.
_MAX_DIGITS = 28
_MAX_CURRENCIES = 60


class Run(NamedTuple):
    records: int  # how many were summed
    from_start: bool


@dataclass
class _Running:
    """The sum and count of some records above each candidate. Entry 0 is the top of the file."""

    sums: list[int]
    counts: list[int]
    earliest: dict[int, int] | None = None

    def run(self, candidate: int, amount: int) -> Run | None:
        end = candidate + 1
        wanted = self.sums[end] - amount
        if self.sums[candidate] == wanted and self.counts[candidate] < self.counts[end]:
            start = candidate
        else:
            if self.earliest is None:
                places = range(len(self.sums) - 1, -1, -1)
                self.earliest = dict(zip(reversed(self.sums), places, strict=True))
            start = self.earliest.get(wanted, end)
        records = self.counts[end] - self.counts[start]
        return Run(records, wanted == 0) if records > 0 else None


class ColumnSums:
    """One column's amounts, in units of its last place, summed up to each candidate row."""

    def __init__(
        self,
        name: str,
        values: pl.Series,
        rows: pl.DataFrame,
        candidates: pl.DataFrame,
        currencies: Mapping[str, list[str | None]],
    ) -> None:
        # The nearest column of currencies comes first, and of two as near, the one to the right.
        nearest = sorted(currencies, key=lambda other: abs(int(other) - int(name) - 0.1))
        self._currencies = {column: currencies[column] for column in nearest}
        self.scale = values.dtype.scale if isinstance(values.dtype, pl.Decimal) else 0
        self._rows, self._places = rows, candidates[PLACE]
        units = values.to_physical()
        self.amounts: list[int | None] = units.gather(self._places).to_list()
        is_record = ~pl.int_range(len(values), dtype=pl.UInt32, eager=True).is_in(
            self._places.implode()
        )
        self._counted = is_record & units.is_not_null()
        self._units = units.fill_null(0)
        self._running = {("", ""): self._accumulate(self._counted)}
        # Candidates that prove to be records belong in later totals.
        self._kept_in_group = self._kept_in_all = 0

    @staticmethod
    def can_sum(values: pl.Series) -> bool:
        return isinstance(values.dtype, pl.Decimal) and (values.dtype.precision or 0) <= _MAX_DIGITS

    def run(self, candidate: int) -> Run | None:
        """Return the records that the candidate's amount sums: all, or those in its currency."""
        amount = self.amounts[candidate]
        if amount is None:
            return None
        everything = self._running["", ""]
        if run := everything.run(candidate, amount):
            return run
        for kept in (self._kept_in_group, self._kept_in_all):
            if kept and (run := everything.run(candidate, amount - kept)):
                return run
        for column, cells in self._currencies.items():
            running = self._in_currency(column, cells[candidate])
            if running and (run := running.run(candidate, amount)):
                return run
        return None

    def keep(self, candidate: int) -> None:
        self._kept_in_group += self.amounts[candidate] or 0
        self._kept_in_all += self.amounts[candidate] or 0

    def end_group(self) -> None:
        self._kept_in_group = 0

    def total(self, candidate: int, is_record: pl.Series) -> int:
        """Return the sum of all records, or of those in the currency that the candidate names."""
        for column, cells in self._currencies.items():
            if (chosen := self._rows[column].eq_missing(cells[candidate] or "") & is_record).any():
                return int(self._units.filter(chosen).sum())
        return int(self._units.filter(is_record).sum())

    def written(self, units: int) -> str:
        return format(Decimal(units).scaleb(-self.scale, Context(prec=60)), "f")

    def _in_currency(self, column: str, currency: str | None) -> _Running | None:
        if currency is None:
            return None
        if (column, currency) not in self._running and len(self._running) <= _MAX_CURRENCIES:
            chosen = self._counted & self._rows[column].eq_missing(currency)
            self._running[column, currency] = self._accumulate(chosen)
        return self._running.get((column, currency))

    def _accumulate(self, chosen: pl.Series) -> _Running:
        sums = (self._units * chosen.cast(pl.Int128)).cum_sum().gather(self._places)
        counts = chosen.cum_sum().gather(self._places)
        return _Running([0, *sums.to_list()], [0, *counts.to_list()])


def currency_cells(candidates: pl.DataFrame, columns: list[str]) -> dict[str, list[str | None]]:
    """Return the currencies that candidates name, by column."""
    named = candidates.select(
        pl.when(pl.col(name).str.contains(CURRENCY_CELL)).then(name) for name in columns
    )
    return {cells.name: cells.to_list() for cells in named if cells.null_count() < cells.len()}
