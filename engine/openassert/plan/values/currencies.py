"""Keeps amounts in different currencies apart."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from openassert.language.reasons import Reason
from openassert.plan.values.value import Value, computed, needing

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
            checks.append(computed(both, pl.when(agree).then(True), Reason.CURRENCY_MISMATCH))
            shared = computed(both, pl.when(ours == NO_CURRENCY).then(theirs).otherwise(ours))
            partial = holder.currency.partial and other.currency.partial
            holder = replace(holder, currency=replace(shared, partial=partial))
        elif not has_currency(holder):
            holder = other
    # Where an amount is itself unknown, that is the reason, and its currency is beside the point.
    amounts_known = ~pl.any_horizontal(operand.unknown for operand in operands)
    checks = [computed([c], pl.when(amounts_known).then(c.data).otherwise(True)) for c in checks]
    return replace(needing(result, checks), currency=holder.currency if keeps_currency else None)
