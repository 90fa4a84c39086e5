"""Plans a condition over rows: by windows where it can, else by pairs within them."""

from __future__ import annotations

from dataclasses import dataclass, replace

import polars as pl

from openassert.language.graph import forms_pairs
from openassert.language.reasons import Reason
from openassert.language.terms import RECORD_LEVEL, Compare, Over, Term
from openassert.language.types import ANY, BOOLEAN
from openassert.plan.functions.lists import member
from openassert.plan.rows.locating import locate
from openassert.plan.rows.pairs import list_members, pairs_within
from openassert.plan.rows.selection import Selection, Stretches
from openassert.plan.rows.windows import Located
from openassert.plan.scope import Scope
from openassert.plan.values.currencies import has_currency
from openassert.plan.values.logic import all_of, known, possibly
from openassert.plan.values.value import Value, constant, mask_of, void, void_from

_Pair = tuple[Value, Value]


@dataclass(frozen=True)
class Sides:
    """A match's terms, each lowered on its own side."""

    rows: Scope
    records: Scope
    keys: list[_Pair]
    ordered: Value | None
    bounds: list[tuple[str, Value]]
    own: pl.Expr | None

    def locate(self, *more_keys: _Pair, eligible: pl.Expr | None = None) -> Located:
        frames = (self.rows.frame, self.records.frame)
        keys = [*self.keys, *more_keys]
        return locate(*frames, keys, self.ordered, self.bounds, own=self.own, eligible=eligible)

    def currencies(self, pair: _Pair) -> _Pair | None:
        """Return two amounts' currencies, unless the keys already make them equal."""
        theirs, ours = pair[0].currency, pair[1].currency
        if not (theirs and ours and has_currency(pair[0]) and has_currency(pair[1])):
            return None
        if theirs.constant is not None and theirs.constant == ours.constant:
            return None
        keyed = any(theirs.same_as(a) and ours.same_as(b) for a, b in self.keys)
        return None if keyed else (theirs, ours)

    @property
    def all_currencies(self) -> list[_Pair]:
        limits = [(self.ordered, limit) for _, limit in self.bounds if self.ordered]
        return [pair for pair in map(self.currencies, [*self.keys, *limits]) if pair]

    @property
    def plain_bounds(self) -> list[tuple[str, Value]]:
        """The bounds that hold or fail whatever the currencies."""
        return [
            b for b in self.bounds if self.ordered and not self.currencies((self.ordered, b[1]))
        ]

    @property
    def bounds_have_currency(self) -> bool:
        return len(self.plain_bounds) < len(self.bounds)

    @property
    def groups_by_currency(self) -> bool:
        """Say whether rows in another currency, and only they, are in doubt for that reason."""
        pairs = self.all_currencies
        if any(side.partial for pair in pairs for side in pair):
            return False
        # Otherwise one bound could rule a row out while another is unknown for it.
        return not self.bounds_have_currency or all(
            theirs.same_as(pairs[0][0]) and ours.same_as(pairs[0][1]) for theirs, ours in pairs
        )


def lower_sides(over: Over, scope: Scope) -> Sides | Value:
    """Return a match's sides, or the unknown that every record gets for want of input."""
    assert isinstance(over.source, str)
    context, match = scope.context, over.match
    rows = context.scope(over.source, over.level)
    keys = [(rows(theirs), scope(ours)) for theirs, ours in match.keys]
    if (
        context.supply.lacks_table(over.source)
        or any(context.supply.lacks(theirs) for theirs, _ in match.keys)
        or any(theirs.void and theirs.reasons & Reason.MISSING_INPUT for theirs, _ in keys)
    ):
        return void(scope.frame, Reason.MISSING_INPUT)
    for (term, _), (key, _) in zip(match.keys, keys, strict=True):
        context.note_key(over.source, term, key)
    ordered = rows(match.ordered) if match.ordered else None
    bounds = [(side, scope(limit)) for side, limit in match.bounds]
    own = scope.variables[RECORD_LEVEL].data if over.other else None
    return Sides(rows, scope, keys, ordered, bounds, own)


def select(over: Over, scope: Scope) -> Selection | Value:
    if isinstance(over.source, Term):
        return _from_list(over, scope(over.source), over.source, scope)
    sides = lower_sides(over, scope)
    if isinstance(sides, Value):
        return sides
    match = over.match
    differs = (sides.rows(match.differs[0]), scope(match.differs[1])) if match.differs else None
    if forms_pairs(over) or (differs and sides.currencies(differs)) or not sides.groups_by_currency:
        return _from_pairs(over, sides)
    rows = sides.rows
    on_row = [*map(rows, match.on_row), *([known(differs[0])] if differs else [])]
    limits = [*(limit for _, limit in sides.bounds), *([differs[1]] if differs else [])]
    belongs = all_of(rows.frame, on_row)
    applies = all_of(scope.frame, [*map(scope, match.on_record), *map(known, limits)])

    def stretches(sides: Sides, *keys: _Pair) -> Stretches:
        return Stretches(sides.locate(*keys), sides.locate(*keys, differs) if differs else None)

    placed = known(sides.ordered) if sides.ordered else constant(rows.frame, True)
    currencies, foreign = sides.all_currencies, None
    if currencies:
        plain = sides.plain_bounds
        loose = replace(sides, ordered=sides.ordered if plain else None, bounds=plain)
        sound = all_of(rows.frame, [belongs, placed])
        foreign = _foreign(stretches(loose), stretches(loose, *currencies), sound, sides)
    own_keys = [ours for _, ours in sides.keys]
    found = stretches(sides, *currencies)
    return Selection(found, rows, rows.frame.index, belongs, applies, placed, own_keys, foreign)


def _foreign(loose: Stretches, strict: Stretches, belongs: Value, sides: Sides) -> Value:
    """Return true, or unknown where a row would match if currencies were set aside."""
    theirs, ours = (
        all_of(side[0].frame, list(map(known, side)))
        for side in zip(*sides.all_currencies, strict=True)
    )

    def beyond(among: pl.Expr) -> pl.Expr:
        weight = belongs.frame.bind(among.cast(pl.Int64))
        return loose.total(weight, unplaced=True) > strict.total(weight, unplaced=True)

    # Where an amount is itself unknown, that is the reason, and its currency is beside the point.
    rows, records = possibly(belongs), pl.lit(True)
    if sides.ordered and not any(map(sides.currencies, sides.keys)):
        limits = [limit for _, limit in sides.bounds if sides.currencies((sides.ordered, limit))]
        rows &= ~sides.ordered.unknown
        records = ~pl.all_horizontal(limit.unknown for limit in limits)
    clash = ~ours.unknown & beyond(rows & ~theirs.unknown)
    why = pl.when(clash).then(mask_of(Reason.CURRENCY_MISMATCH)).otherwise(ours.mask)
    why |= loose.reasons_of(theirs, rows, unplaced=True)
    why = pl.when(records & beyond(rows)).then(why).otherwise(mask_of(0))
    why |= loose.reasons_of(belongs, possibly(belongs), unplaced=True)
    data = pl.when(~beyond(possibly(belongs))).then(True)
    reasons = theirs.reasons | ours.reasons | belongs.reasons | Reason.CURRENCY_MISMATCH
    return Value(ours.frame, ours.frame.bind(data), int(reasons), ours.frame.bind(why))


def _from_pairs(over: Over, sides: Sides) -> Selection:
    match, scope = over.match, sides.records
    tests = [*match.on_pair, *([Compare(BOOLEAN, "!=", *match.differs)] if match.differs else [])]
    for written, key in zip(match.keys, sides.keys, strict=True):
        if sides.currencies(key):
            tests.append(Compare(BOOLEAN, "=", *written))
    if sides.bounds_have_currency and match.ordered:
        tests += [Compare(BOOLEAN, side, match.ordered, limit) for side, limit in match.bounds]
        sides = replace(sides, ordered=None, bounds=[])
    limits = [known(limit) for _, limit in sides.bounds]
    applies = all_of(scope.frame, [*map(scope, match.on_record), *limits])
    on_row = all_of(sides.rows.frame, list(map(sides.rows, match.on_row)))
    located = sides.locate(eligible=possibly(on_row))
    window, row = pairs_within(located, possibly(applies), scope.context, str(over.source))
    frame = window.rows
    pairs = scope.within(frame, window.segment, over.level, Value(frame, row))
    parts = [on_row, *([known(sides.ordered)] if sides.ordered else [])]
    parts = [*(part.taken(frame, row) for part in parts), *map(pairs, tests)]
    if over.other:
        parts.append(Value(frame, frame.bind(pairs.variables[RECORD_LEVEL].data != row)))
    belongs = all_of(frame, parts)
    if belongs.constant is None:
        belongs = replace(belongs, data=frame.keep(belongs.data))
    stretches = Stretches(replace(located, inside=window, unplaced=None))
    own_keys = [ours for _, ours in sides.keys]
    return Selection(stretches, pairs, row, belongs, applies, constant(frame, True), own_keys)


def _from_list(over: Over, items: Value, written: Term, scope: Scope) -> Selection | Value:
    if nothing := void_from([items]):
        return nothing
    window, cells, at = list_members(items)
    frame = window.rows
    seen = items.taken(frame, window.segment)
    variable = member(seen, frame, cells, at, written.type.item or ANY)
    inner = scope.within(frame, window.segment, over.level, variable)
    belongs = all_of(frame, list(map(inner, over.match.on_pair)))
    stretches = Stretches(Located(window, None, window.segment, scope.frame.index))
    always = constant(scope.frame, True)
    return Selection(stretches, inner, None, belongs, always, constant(frame, True), [items])
