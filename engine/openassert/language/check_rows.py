"""Checks the forms over rows, and reduces them to the few that plans compute."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal

from openassert.language import document, syntax, terms, types
from openassert.language.matching import classify, match_keys
from openassert.language.scope import BROKEN, Scope
from openassert.language.signatures import arithmetic_type
from openassert.language.terms import Compare, Const, Match, Over, Term, Var, negation
from openassert.language.types import ANY, BOOLEAN, INTEGER, MONEY, Kind, Type

_TERM_TYPES = {
    "any": (BOOLEAN,),
    "all": (BOOLEAN,),
    "sum": (*types.NUMERIC, *types.DURATIONS),
    "average": (*types.NUMERIC, *types.DURATIONS),
    "min": types.ORDERED,
    "max": types.ORDERED,
    "distinct": types.SCALARS,
    "median": types.NUMERIC,
    "percentile": types.NUMERIC,
    "list": (types.TEXT,),
}
_PICKERS = ("first", "last", "previous", "next", "pair")
FORMS = (*_TERM_TYPES, "count", "chain", *_PICKERS)


@dataclass(frozen=True)
class _Rows:
    """The rows that a form ranges over, and the conditions written on them."""

    node: syntax.OverRows
    source: str | Term
    inner: Scope
    where: tuple[Term, ...]

    def over(self, function: str, type_: Type, term: Term | None, *implied: Term) -> Over:
        level = self.inner.level
        if isinstance(self.source, Term):
            match = Match(on_pair=(*self.where, *implied))
        else:
            countable = function in ("any", "count", "sum")
            judged = self.inner.book.is_judged
            match = classify(self.where, level, judged, implied=implied, countable=countable)
        other, place = self.node.other, self.node.place
        return Over(type_, function, level, self.source, match, other, term, place=place)


def check_over_rows(node: syntax.OverRows, scope: Scope) -> Term:
    name = node.function.name
    if name not in FORMS:
        return scope.unknown("unknown-function", node.function.place, name, FORMS)
    if name == "chain":
        return scope.fault("chain-form", node.place)
    well_formed = (
        (name == "any" or (node.term is not None) == (name in _TERM_TYPES))
        and len(node.arguments) == (name == "percentile")
        and (name in ("pair", "list") or bool(node.order) == (name in _PICKERS))
    )
    if not well_formed:
        return scope.fault("rows-form", node.place, name=name)
    rows = _rows(node, scope)
    if name in _PICKERS:
        return _picker(rows, scope)
    if node.term is None:
        return rows.over(name, BOOLEAN if name == "any" else INTEGER, None)
    term = rows.inner.expect(node.term, *_TERM_TYPES[name])
    match name:
        case "any":
            return replace(rows, where=(*rows.where, term)).over("any", BOOLEAN, None)
        case "all":
            return negation(replace(rows.over("any", BOOLEAN, None, negation(term)), place=None))
        case "average":
            total, count = rows.over("sum", term.type, term), rows.over("count", INTEGER, None)
            type_ = arithmetic_type("/", term.type, INTEGER) or ANY
            total, count = replace(total, place=None), replace(count, place=None)
            return terms.Arithmetic(type_, "/", total, count)
        case "median" | "percentile":
            percent = _percent(node.arguments[0], scope) if node.arguments else Decimal(50)
            type_ = types.NUMBER if term.type == INTEGER else term.type
            if isinstance(percent, Term):
                return percent
            return replace(rows.over("percentile", type_, term), percent=percent)
        case "list":
            listed = rows.over(name, types.list_of(types.TEXT), term)
            return replace(listed, order=_as_one(_order(node, rows.inner)))
        case "sum" if term.type == ANY:
            return rows.over(name, types.NUMBER, term)
        case _:
            return rows.over(name, INTEGER if name == "distinct" else term.type, term)


def check_chain(sought: syntax.Syntax, node: syntax.OverRows, scope: Scope) -> Term:
    """Check `sought in chain(...)`. The first match key says where the chain starts."""
    if node.term is None or node.order or node.arguments or node.other:
        return scope.fault("chain-form", node.place)
    rows, names = _rows(node, scope), (types.TEXT, INTEGER)
    level, term = rows.inner.level, rows.inner.expect(node.term, *names)
    keys, rest = match_keys(rows.where, level, scope.book.is_judged)
    values = [term, scope.expect(sought, *names), *(keys[0] if keys else ())]
    if any(part is BROKEN for value in (*values, *rest) for part in value.walk()):
        return BROKEN
    has_money = any(theirs.type == MONEY for theirs, _ in keys)
    if isinstance(rows.source, Term) or not keys or has_money or term.levels != {level}:
        return scope.fault("chain-form", node.place)
    (term, wanted, *_), _ = scope.unified(values, node.place, "compared with")
    match = Match(keys=tuple(keys), on_pair=tuple(rest))
    place = node.place
    return Over(BOOLEAN, "chain", level, rows.source, match, term=term, sought=wanted, place=place)


def _rows(node: syntax.OverRows, scope: Scope) -> _Rows:
    declared, name = scope.book.declared, node.variable.name
    visible = {**declared.names[scope.table], **declared.params, **scope.variables}
    if name in visible:
        other = "a column, link, let, param or outer row variable"
        scope.fault("name-clash", node.variable.place, name=name, other=other)
    source, item, keys = _source(node.source, scope, set(visible))
    if node.other and source != scope.table and item != ANY:
        scope.fault("stray-other", node.source.place)
    variable = Var(item, scope.level + 1)
    inner = scope.inside(name, variable)
    place = node.source.place
    where: list[Term] = [
        Compare(BOOLEAN, "=", *(scope.field(row, key, place) for row in (variable, scope.record)))
        for key in keys
    ]
    if node.where:
        where.append(inner.expect(node.where, BOOLEAN))
    return _Rows(node, source, inner, tuple(where))


def _source(
    node: syntax.Syntax, scope: Scope, visible: set[str]
) -> tuple[str | Term, Type, list[str]]:
    """Return what is ranged over, the variable's type, and the keys that `members` share."""
    relations = scope.book.declared.relations
    if isinstance(node, syntax.Name):
        own = relations[scope.table]
        if node.name == "members" and isinstance(own, document.Group):
            known = scope.book.declared.names[own.of]
            return str(own.of), types.row_of(str(own.of)), [key for key in own.by if key in known]
        if node.name in relations:
            if node.name in visible and scope.check(node).type.kind == Kind.LIST:
                scope.fault("name-clash", node.place, name=node.name, other="a table")
            return node.name, types.row_of(node.name), []
        if node.name not in visible:
            return scope.unknown("unknown-table", node.place, node.name, relations), ANY, []
    items = scope.check(node)
    if items.type.kind not in (Kind.LIST, Kind.ANY):
        items = scope.mistyped(node, items, "a table or a list", "Name one after `in`.")
    return items, items.type.item or ANY, []


def _percent(node: syntax.Syntax, scope: Scope) -> Decimal | Term:
    term = scope.expect(node, INTEGER, types.NUMBER)
    facts = {"text": node.place.text, "usage": "`percentile(o.x for o in t, 95)`"}
    if isinstance(term, terms.Unknown):
        return term
    if not isinstance(term, Const) or not isinstance(term.value, Decimal):
        return scope.fault("expected-constant", node.place, **facts)
    # 0.95 would be meant as the 95th percentile, and silently give nearly the minimum.
    if term.value != 0 and not 1 <= term.value <= 100:
        return scope.fault("bad-argument", node.place, expected="0, or from 1 to 100", **facts)
    return term.value


def _order(node: syntax.OverRows, scope: Scope) -> list[Term]:
    order = [scope.expect(item, *types.ORDERED) for item in node.order]
    for item, term in zip(node.order, order, strict=True):
        if term.type == MONEY and scope.book.declared.has_currencies:
            hint = f"Currencies have no order. Write `number({item.place.text})`."
            scope.fault("bad-order", item.place, name=node.function.name, advice=hint)
    return order


def _as_one(order: list[Term]) -> Term | None:
    return terms.TupleOf(types.TUPLE, tuple(order)) if len(order) > 1 else next(iter(order), None)


def _picker(rows: _Rows, scope: Scope) -> Term:
    node, name, level = rows.node, rows.node.function.name, rows.inner.level
    if isinstance(rows.source, Term):
        return BROKEN if rows.source is BROKEN else scope.fault("rows-form", node.place, name=name)
    row, order = types.row_of(rows.source), _order(node, rows.inner)
    for item, term in zip(node.order, order, strict=True):
        fits = level not in term.levels if name == "pair" else False
        fits |= term.levels == {level} or (name in ("first", "last") and level in term.levels)
        if not fits and term.type != ANY:
            hint = f"Order by the row's own values, as in `{node.variable.name}.day`."
            return scope.fault("bad-order", item.place, name=name, advice=hint)
    if name in ("first", "last"):
        return rows.over(name, row, _as_one(order))
    if name == "pair":
        paired = rows.over(name, row, _as_one([term for term in order if level in term.levels]))
        if paired.match.bounds or paired.match.on_pair or node.other or scope.level:
            return scope.fault("pair-form", node.place)
        own = _as_one([term for term in order if level not in term.levels])
        return replace(paired, record_order=own)
    if rows.source != scope.table:
        return scope.fault("neighbour-table", node.source.place, name=name, table=scope.table)
    as_record = replace(rows.inner, variables={**scope.variables, node.variable.name: scope.record})
    theirs, ours = _as_one(order), _as_one(_order(node, as_record))
    assert theirs is not None and ours is not None
    others = replace(rows, node=replace(node, other=True))
    tie = others.over("any", BOOLEAN, None, Compare(BOOLEAN, "=", theirs, ours))
    function, side = ("last", "<") if name == "previous" else ("first", ">")
    found = others.over(function, row, theirs, Compare(BOOLEAN, side, theirs, ours))
    return replace(found, tie=replace(tie, place=None))
