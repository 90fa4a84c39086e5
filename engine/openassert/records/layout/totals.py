"""Decides which rows are totals. Shape alone never does: it takes a label or a telling sum."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import polars as pl

from openassert.language.cells import ROW
from openassert.records.layout.candidates import PLACE
from openassert.records.layout.labels import Label
from openassert.records.layout.sums import ColumnSums, Run, currency_cells
from openassert.records.reports import PrintedTotal, SetAside, name_rows

# The weight of evidence past which sums are no longer taken for chance: see `_weight`.
_CONVINCING = 6


@dataclass(slots=True)
class _Candidate:
    place: int
    row: int
    label: int
    partial: bool
    lacks: int
    own: int
    shape: str
    run: Run | None = None
    weight: int = 0
    agreeing: tuple[str, ...] = ()
    is_total: bool = False


@dataclass
class Totals:
    is_record: pl.Series | None = None
    set_aside: list[SetAside] = field(default_factory=list)
    printed: list[PrintedTotal] = field(default_factory=list)  # by the grid's columns
    notes: list[str] = field(default_factory=list)


def find_totals(
    rows: pl.DataFrame,
    shaped: pl.DataFrame,
    amounts: Mapping[str, pl.Series],
    booked: Collection[str],
    others: list[str],
) -> Totals:
    """Judge the `shaped` rows. `booked` names those of the `amounts` that the book reads."""
    sums = {
        name: ColumnSums(values, rows, shaped)
        for name, values in amounts.items()
        if ColumnSums.can_sum(values)
    }
    traits = shaped.select(PLACE, ROW, "label", "partial", "lacks", "own", "shape")
    candidates = [_Candidate(*row) for row in traits.iter_rows()]
    _match_sums(candidates, sums, booked, currency_cells(shaped, others))
    closing = _first_closing(candidates, rows.height)
    doubtful = _judge(candidates, closing)
    places = [candidate.place for candidate in candidates if candidate.is_total]
    totals = Totals(pl.repeat(True, rows.height, eager=True).scatter(places, False))
    _report(totals, candidates, closing, {name: sums[name] for name in booked if name in sums})
    if doubtful:
        totals.notes.append(
            f"{name_rows(doubtful)}: could be a total, but is kept as a record for lack of evidence"
        )
    return totals


def _match_sums(
    candidates: list[_Candidate],
    sums: Mapping[str, ColumnSums],
    booked: Collection[str],
    currencies: Mapping[str, list[str | None]],
) -> None:
    for index, candidate in enumerate(candidates):
        has_booked = stray_id = False
        for name, column in sums.items():
            if (amount := column.amounts[index]) is None:
                continue
            has_booked |= name in booked
            if run := column.run(index, currencies):
                candidate.agreeing += (name,)
                weight = _weight(amount, run, candidate.lacks)
                if candidate.run is None or weight > candidate.weight:
                    candidate.run, candidate.weight = run, weight
            else:
                stray_id |= column.scale == 0 and not candidate.label
        if stray_id or (has_booked and not any(name in booked for name in candidate.agreeing)):
            candidate.run = None
        for column in sums.values():
            if candidate.run or candidate.label == Label.SURE:
                column.end_group()
            else:
                column.keep(index)


def _weight(amount: int, run: Run, lacks: int) -> int:
    """Weigh a sum: 5 + 5 = 10 happens by chance, and long runs or odd amounts hardly do."""
    blanks = max(min(lacks - 1, 3), 0)
    if run.records == 1:
        return blanks
    return blanks + min(run.records - 1, 4) + len(str(abs(amount)).strip("0"))


def _first_closing(candidates: list[_Candidate], height: int) -> int:
    """Return the position from which only candidates follow."""
    for candidate in reversed(candidates):
        if candidate.place != height - 1:
            break
        height -= 1
    return height


def _judge(candidates: list[_Candidate], closing: int) -> list[int]:
    """Mark the totals, and return the rows that are kept despite a sign of being one."""
    members: Counter[tuple[str, int]] = Counter()
    summing: Counter[tuple[str, int]] = Counter()
    weights: Counter[tuple[str, int]] = Counter()
    for candidate in candidates:
        family = (candidate.shape, candidate.label)
        members[family] += 1
        if candidate.run:
            summing[family] += 1
            weights[family] += candidate.weight
    # A report prints all its subtotals alike, so rows of one shape vouch for one another.
    proven = {f for f in summing if weights[f] >= _CONVINCING and summing[f] * 2 >= members[f]}
    doubtful = []
    last_total = None
    for candidate in candidates:
        vouched = (candidate.shape, candidate.label) in proven
        closes = candidate.place >= closing
        bare = candidate.label == Label.BARE and not candidate.own
        if candidate.label == Label.SURE and not candidate.own:
            candidate.is_total = True
        elif candidate.run is None:
            candidate.is_total = bare and (vouched or (closes and candidate.place > 0))
        elif candidate.label == Label.LEADING:
            candidate.is_total = vouched and (candidate.lacks > 0 or closes)
        else:
            continues = last_total == candidate.place - 1
            worded = candidate.label > Label.LEADING and not candidate.own
            candidate.is_total = (
                vouched
                or continues
                or (worded and (closes or candidate.partial or candidate.run.records > 1))
                or (closes and candidate.weight >= _CONVINCING + 2)
            )
        if candidate.is_total:
            last_total = candidate.place
        elif vouched or bare or (candidate.run and candidate.run.records > 1):
            doubtful.append(candidate.row)
    return doubtful


def _report(
    totals: Totals, candidates: list[_Candidate], closing: int, sums: Mapping[str, ColumnSums]
) -> None:
    wrong = []
    for index, candidate in enumerate(candidates):
        if not candidate.is_total:
            continue
        whole = candidate.run.from_start if candidate.run else not candidate.partial
        is_grand = whole and candidate.place >= closing
        totals.set_aside.append(SetAside(candidate.row, "total" if is_grand else "subtotal"))
        if not is_grand and candidate.run:
            continue
        for name, column in sums.items():
            if (amount := column.amounts[index]) is None or totals.is_record is None:
                continue
            computed = (
                amount
                if name in candidate.agreeing
                else column.total(totals.is_record)
                if is_grand
                else None
            )
            if computed is not None and is_grand:
                printed, summed = column.written(amount), column.written(computed)
                totals.printed.append(
                    PrintedTotal(name, candidate.row, printed, summed, amount == computed)
                )
            if amount != computed and candidate.row not in wrong[-1:]:
                wrong.append(candidate.row)
    if wrong:
        totals.notes.append(
            f"{name_rows(wrong)}: set aside as a total, but not the sum of the records above"
        )
