"""Lowers a link or a form over rows."""

from __future__ import annotations

from openassert.language.reasons import Reason
from openassert.language.terms import Over
from openassert.plan.rows import pickers
from openassert.plan.rows.aggregates import aggregate
from openassert.plan.rows.chains import chain_holds
from openassert.plan.rows.selecting import lower_sides, select
from openassert.plan.scope import Scope
from openassert.plan.values.value import Value, void


def lower_over(over: Over, scope: Scope) -> Value:
    if over.function in ("link", "pair"):
        sides = lower_sides(over, scope)
        if isinstance(sides, Value):
            return pickers.unknown_row(sides)
        if over.function == "link":
            return pickers.link(sides)
        # A record with no key competes for no row, so a missing key would change the others'.
        if any(scope.context.supply.lacks(ours) for _, ours in over.match.keys):
            return pickers.unknown_row(void(scope.frame, Reason.MISSING_INPUT))
        return pickers.pair(over, sides)
    if over.function == "chain":
        sides = lower_sides(over, scope)
        return sides if isinstance(sides, Value) else chain_holds(over, sides)
    selection = select(over, scope)
    if isinstance(selection, Value):
        return pickers.unknown_row(selection) if over.type.table else selection
    if over.type.table:
        return pickers.end_of(over, selection, scope(over.tie) if over.tie else None)
    return aggregate(over, selection)
