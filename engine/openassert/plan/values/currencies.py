"""Keeps amounts in different currencies apart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

import polars as pl

from openassert.language.reasons import Reason
from openassert.plan.frames import name_of
from openassert.plan.values.value import Value, computed, constant, needing

NO_CURRENCY = ""


def code_of(value: Value) -> pl.Expr:
    """Return an amount's currency as text: empty where it has none, null where it is unknown."""
    if value.currency is None:
        return pl.lit(NO_CURRENCY)
    return value.currency.data.cast(pl.String)


def has_currency(value: Value) -> bool:
    return value.currency is not None and value.currency.constant != NO_CURRENCY


def may_lack_currency(value: Value) -> bool:
    return value.currency is None or not has_currency(value) or value.currency.partial


def sources_of(currency: Value) -> tuple[tuple[Value, Value], ...]:
    """Return the cells that an unknown currency can come from, each with where it does."""
    if currency.sources or not currency.reasons:
        return currency.sources
    return ((constant(currency.frame, True), currency),)


def merged(sources: Iterable[tuple[Value, Value]]) -> tuple[tuple[Value, Value], ...]:
    """List each cell once, or a chain of choices would double the list at every step."""
    found: dict[str, tuple[Value, Value]] = {}
    for where, cell in sources:
        if (name := name_of(cell.frame.bind(cell.data))) in found:
            where = Value(cell.frame, cell.frame.bind(where.data | found[name][0].data))
        found[name] = (where, cell)
    return tuple(found.values())


def may_clash(a: Value, b: Value) -> bool:
    """Say whether two amounts on one row could fail to mix."""
    if not (a.currency and b.currency and has_currency(a) and has_currency(b)):
        return False
    return not a.currency.same_as(b.currency)


def mixed(result: Value, operands: Sequence[Value], *, keeps_currency: bool) -> Value:
    """Make a result unknown where its operands' currencies do not mix."""
    holder, checks = operands[0], []
    for other in operands[1:]:
        if holder.currency and other.currency and may_clash(holder, other):
            ours, theirs = code_of(holder), code_of(other)
            both = [holder.currency, other.currency]
            agree = (ours == NO_CURRENCY) | (theirs == NO_CURRENCY) | (ours == theirs)
            sources = [sources_of(currency) for currency in both]
            for (here, cell), (there, other_cell) in product(*sources):
                if cell.same_as(other_cell):
                    agree |= here.data & there.data
            checks.append(computed(both, pl.when(agree).then(True), Reason.CURRENCY_MISMATCH))
            shared = computed(both, pl.when(ours == NO_CURRENCY).then(theirs).otherwise(ours))
            partial = holder.currency.partial and other.currency.partial
            shared = replace(shared, partial=partial, sources=merged(sources[0] + sources[1]))
            holder = replace(holder, currency=shared)
        elif not has_currency(holder):
            holder = other
    # Where an amount is itself unknown, that is the reason, and its currency is beside the point.
    amounts_known = ~pl.any_horizontal(operand.unknown for operand in operands)
    checks = [computed([c], pl.when(amounts_known).then(c.data).otherwise(True)) for c in checks]
    return replace(needing(result, checks), currency=holder.currency if keeps_currency else None)
