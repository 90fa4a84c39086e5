"""Separates totals from records, and compares each printed total with the records' own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import polars as pl

from openassert.language.cells import ROW
from openassert.records.layout.candidates import PLACE
from openassert.records.layout.sums import ColumnSums, currency_cells
from openassert.records.layout.totals import Candidate, mark_totals
from openassert.records.reports import PrintedTotal, SetAside, name_rows


@dataclass(frozen=True, eq=False)
class Totals:
    is_record: pl.Series | None = None  # None where every row is one
    set_aside: list[SetAside] = field(default_factory=list)
    printed: list[PrintedTotal] = field(default_factory=list)  # by the grid's columns
    notes: list[str] = field(default_factory=list)
    doubtful: list[int] = field(default_factory=list)  # records that could be totals


def find_totals(
    rows: pl.DataFrame,
    shaped: pl.DataFrame,
    amounts: Mapping[str, pl.Series],
    booked: Collection[str],
    others: list[str],
) -> Totals:
    """Judge the `shaped` rows. `booked` names those of the `amounts` that the book reads."""
    currencies = currency_cells(shaped, others)
    sums = {
        name: ColumnSums(name, values, rows, shaped, currencies)
        for name, values in amounts.items()
        if ColumnSums.can_sum(values)
    }
    traits = shaped.select(PLACE, ROW, "label", "partial", "lacks", "own", "shape")
    candidates = [Candidate(*row) for row in traits.iter_rows()]
    mark_totals(candidates, sums, booked, rows.height)
    places = pl.Series([one.place for one in candidates if one.is_total], dtype=pl.UInt32)
    is_record = pl.repeat(True, rows.height, eager=True).scatter(places, False)
    totals = Totals(is_record if len(places) else None)
    wrong: dict[int, None] = {}
    for index, total in enumerate(candidates):
        if not total.is_total:
            continue
        is_grand = total.closes and (total.run.from_start if total.run else not total.partial)
        totals.set_aside.append(SetAside(total.row, "total" if is_grand else "subtotal"))
        for name in booked if is_grand or total.run is None else ():
            if name not in sums or (amount := sums[name].amounts[index]) is None:
                continue
            agrees = name in total.agreeing
            if is_grand:
                computed = amount if agrees else sums[name].total(index, is_record)
                agrees = amount == computed
                written = (sums[name].written(amount), sums[name].written(computed))
                totals.printed.append(PrintedTotal(name, total.row, *written, agrees))
            if not agrees:
                wrong[total.row] = None
    if wrong:
        remark = "set aside as a total, but not the sum of the records above"
        totals.notes.append(f"{name_rows(list(wrong))}: {remark}")
    totals.doubtful.extend(one.row for one in candidates if one.doubtful)
    return totals
