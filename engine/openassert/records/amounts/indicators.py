"""Gives amounts their sign from a column that says debit or credit."""

import re
from dataclasses import replace

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import negated_name, unreadable_name
from openassert.language.types import MONEY, TEXT
from openassert.records.amounts.frames import columns_of, is_written_negative, replaced, summable
from openassert.records.cells.columns import read_column
from openassert.records.cells.sides import read_credits
from openassert.records.matching.headers import mapped_headers
from openassert.records.matching.names import map_flag
from openassert.records.matching.sides import SIGN, find_indicators, main_amount, role_name
from openassert.records.misfits import MIN_MISFITS
from openassert.records.parts import Job


def with_indicator(job: Job) -> Job:
    """Take an unused column as the main amount's indicator, or only tell of it."""
    match, table = job.match, job.match.table
    main = main_amount(table)
    for key, header in mapped_headers(table, job.options).items():
        name, _, role = key.partition(".")
        if header and role == SIGN and name not in match.roles:
            job.notes.append(f'there is no column "{header}" to give {name} its sign')
    amounts = [
        column.name
        for column in table.columns
        if column.type == MONEY and column.name in match.positions and main in (None, column.name)
    ]
    if not amounts or any(name in match.roles for name in amounts):
        return job
    free = {place: header for header, place in job.unused_headers().items()}
    named = find_indicators(free)
    sure, vague = ([place for place in places if _holds_sides(job, place)] for places in named)
    name = amounts[0]
    job.notes.extend(
        f'column "{free[place]}" holds no known words for debit and credit, so it turns no sign'
        for place in named[0]
        if place not in sure and re.search("(?i)d[eé]bit|dr|soll|sens", free[place])
    )
    if not (sure or vague) or role_name(name, SIGN) in match.withheld:
        return job
    if main and len(sure) == 1 and name not in match.mapped:
        return replace(job, match=replace(match, roles={**match.roles, name: {SIGN: sure[0]}}))
    header = free[[*sure, *vague][0]]
    job.notes.append(
        f'column "{header}" tells debits from credits, but {name} is read as written; to make '
        f"credits negative, add {map_flag(table.name, role_name(name, SIGN), header)}"
    )
    return job


def apply_indicator(frame: pl.LazyFrame, name: str, job: Job) -> pl.LazyFrame:
    sign = role_name(name, SIGN)
    header = job.match.heading.names[job.match.roles[name][SIGN]]
    cells = columns_of(frame, name, sign)
    amount, is_credit = summable(cells[name], job), read_credits(cells[sign])
    debits, credits = amount.filter(~is_credit), amount.filter(is_credit)
    if is_written_negative(credits, debits) or is_written_negative(debits, credits):
        job.notes.append(f'column "{header}": {name} already has its signs, so none was turned')
        return frame
    unsure = is_credit.is_null() & amount.is_not_null()
    _check_sides(int(unsure.sum()), amount.count(), header, sign, job)
    negated = (is_credit & amount.is_not_null()).fill_null(False)
    off = map_flag(job.match.table.name, sign, "")
    note = f"the sign of {name} was turned on credits ({negated.sum():,}); {off} turns none"
    if unsure.any():
        note += (
            f"; amounts that it calls neither debit nor credit ({unsure.sum():,}) are unreadable"
        )
    if negatives := (amount < 0).sum():
        note += f"; amounts written as negative ({negatives:,}) count as reversals"
    job.notes.append(f'column "{header}": {note}')
    value, unreadable = pl.col(name), unreadable_name(name)
    signed = cells.with_columns(amount).select(
        pl.when(~unsure).then(pl.when(negated).then(-value).otherwise(value)).alias(name),
        pl.when(unsure).then(value.cast(pl.String)).otherwise(unreadable).alias(unreadable),
        negated.alias(negated_name(name)),
    )
    return replaced(frame, signed if negated.any() else signed.drop(negated_name(name)))


def _holds_sides(job: Job, place: int) -> bool:
    context = job.bare_context()
    text = read_column(job.sample(place), TEXT, context).values
    return read_credits(text).count() * 2 > text.count()


def _check_sides(unsure: int, amounts: int, header: str, sign: str, job: Job) -> None:
    if unsure >= MIN_MISFITS and unsure * 2 > amounts:
        table = job.match.table.name
        raise InputError(
            f'{job.source.name}: column "{header}" says neither debit nor credit for {unsure:,} of '
            f"{amounts:,} amounts. Name another with {map_flag(table, sign)}, or read the amounts "
            f"as written with {map_flag(table, sign, '')}."
        )
