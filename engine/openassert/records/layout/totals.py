"""Decides which rows are totals. Shape alone never does: it takes a label or a telling sum."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from openassert.records.layout.labels import Label
from openassert.records.layout.sums import ColumnSums, Run

# The weight of evidence past which sums are no longer taken for chance: see `weigh`.
CONVINCING = 6


@dataclass(slots=True)
class Candidate:
    place: int
    row: int
    label: int
    partial: bool
    lacks: int
    own: int
    shape: str
    closes: bool = False  # no record follows it
    numbered: bool = False  # it holds a whole number that sums nothing, as an id would
    run: Run | None = None
    weight: int = 0
    agreeing: tuple[str, ...] = ()
    is_total: bool = False
    doubtful: bool = False  # kept as a record, despite a sign of being a total


def mark_totals(
    candidates: list[Candidate], sums: Mapping[str, ColumnSums], booked: Collection[str], rows: int
) -> None:
    """`booked` names the columns of `sums` that the book reads."""
    for from_end, candidate in enumerate(reversed(candidates), 1):
        if candidate.place != rows - from_end:
            break
        candidate.closes = True
    for index, candidate in enumerate(candidates):
        _match_sums(candidate, index, sums, booked)
    families: defaultdict[tuple[str, int], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        families[candidate.shape, candidate.label].append(candidate)
    proven = {family for family, members in families.items() if _is_proven(members)}
    head, end = None, -1  # the first row of the latest block of totals, and where that ends
    for candidate in candidates:
        family = (candidate.shape, candidate.label)
        block = head if candidate.place == end else None
        candidate.is_total = _is_total(candidate, family in proven, len(families[family]), block)
        if candidate.is_total:
            head, end = block or candidate, candidate.place + 1
        else:
            candidate.doubtful = family in proven or _is_suspect(candidate)


def _match_sums(
    candidate: Candidate, index: int, sums: Mapping[str, ColumnSums], booked: Collection[str]
) -> None:
    has_booked = booked_agrees = False
    for name, column in sums.items():
        if (amount := column.amounts[index]) is None:
            continue
        has_booked |= name in booked
        if run := column.run(index):
            booked_agrees |= name in booked
            candidate.agreeing += (name,)
            weight = weigh(amount, run, candidate.lacks)
            if candidate.run is None or weight > candidate.weight:
                candidate.run, candidate.weight = run, weight
        elif column.scale == 0 and (name not in booked or len(booked) > 1):
            candidate.numbered = True
    if (candidate.numbered and candidate.label < Label.BARE) or (has_booked and not booked_agrees):
        candidate.run = None
    for column in sums.values():
        if candidate.run or candidate.label == Label.SURE:
            column.end_group()
        else:
            column.keep(index)


def weigh(amount: int, run: Run, lacks: int) -> int:
    """Weigh a sum: 5 + 5 = 10 happens by chance, and long runs or odd amounts hardly do."""
    blanks = max(min(lacks - 1, 3), 0)
    if run.records == 1:
        return blanks
    return blanks + min(run.records - 1, 4) + len(str(abs(amount)).strip("0"))


def _is_proven(family: list[Candidate]) -> bool:
    """A report prints all its subtotals alike, so rows of one shape vouch for one another."""
    summing = [(member.run.records, member.weight) for member in family if member.run]
    return (
        len(summing) * 2 >= len(family)
        and sum(weight for _, weight in summing) >= CONVINCING
        # Rows that only ever repeat one amount are as likely the other side of a journal entry.
        and any(records > 1 for records, _ in summing)
    )


def _is_total(candidate: Candidate, vouched: bool, alike: int, block: Candidate | None) -> bool:
    """`block` is the first of the totals that stand right above the row, if any do."""
    label, run = candidate.label, candidate.run
    if label == Label.SURE and not candidate.own:
        return True
    if run is None:
        if label == Label.BARE and not candidate.own and not candidate.numbered:
            return vouched or (candidate.closes and alike == 1 and candidate.place > 0)
        # A further line of a total, as for another currency, is no record even if it is wrong.
        return vouched and not label and block is not None and block.shape != candidate.shape
    if label == Label.LEADING:
        return vouched and (candidate.lacks > 0 or candidate.closes)
    if vouched or (candidate.closes and candidate.weight >= CONVINCING):
        return True
    if label and not candidate.own:
        if candidate.closes and run.from_start and alike == 1:
            return True
        # A sum of one record could be a duplicate of it, which is what an audit looks for.
        if run.records == 1:
            return candidate.partial and candidate.lacks > 1
        return label >= Label.BARE or candidate.lacks > 0
    return block is not None and not candidate.own


def _is_suspect(candidate: Candidate) -> bool:
    if candidate.run and candidate.run.records > 1:
        return True
    if candidate.own or (candidate.numbered and candidate.label != Label.NAMED):
        return False
    return candidate.label >= Label.TRAILING or (candidate.closes and candidate.lacks > 1)
