"""Judges the last records where their amount is the sum of all the others, whatever their shape."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

import polars as pl

from openassert.language.cells import ROW
from openassert.records.cells.context import only_where
from openassert.records.layout.candidates import date_columns
from openassert.records.layout.labels import Label, label_of
from openassert.records.layout.reconciling import Totals
from openassert.records.layout.sums import ColumnSums, Run
from openassert.records.layout.totals import CONVINCING, weigh
from openassert.records.reports import PrintedTotal, SetAside

_LAST_ROWS = 8
# Below this weight the sum is as common as 100 + 200 = 300, and alone deserves no note.
_NOTABLE = 4
_RESULT = r"(?i)\b(?:ergebnis|balance|saldo|solde|net movement|summary|cumul|razem)\b|:$"


def find_closing_totals(
    rows: pl.DataFrame,
    columns: Sequence[str],
    amounts: Mapping[str, pl.Series],
    dates: Mapping[str, pl.Series],
    is_record: pl.Series | None,
) -> Totals:
    """`amounts` and `dates` are the columns that the book reads as such."""
    found = Totals()
    summable = {name: values for name, values in amounts.items() if ColumnSums.can_sum(values)}
    if is_record is not None:
        summable = {name: only_where(is_record, values) for name, values in summable.items()}
    sums = {name: _repeating_the_sum(values) for name, values in summable.items()}
    for place in sorted({place for places, _ in sums.values() for place in places}):
        stated = {n: values[place] for n, values in summable.items() if values[place]}
        if not all(place in sums[name][0] for name in stated):
            continue
        records = max(sums[name][1] for name in stated)
        units = (int(summable[name].to_physical()[place]) for name in stated)
        weight = max(weigh(amount, Run(records, True), 0) for amount in units)
        row, number = rows[place], rows[ROW][place]
        label = max(row.select(label_of(pl.col(name)).alias(name) for name in columns).row(0))
        sounds_final = row.select(pl.any_horizontal(pl.col(columns).str.contains(_RESULT))).item()
        first = min(sums[name][0][-1] for name in stated)
        days = dates or date_columns(rows, columns)
        undated = _lacks_date(days, place, first, is_record)
        # Two amounts and their sum under a name may be a net, its tax and the payment.
        telling = label >= Label.TRAILING or (undated and (records > 2 or label or sounds_final))
        if label == Label.SURE or (telling and weight >= CONVINCING):
            found.set_aside.append(SetAside(number, "total"))
            for name, amount in stated.items():
                written = format(amount, "f")
                found.printed.append(PrintedTotal(name, number, written, written, True))
        elif label or undated or weight >= _NOTABLE:
            found.doubtful.append(number)
    return found


def _repeating_the_sum(values: pl.Series) -> tuple[list[int], int]:
    """Return the last places whose amounts each equal the sum of the records, and their count."""
    tail = enumerate(values.tail(_LAST_ROWS), max(len(values) - _LAST_ROWS, 0))
    filled: list[tuple[int, Decimal]] = [(place, amount) for place, amount in tail if amount]
    if not filled:
        return [], 0
    units = values.to_physical()
    last, rest = int(units[filled[-1][0]]), int(units.sum())
    places = []
    for place, amount in reversed(filled):
        if amount != filled[-1][1]:
            break
        places.append(place)
        rest -= last
        if rest == last and (records := int((units != 0).sum()) - len(places)) > 1:
            return places, records
    return [], 0


def _lacks_date(
    dates: Mapping[str, pl.Series], place: int, end: int, is_record: pl.Series | None
) -> bool:
    """A missing date says nothing where records lack theirs too, as a journal's lines may."""
    if not dates:
        return False
    dated = pl.select(pl.any_horizontal(days.is_not_null() for days in dates.values())).to_series()
    above = dated.head(end)
    if is_record is not None:
        above = above.filter(is_record.head(end))
    return not dated[place] and int(above.sum()) >= len(above) * 0.8
