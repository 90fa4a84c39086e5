"""Lowers a term to a value."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

import polars as pl

from openassert.language import terms, types
from openassert.language.graph import node_read_by
from openassert.language.reasons import Reason
from openassert.language.terms import Term
from openassert.plan.asking import lower_ask
from openassert.plan.functions import lists
from openassert.plan.functions.library import call
from openassert.plan.rows.over import lower_over
from openassert.plan.scope import Scope
from openassert.plan.values import choice, logic
from openassert.plan.values.arithmetic import OPERATORS
from openassert.plan.values.comparison import compare
from openassert.plan.values.currencies import mixed
from openassert.plan.values.quantities import in_seconds, number
from openassert.plan.values.value import (
    BLANK_CELL,
    Value,
    computed,
    constant,
    needing,
    void,
    void_from,
)

# No book's variable is this deep, so `in` can range over a list without hiding one.
_MEMBER_LEVEL = 1000


def lower(term: Term, scope: Scope) -> Value:
    frame = scope.frame
    match term:
        case terms.Const(value=Decimal() as value):
            return number(frame, value, daily=term.type in (types.DATE, types.DAYS))
        case terms.Const(value=str() | bool() as plain):
            return constant(frame, plain)
        case terms.Unknown():
            return void(frame, BLANK_CELL if term.reason == Reason.BLANK else term.reason)
        case terms.Var():
            return scope.variables[term.level]
        case terms.Field() | terms.Verdict() if node := node_read_by(term):
            row = scope(term.parts[0])
            if row.void:
                return replace(row, present=row if term.type.table else None)
            return scope.context.node(node).behind(row)
        case terms.Field():
            return lists.nested_field(scope(term.owner), term.name, term.type)
        case terms.Not():
            return logic.negated(scope(term.operand))
        case terms.Logic():
            join = logic.all_of if term.operator == "and" else logic.any_of
            return join(frame, list(map(scope, term.operands)))
        case terms.Compare():
            return compare(term.operator, scope(term.left), scope(term.right))
        case terms.Arithmetic():
            return _arithmetic(term, scope(term.left), scope(term.right))
        case terms.Is():
            test = logic.is_present if term.state == "present" else logic.is_unreadable
            return test(scope(term.operand))
        case terms.In():
            return _membership(term, scope)
        case terms.Cases():
            options = list(map(scope, (*term.values, term.default)))
            return choice.cases(list(map(scope, term.conditions)), options)
        case terms.Lookup():
            return _lookup(term, scope)
        case terms.ListOf():
            return lists.list_of(frame, list(map(scope, term.items)), term.type.item or types.ANY)
        case terms.TupleOf():
            items = list(map(scope, term.items))
            known = logic.all_of(frame, list(map(logic.known, items)))
            return void_from(items) or replace(known, items=tuple(items), constant=None)
        case terms.Call(function="first_supplied"):
            return scope(scope.context.supply.first_supplied(term))
        case terms.Call():
            return call(term, list(map(scope, term.arguments)), scope.context.timezone)
        case terms.Ask():
            return lower_ask(term, scope)
        case _:
            assert isinstance(term, terms.Over)
            return lower_over(term, scope)


def _arithmetic(term: terms.Arithmetic, left: Value, right: Value) -> Value:
    if nothing := void_from([left, right]):
        return nothing
    if term.operator == "/":
        left, right = in_seconds(left), in_seconds(right)
    result = OPERATORS[term.operator](left, right)
    if term.type == types.MONEY or term.left.type == term.right.type == types.MONEY:
        return mixed(result, [left, right], keeps_currency=term.type == types.MONEY)
    return result


def _membership(term: terms.In, scope: Scope) -> Value:
    value, written = scope(term.value), term.items
    if isinstance(written, terms.ListOf):
        members = list(map(scope, written.items))
        if not value.void and all(isinstance(item, terms.Const) for item in written.items):
            found = choice.position_among(value, members).is_not_null()
            return computed([value], pl.when(~value.unknown).then(found))
        tests = [compare("=", value, member) for member in members]
        return needing(logic.any_of(scope.frame, tests), [value])
    variable = terms.Var(written.type.item or types.ANY, _MEMBER_LEVEL)
    match = terms.Match(on_pair=(terms.Compare(types.BOOLEAN, "=", variable, term.value),))
    return needing(scope(terms.Over(types.BOOLEAN, "any", _MEMBER_LEVEL, written, match)), [value])


def _lookup(term: terms.Lookup, scope: Scope) -> Value:
    key = scope(term.key)
    if nothing := void_from([key]):
        return nothing
    found = choice.position_among(key, list(map(scope, term.keys)))
    which = computed([key], found, Reason.UNDEFINED)
    if not term.values:
        return void(scope.frame, which.reasons, which.why)
    return choice.pick(which, list(map(scope, term.values)))
