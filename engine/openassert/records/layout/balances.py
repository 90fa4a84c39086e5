"""Finds the lines on which a statement or a ledger prints its balance."""

import re
from collections.abc import Callable, Mapping, Sequence

import polars as pl

from openassert.language.cells import ROW
from openassert.records.cells.context import only_where
from openassert.records.cells.signs import CURRENCY
from openassert.records.reports import SetAside, name_rows

_ENDS = 1000
_CLOSING_ROWS = 3
_CARRIED = (
    r"saldo (?:anterior|(?:total disponível )?(?:do |del )?d[ií]a|a transportar|transportado)"
    r"|(?:ancien|nouveau) solde|(?:alter|neuer) (?:saldo|kontostand)"
    r"|balance (?:forward|[bc]/?f)|(?:balance )?(?:brought|carried) forward"
    r"|(?:opening|closing|beginning|ending) balance as (?:of|at) (?:\w+ )?[0-9][\w/., -]*[0-9]"
)
# These may also describe a posting, such as an opening entry or the last instalment.
_EITHER = (
    r"s ?a ?l ?d ?o(?: (?:inicial|final|atual|actual|total|disponível|em [0-9/.]+))?"
    r"|(?:(?:opening|closing|beginning|ending|history) )?balance"
    r"|solde(?: (?:initial|final|au [0-9/.]+))?"
    r"|(?:anfangs|end)saldo|kontostand(?: (?:am|vom) [0-9.]+)?|übertrag"
)
_SURE, _LABEL = (rf"(?i)^\W*(?:{words})\W*$" for words in (_CARRIED, f"{_CARRIED}|{_EITHER}"))
_ONE_WORD = r"(?i)^(?:saldo|balance|solde|übertrag)$"
_DATE = (
    r"^(?:[0-9]{1,4}[-/.]\w{1,3}[-/.][0-9]{2,4}(?:[ T][0-9:]+)?"
    r"|[0-9]{1,2} \p{L}{3,9} [0-9]{4}|20[0-9]{2}[01][0-9][0-3][0-9])$"
)
# An account or a reference has no cents, and marks the row as a posting.
_IDLE = rf"^(?:[-(\s]*(?:{CURRENCY})?[-\s]*[0-9.,'\s]*[.,][0-9]{{2}}\W*[CD]?R?|0+|[CD]|{CURRENCY})$"


def find_balances(
    rows: pl.DataFrame,
    columns: Sequence[str],
    amounts: Mapping[str, pl.Series],
    headers: Sequence[str],
    netted: Callable[[], Mapping[str, pl.Series]],
) -> tuple[list[SetAside], list[str]]:
    """Return the balances, and a note on rows that could be.

    `amounts` are those the book reads, and `netted` gives them with an indicator's signs.
    """
    ends = pl.concat([rows.head(_ENDS), rows.tail(_ENDS)])
    seen = ends.select(pl.col(columns).str.contains(_LABEL).any())
    labelled = [name for name in columns if seen[name].item()]
    if not labelled or not amounts:
        return [], []
    running = {str(place) for place, header in enumerate(headers) if re.match(_LABEL, header)}
    # What every row says, such as the statement's account, tells of no posting.
    varying = rows.select((pl.col(columns) != pl.col(columns).drop_nulls().first()).any())
    constant = {n for n in columns if not varying[n].item() and rows[n].count() * 2 > rows.height}
    ignored = {*amounts, *running, *(constant if rows.height > 2 else ())} - {*labelled}
    cells = pl.col([name for name in columns if name not in ignored])
    plain = cells.str.contains(f"{_DATE}|{_IDLE}") | cells.str.contains(_LABEL)
    found = (
        rows.with_row_index("#place")
        .filter(pl.any_horizontal(pl.col(labelled).str.contains(_LABEL)))
        .select(
            "#place",
            ROW,
            plain=pl.all_horizontal(True, plain.fill_null(True)),
            sure=pl.any_horizontal(pl.col(labelled).str.contains(_SURE)).fill_null(False),
            bare=pl.any_horizontal(pl.col(labelled).str.contains(_ONE_WORD)).fill_null(False),
            dated=pl.any_horizontal(pl.col(columns).str.contains(_DATE)).fill_null(False),
            unfilled=pl.all_horizontal(pl.col(list(amounts)).is_null()),
        )
    )
    summable = [v for v in (*amounts.values(), *netted().values()) if v.dtype == pl.Decimal]
    has_dates = ends.select(pl.any_horizontal(pl.col(columns).str.contains(_DATE)).any()).item()

    def proven_among(lines: pl.DataFrame) -> set[int]:
        undated = (~lines["dated"] & has_dates).to_list()
        return set().union(*(_running(values, lines["#place"], undated) for values in summable))

    proven = proven_among(found.filter("plain"))
    if not found["plain"].all():
        for lines in (found, found.filter(~pl.col("bare"))):
            # Among many postings of such a name, a few would fit by chance.
            if len(fitting := proven_among(lines)) * 2 > lines.height:
                proven |= fitting
    balances, kept = [], []
    for place, row, is_plain, sure, bare, dated, unfilled in found.iter_rows():
        # One word alone could be a supplier's name, on a record that lacks its date.
        undated = has_dates and not dated and (not bare or place >= rows.height - _CLOSING_ROWS)
        if place in proven or (sure or unfilled or undated if is_plain else sure and unfilled):
            balances.append(SetAside(row, "balance"))
        else:
            kept.append(row)
    doubt = "could be a balance, but is kept as a record for lack of evidence"
    return balances, [f"{name_rows(kept)}: {doubt}"] if kept else []


def _running(values: pl.Series, lines: pl.Series, undated: list[bool]) -> set[int]:
    """Return the places whose amounts differ by just what the records between them move."""
    places, stated = lines.to_list(), values.gather(lines).to_list()
    is_line = pl.int_range(len(values), dtype=pl.UInt32, eager=True).is_in(lines.implode())
    moves = only_where(~is_line, values).fill_null(0).cum_sum()
    so_far = moves.gather(lines).to_list()
    proven: set[int] = set()
    # A page's foot carries the sum of the records so far.
    if places and places[0] > 1 and undated[0] and so_far[0] and stated[0] == so_far[0]:
        proven.add(places[0])
    for index in range(1, len(places)):
        before, after, pair = stated[index - 1], stated[index], places[index - 1 : index + 1]
        if before is None or after is None:
            continue
        moved = so_far[index] - so_far[index - 1]
        if pair[1] - pair[0] == 1:
            if before == after and pair[0] in proven:
                proven.add(pair[1])
            # Some statements print both balances together, above or below the records.
            moved = moves[-1] if len(places) == 2 else 0
        if moved and abs(after - before) == abs(moved):
            proven.update(pair)
    return proven
