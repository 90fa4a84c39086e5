"""`any`, `count`, `sum`, `min`, `max`, `percentile`, `distinct` and `list` of a selection."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

import polars as pl

from openassert.language.literals import EXACT
from openassert.language.reasons import Reason
from openassert.language.terms import Over
from openassert.plan.frames import Store
from openassert.plan.rows.grouping import first_of_kind
from openassert.plan.rows.ranking import distinct_count, nth_member
from openassert.plan.rows.selection import Selection
from openassert.plan.values import arithmetic, wide
from openassert.plan.values.currencies import NO_CURRENCY, code_of, has_currency
from openassert.plan.values.logic import all_of, surely
from openassert.plan.values.quantities import count, number, small_integer, sort_key, summable
from openassert.plan.values.value import (
    BLANK_CELL,
    Value,
    computed,
    mask_of,
    unknown_where,
    unknown_with,
)


def any_member(selection: Selection) -> Value:
    settled, found = selection.settled, selection.count > 0
    if not settled.reasons:
        return selection.keyed(Value(selection.records, selection.records.bind(found)))
    data = pl.when(found).then(True).when(~settled.unknown).then(False)
    return selection.keyed(computed([settled], data))


def decided(selection: Selection, result: Value, *needed: Value) -> Value:
    """Make a result unknown where a row might belong, or something that it needs is unknown."""
    sound = all_of(selection.records, [selection.settled, *needed])
    return selection.keyed(unknown_with(result, sound))


def aggregate(over: Over, selection: Selection) -> Value:
    records, most = selection.records, selection.rows.frame.max_rows
    if over.function == "any":
        return any_member(selection)
    if over.term is None:
        return decided(selection, count(records, selection.count, most))
    term = selection.rows(over.term)
    needed = [selection.known_members(term)]
    if over.function == "list":
        order = selection.rows(over.order) if over.order else None
        needed += [selection.known_members(order)] if order else []
        return decided(selection, _listed(selection, term, order), *needed)
    currency = None
    if has_currency(term) and term.currency:
        # A sum over no rows has no currency. An average's sum, which has no place, is then unused.
        partial = term.currency.partial or (over.function == "sum" and over.place is not None)
        currency = replace(_one_currency(selection, term, term.currency), partial=partial)
        needed.append(
            computed([currency], pl.when(~currency.unknown | needed[0].unknown).then(True))
        )
    # The members are known wherever the result is used.
    plain = term if term.void else replace(term, reasons=0, why=None, currency=None, raw=None)
    if over.function == "distinct":
        return decided(selection, count(records, distinct_count(selection, term), most), *needed)
    if over.function == "sum":
        result = _sum(selection, plain)
    elif over.percent is not None:
        result = _percentile(selection, term, plain, over.percent)
    else:
        nth = pl.lit(0) if over.function == "min" else selection.count - 1
        result = _where_none(selection, _nth(selection, term, plain, nth), BLANK_CELL)
    return replace(decided(selection, result, *needed), currency=currency)


def _listed(selection: Selection, term: Value, order: Value | None) -> Value:
    """List the members' texts. Their rows are pairs, each of which belongs to one record."""
    records, pairs = selection.records, selection.rows.frame
    columns = {
        "owner": selection.window.segment,
        "text": term.data.cast(pl.String),
        "member": surely(selection.belongs),
        # A list's members have an order of their own. A table's rows have none.
        "order": sort_key(order) if order else pairs.index * (selection.table_row is None),
    }

    def query(store: Store) -> pl.LazyFrame:
        members = store.view(pairs, **columns).filter("member").sort("owner", "order", "text")
        lists = members.group_by("owner").agg("text")
        owners = store.view(records, owner=records.index)
        found = owners.join(lists, on="owner", how="left", maintain_order="left")
        return found.select(pl.col("text").fill_null([]))

    (lists,) = records.plan.step("list", [records.index, pairs.index, *columns.values()], query)
    return Value(records, lists, dtype=pl.List(pl.String))


def _nth(selection: Selection, term: Value, plain: Value, nth: pl.Expr) -> Value:
    return plain.taken(selection.records, nth_member(selection, term, nth))


def _where_none(selection: Selection, result: Value, reasons: int) -> Value:
    result = unknown_where(result, selection.count == 0, mask_of(reasons), reasons)
    return replace(result, reasons=result.reasons | reasons)


def _sum(selection: Selection, term: Value) -> Value:
    records = selection.records
    if term.void:
        return number(records, 0)
    totals = [selection.total(part) for part, _ in summable(term)]
    if term.bound is not None and len(totals) == 1:
        bound = term.bound * max(term.frame.max_rows, 1)
        return Value(
            records, records.keep(totals[0]), scale=term.scale, bound=bound, daily=term.daily
        )
    total = wide.from_limbs(records, totals)
    digits, places = records.keep(total.digits), records.keep(total.places)
    return Value(records, digits, int(Reason.UNDEFINED), places=places, daily=term.daily)


def _percentile(selection: Selection, term: Value, plain: Value, percent: Decimal) -> Value:
    records, last = selection.records, selection.count - 1
    if term.void:
        return _where_none(selection, number(records, 0), Reason.UNDEFINED)
    steps = count(records, last.clip(lower_bound=0), term.frame.max_rows)
    rank = arithmetic.multiply(steps, number(records, percent.scaleb(-2, EXACT)))
    below = small_integer(rank)
    share = arithmetic.subtract(rank, count(records, below, term.frame.max_rows))
    above = below + (share.data != 0).cast(pl.Int64)
    low, high = (_nth(selection, term, plain, nth) for nth in (below, above))
    between = arithmetic.add(low, arithmetic.multiply(arithmetic.subtract(high, low), share))
    return _where_none(selection, between, Reason.UNDEFINED)


def _one_currency(selection: Selection, amount: Value, currency: Value) -> Value:
    """Return the members' currency, unknown unless they share one."""
    records, rows = selection.records, amount.frame
    code = rows.bind(code_of(amount))
    named = rows.bind((code != NO_CURRENCY).fill_null(False))
    kind = rows.bind(pl.when(named).then(first_of_kind(rows, [code]).cast(pl.Int128)))
    # Numbers are all equal just when the sum of their squares is their sum times their mean.
    members, total, squares = map(selection.total, (named.cast(pl.Int128), kind, kind * kind))
    mean = records.bind(pl.when(members > 0).then(total // members))
    agree = records.bind(((mean * members == total) & (mean * total == squares)).fill_null(True))
    shared = records.take(mean, rows, code).fill_null(NO_CURRENCY)
    sound = selection.known_members(currency)
    data = pl.when(agree & ~sound.unknown).then(shared)
    return computed([sound], records.keep(data), Reason.CURRENCY_MISMATCH)
