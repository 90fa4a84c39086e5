"""Amounts for findings, and exact totals."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import polars as pl

from openassert.language.literals import EXACT
from openassert.language.types import MAX_CELL_PLACES, MAX_DIGITS, NUMBER
from openassert.plan.values.arithmetic import rounded
from openassert.plan.values.cells import to_cells
from openassert.plan.values.currencies import NO_CURRENCY, code_of
from openassert.plan.values.quantities import summable
from openassert.plan.values.value import Value
from openassert.run.executor import Executor, collect

AMOUNT = pl.Decimal(MAX_DIGITS, MAX_CELL_PLACES)
UNKNOWN_CURRENCY = "unknown"


def as_amount(value: Value | None) -> pl.Expr:
    """Return a number in the one type that results use; null if it is too large for it."""
    if value is None or value.void:
        return pl.lit(None, AMOUNT)
    return to_cells(rounded(value, MAX_CELL_PLACES), NUMBER).data.cast(AMOUNT, strict=False)


def currency_of(value: Value | None) -> pl.Expr:
    """Return an amount's currency; null where it has none."""
    if value is None:
        return pl.lit(None, pl.String)
    code = code_of(value).fill_null(UNKNOWN_CURRENCY)
    return pl.when(code != NO_CURRENCY).then(code)


def spelt(amount: Decimal) -> str:
    whole, _, places = f"{amount:f}".partition(".")
    return f"{whole}.{places.rstrip('0'):0<2}"


def totals(
    executor: Executor,
    value: Value,
    by: Mapping[str, pl.Expr],
    rows: pl.Series | None = None,
) -> dict[tuple[Any, ...], Decimal]:
    """Sum the known amounts for each combination of `by`, to the last digit at any size."""
    if value.void:
        return {}
    parts = summable(value)
    columns = {f"part {n}": part for n, (part, _) in enumerate(parts)}
    known = executor.query(value.frame, {**columns, **by}, rows).drop_nulls("part 0")
    # Grouping by a literal would cost as much as the sum.
    varying = [name for name, column in by.items() if column.meta.root_names()]
    sums = [pl.col(name).sum() for name in columns]
    firsts = [pl.col(name).first() for name in by if name not in varying]
    grouped = (
        known.group_by(varying).agg(*sums, *firsts) if varying else known.select(*sums, *firsts)
    )
    found = {}
    for row in collect([grouped])[0].iter_rows(named=True):
        total = Decimal(0)
        for name, (_, exponent) in zip(columns, parts, strict=True):
            total = EXACT.add(total, Decimal(row[name]).scaleb(exponent, EXACT))
        found[tuple(row[name] for name in by)] = total
    return found


def by_currency(executor: Executor, value: Value | None, rows: pl.Series) -> dict[str, str]:
    """Return the money at stake in some records. Money without a currency is under ``""``."""
    if value is None or rows.is_empty():
        return {}
    found = totals(executor, value, {"currency": currency_of(value)}, rows)
    return dict(sorted((code or NO_CURRENCY, spelt(total)) for (code,), total in found.items()))
