"""Finds the lines on which a statement or a ledger prints its balance."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

import polars as pl

from openassert.language.cells import ROW
from openassert.records.cells.signs import CURRENCY
from openassert.records.reports import SetAside, name_rows

_ENDS = 1000
_CLOSING_ROWS = 3
_CARRIED = (
    r"saldo (?:anterior|do dia|del d[ií]a|a transportar|transportado)|(?:ancien|nouveau) solde"
    r"|balance (?:(?:(?:brought|carried) )?forward|[bc]/?f)|(?:alter|neuer) (?:saldo|kontostand)"
)
# These may also describe a posting, such as an opening entry or the last instalment.
_EITHER = (
    r"s ?a ?l ?d ?o(?: (?:inicial|final|atual|actual|total|disponível|em [0-9/.]+))?"
    r"|(?:(?:opening|closing|beginning|ending) )?balance|solde(?: (?:initial|final|au [0-9/.]+))?"
    r"|(?:anfangs|end)saldo"
)
_SURE, _LABEL = (rf"(?i)^\W*(?:{words})\W*$" for words in (_CARRIED, f"{_CARRIED}|{_EITHER}"))
_ONE_WORD = r"(?i)^(?:saldo|balance|solde)$"
_DATE = r"^[0-9]{1,4}[-/.]\w{1,3}[-/.][0-9]{2,4}(?:[ T][0-9:]+)?$"
# An account or a reference has no cents, and marks the row as a posting.
_IDLE = rf"^(?:[-(\s]*(?:{CURRENCY})?[-\s]*[0-9.,'\s]*[.,][0-9]{{2}}\W*[CD]?R?|0+|[CD]|{CURRENCY})$"


def find_balances(
    rows: pl.DataFrame,
    columns: Sequence[str],
    amounts: Mapping[str, pl.Series],
    headers: Sequence[str],
) -> tuple[list[SetAside], list[str]]:
    """Return the balances, and a note on rows that could be. `amounts` are those the book reads."""
    ends = pl.concat([rows.head(_ENDS), rows.tail(_ENDS)])
    seen = ends.select(pl.col(columns).str.contains(_LABEL).any())
    labelled = [name for name in columns if seen[name].item()]
    if not labelled or not amounts:
        return [], []
    running = {str(place) for place, header in enumerate(headers) if re.match(_LABEL, header)}
    cells = pl.col([name for name in columns if name not in {*amounts, *running} - {*labelled}])
    plain = cells.str.contains(f"{_DATE}|{_IDLE}") | cells.str.contains(_LABEL)
    found = (
        rows.with_row_index("#place")
        .filter(pl.any_horizontal(pl.col(labelled).str.contains(_LABEL)))
        .filter(pl.all_horizontal(True, plain.fill_null(True)))
        .select(
            "#place",
            ROW,
            sure=pl.any_horizontal(pl.col(labelled).str.contains(_SURE)).fill_null(False),
            bare=pl.any_horizontal(pl.col(labelled).str.contains(_ONE_WORD)).fill_null(False),
            dated=pl.any_horizontal(pl.col(columns).str.contains(_DATE)).fill_null(False),
        )
    )
    summable = [values for values in amounts.values() if values.dtype == pl.Decimal]
    has_dates = ends.select(pl.any_horizontal(pl.col(columns).str.contains(_DATE)).any()).item()
    proven = set().union(*(_running(values, found["#place"]) for values in summable))
    balances, kept = [], []
    for place, row, sure, bare, dated in found.iter_rows():
        is_unfilled = not any(rows[name][place] for name in amounts)
        # One word alone could be a supplier's name, on a record that lacks its date.
        is_undated = has_dates and not dated and (not bare or place >= rows.height - _CLOSING_ROWS)
        if sure or is_unfilled or is_undated or place in proven:
            balances.append(SetAside(row, "balance"))
        else:
            kept.append(row)
    doubt = "could be a balance, but is kept as a record for lack of evidence"
    return balances, [f"{name_rows(kept)}: {doubt}"] if kept else []


def _running(values: pl.Series, places: pl.Series) -> set[int]:
    """Return the places whose amounts differ by just what the records between them move."""
    stated = values.gather(places).to_list()
    so_far = values.fill_null(0).cum_sum().gather(places).to_list()
    proven: set[int] = set()
    for index in range(1, len(places)):
        before, after = stated[index - 1], stated[index]
        if before is not None and after is not None and places[index] - places[index - 1] > 1:
            moved: Decimal = so_far[index] - after - so_far[index - 1]
            if moved and abs(after - before) == abs(moved):
                proven |= {places[index - 1], places[index]}
    return proven
