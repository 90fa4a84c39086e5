"""Decides which of a workbook's sheets feed a table, so that no record is counted twice."""

import re
from collections.abc import Sequence
from itertools import combinations

import polars as pl

from openassert.errors import InputError
from openassert.language.types import NUMERIC
from openassert.records.matching.headers import HeaderMatch
from openassert.records.matching.names import folded
from openassert.records.source import Grid, Source

Rival = tuple[Source, HeaderMatch]

# What people call a sheet that restates others. "Jan (2)" is how a spreadsheet names a copy.
_RESTATING = re.compile(
    r"(?<![^\W_])(?:summary|totals?|overview|pivot|all|combined|consolidated|ytd|copy|backup|old"
    r"|gesamt|summe|übersicht|kopie|résumé|synthèse|copie|resumen|resumo|c[oó]pia)(?![^\W_])"
    r"|\(\d+\)\s*$",
    re.IGNORECASE,
)
_FEWEST_SUMMED = 4
_HALF_CENT = 0.005


def choose_sheets(rivals: Sequence[Rival]) -> tuple[list[Source], list[str]]:
    """Of one workbook's sheets that fit one table, return those to read, and what to say."""
    table = rivals[0][1].table
    names = {folded(name) for name in (table.name, *table.aka)}
    named = [rival for rival in rivals if folded(_title(rival)) in names]
    most = max(len(match.positions) for _, match in named or rivals)
    kept = [
        rival
        for rival in rivals
        if rival in named
        or (len(rival[1].positions) >= most if named else len(rival[1].positions) * 2 > most)
    ]
    notes = [
        f"Left out: {rival[0].name} has only {len(rival[1].positions)} of the columns of "
        f"{table.name}, where another sheet has {most}."
        for rival in rivals
        if rival not in kept
    ]
    if len(kept) > 1:
        notes += _check_stacking(kept, by_name=0 < len(named) < len(kept))
    sheets = "the sheet" if len(kept) == 1 else f"{len(kept)} sheets, one below another:"
    file = rivals[0][0].name.removesuffix(f"#{_title(rivals[0])}")
    read = f"{file}: {table.name} was read from {sheets} {_listed(kept)}."
    return [source for source, _ in kept], [read, *notes]


def _check_stacking(rivals: Sequence[Rival], by_name: bool) -> list[str]:
    def stop(doubt: str) -> InputError:
        path, table = rivals[0][0].path, rivals[0][1].table.name
        return InputError(
            f"{path}: the sheets {_listed(rivals)} fit the table {table}, but {doubt}, so "
            f'records could be counted twice. Pick one, as with --sheet "{_title(rivals[0])}", '
            f'or name each one to read as an input: "{path}#{_title(rivals[0])}".'
        )

    filled = [rival for rival in rivals if _records(rival).height]
    for one, other in combinations(filled, 2):
        headers = [{folded(header) for header in m.heading.written} - {""} for _, m in (one, other)]
        nested = headers[0] <= headers[1] or headers[1] <= headers[0]
        if not nested or one[1].positions.keys() != other[1].positions.keys():
            raise stop(f"{_listed([one, other], ' and ')} have different columns")
    if len(filled) < 2:
        return []
    notes = []
    for one, other, shared, smaller in _overlaps(filled):
        repeats = f"{_listed([one, other], ' and ')} have {shared:,} of their rows in common"
        if shared * 2 >= smaller:
            raise stop(repeats)
        notes.append(f"{one[0].path}: the sheets {repeats}, and both are read.")
    for rival in filled:
        if _RESTATING.search(_title(rival)):
            raise stop(f'"{_title(rival)}" is named like a summary or a copy')
    if summary := _summary(filled):
        raise stop(f'"{_title(summary)}" adds up to the same amount as the rest')
    if by_name:
        raise stop("only some are named for it")
    return notes


def _records(rival: Rival) -> pl.DataFrame:
    """Return the book's columns, without the thin rows that totals and footers make."""
    source, match = rival
    grid = source.opened.content
    assert isinstance(grid, Grid)
    cells = grid.cells.slice(match.heading.row).select(
        pl.col(str(place)).alias(f"{at}") for at, place in enumerate(match.positions.values())
    )
    filled = pl.sum_horizontal(pl.all().is_not_null())
    return cells.filter(filled * 2 > filled.max())


def _overlaps(rivals: Sequence[Rival]) -> list[tuple[Rival, Rival, int, int]]:
    """Return the pairs of sheets that share rows, with how many, and the smaller one's size."""
    rows = [_records(rival).hash_rows().unique() for rival in rivals]
    marked = pl.concat(
        hashes.to_frame("row").with_columns(sheet=place) for place, hashes in enumerate(rows)
    )
    pairs = marked.join(marked, on="row").filter(pl.col("sheet") < pl.col("sheet_right"))
    counts = pairs.group_by("sheet", "sheet_right").len().sort("sheet", "sheet_right")
    return [
        (rivals[a], rivals[b], shared, min(rows[a].len(), rows[b].len()))
        for a, b, shared in counts.rows()
    ]


def _summary(rivals: Sequence[Rival]) -> Rival | None:
    """Find a sheet whose amounts come to those of the others together, or of a longer one."""
    for column in rivals[0][1].table.columns:
        if column.type not in NUMERIC or column.name not in rivals[0][1].positions:
            continue
        sums = [_sum(rival, column.name) for rival in rivals]
        whole, length = sum(total for total, _ in sums), sum(count for _, count in sums)
        for rival, (total, count) in zip(rivals, sums, strict=True):
            longer = [pair for pair in sums if pair[1] >= count * 2]
            for other, rows in ((whole - total, length - count), *longer):
                agrees = abs(total - other) < _HALF_CENT <= abs(total)
                if agrees and rows >= max(count, _FEWEST_SUMMED):
                    return rival
    return None


def _sum(rival: Rival, column: str) -> tuple[float, int]:
    """Return a column's sum and count, without a closing total. Floats will do for a doubt."""
    source, match = rival
    grid = source.opened.content
    assert isinstance(grid, Grid)
    text = grid.cells[str(match.positions[column])].slice(match.heading.row)
    amounts = text.cast(pl.Float64, strict=False).fill_nan(None).drop_nulls()
    total = float(amounts.sum())
    if amounts.len() > 2 and abs(amounts[-1] * 2 - total) < _HALF_CENT:
        return total / 2, amounts.len() - 1
    return total, amounts.len()


def _title(rival: Rival) -> str:
    return rival[0].sheet.name if rival[0].sheet else ""


def _listed(rivals: Sequence[Rival], separator: str = ", ") -> str:
    return separator.join(f'"{_title(rival)}"' for rival in rivals)
