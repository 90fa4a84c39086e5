"""Makes one amount of a debit and a credit column."""

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import unreadable_name
from openassert.language.types import MAX_DIGITS
from openassert.records.amounts.frames import (
    columns_of,
    is_written_negative,
    replaced,
    summable,
    too_long,
)
from openassert.records.matching.names import map_flag
from openassert.records.matching.sides import CREDIT, DEBIT, role_name
from openassert.records.parts import Job, currency_name, written_name


def subtract_credits(frame: pl.LazyFrame, name: str, job: Job) -> pl.LazyFrame:
    sides = role_name(name, DEBIT), role_name(name, CREDIT)
    headers = [job.match.heading.names[job.match.roles[name][role]] for role in (DEBIT, CREDIT)]
    cells = columns_of(frame, *sides)
    debits, credits = (summable(cells[side], job) for side in sides)
    if name not in job.match.mapped:
        _check_one_sided(debits, credits, name, headers, job)
    note = f'{name} is "{headers[0]}" minus "{headers[1]}"'
    dtype = _holding(debits, credits, name, job)
    debit, credit = (pl.col(side).cast(dtype) for side in sides)
    if is_written_negative(debits, credits):
        debit, note = -debit, f"{note}, where the minus that debits carry was dropped"
    elif is_written_negative(credits, debits):
        credit, note = -credit, f"{note}, where the minus that credits carry was dropped"
    job.notes.append(note)
    marks = [pl.col(currency_name(side)) for side in sides]
    written = pl.concat_str(map(written_name, sides), separator=" / ", ignore_nulls=True)
    unreadable = pl.coalesce(
        *map(unreadable_name, sides), pl.when(marks[0] != marks[1]).then(written)
    )
    net = pl.coalesce(debit - credit, debit, -credit).cast(dtype)
    return replaced(
        frame,
        cells.select(
            pl.when(unreadable.is_null()).then(net).alias(name),
            unreadable.alias(unreadable_name(name)),
            pl.coalesce(marks).alias(currency_name(name)),
            pl.when(pl.coalesce(marks).is_not_null()).then(written).alias(written_name(name)),
        ),
    )


def _holding(debits: pl.Series, credits: pl.Series, name: str, job: Job) -> pl.Decimal:
    dtypes = [dtype for dtype in (debits.dtype, credits.dtype) if isinstance(dtype, pl.Decimal)]
    scale = max(dtype.scale for dtype in dtypes)
    largest = max(len(str(side.abs().max() or 0).partition(".")[0]) for side in (debits, credits))
    if (needed := largest + 1 + scale) > MAX_DIGITS:
        raise too_long(name, job)
    return pl.Decimal(max(needed, *(dtype.precision or MAX_DIGITS for dtype in dtypes)), scale)


def _check_one_sided(
    debits: pl.Series, credits: pl.Series, name: str, headers: list[str], job: Job
) -> None:
    """Stop where rows fill both sides: journals also head their two accounts "Debit", "Credit"."""
    filled = (debits != 0).fill_null(False), (credits != 0).fill_null(False)
    if (filled[0] & filled[1]).sum() * 2 <= (filled[0] | filled[1]).sum():
        return
    table = job.match.table.name
    flags = (
        map_flag(table, role_name(name, role), header)
        for role, header in zip((DEBIT, CREDIT), headers, strict=True)
    )
    raise InputError(
        f'{job.source.name}: most rows fill both "{headers[0]}" and "{headers[1]}", so these may '
        f"be accounts and not amounts. Name the header of {name} with {map_flag(table, name)}, "
        f"or read one minus the other with {' '.join(flags)}."
    )
