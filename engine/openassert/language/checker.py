"""Resolves an expression's names and checks its types."""

from __future__ import annotations

from dataclasses import replace

from openassert.language import syntax, terms, types
from openassert.language.check_calls import check_ask, check_call
from openassert.language.check_collections import check_index, check_list, check_membership, select
from openassert.language.check_rows import check_over_rows
from openassert.language.literals import literal
from openassert.language.reasons import Reason
from openassert.language.scope import BROKEN, Scope
from openassert.language.signatures import advice, arithmetic_type
from openassert.language.terms import Term
from openassert.language.types import ANY, BOOLEAN, Kind

_VERBS = {
    "+": "added to",
    "-": "reduced by",
    "*": "multiplied by",
    "/": "divided by",
    "%": "divided by",
}


def check(node: syntax.Syntax, scope: Scope) -> Term:
    return replace(_resolve(node, scope), place=node.place)


def _resolve(node: syntax.Syntax, scope: Scope) -> Term:
    match node:
        case syntax.Scalar():
            try:
                return literal(node.kind, node.written, scope.book.declared.timezone)
            except ValueError as error:
                facts = {"name": node.written, "kind": node.kind, "advice": error}
                return scope.fault("bad-literal", node.place, **facts)
        case syntax.Name():
            return _name(node, scope)
        case syntax.Member():
            return _member(node, scope)
        case syntax.Unary(operator="not"):
            return terms.negation(scope.expect(node.operand, BOOLEAN))
        case syntax.Unary():
            operand = scope.expect(node.operand, *types.NUMERIC, *types.DURATIONS)
            return terms.Call(operand.type, "negate", (operand,))
        case syntax.Logic():
            operands = tuple(scope.expect(operand, BOOLEAN) for operand in node.operands)
            return terms.Logic(BOOLEAN, node.operator, operands)
        case syntax.Binary() if node.operator in _VERBS:
            return _arithmetic(node, scope)
        case syntax.Binary():
            wanted = types.SCALARS if node.operator in ("=", "!=") else types.ORDERED
            sides = [scope.expect(node.left, *wanted), scope.expect(node.right, *wanted)]
            (left, right), _ = scope.unified(sides, node.place, "compared with")
            for side in (node.left, node.right):
                if isinstance(side, syntax.Name) and side.name == "blank":
                    scope.fault("compared-with-blank", side.place)
            return terms.Compare(BOOLEAN, node.operator, left, right)
        case syntax.State():
            state = "unreadable" if node.state == "unreadable" else "present"
            test = terms.Is(BOOLEAN, state, check_value(node.value, scope, rows=state == "present"))
            return terms.negation(test) if node.negated != (node.state == "blank") else test
        case syntax.Conditional():
            condition = scope.expect(node.condition, BOOLEAN)
            branches = [scope.expect(n, *types.VALUES) for n in (node.then, node.otherwise)]
            (then, otherwise), type_ = scope.unified(branches, node.place, "an alternative to")
            return terms.Cases(type_, (condition,), (then,), otherwise)
        case syntax.ListLiteral():
            return check_list(node, scope)
        case syntax.Index():
            return check_index(node, scope)
        case syntax.Membership():
            return check_membership(node, scope)
        case syntax.Call():
            return check_call(node, scope)
        case syntax.Ask():
            return check_ask(node, scope)
        case _:
            assert isinstance(node, syntax.OverRows)
            return check_over_rows(node, scope)


def check_value(node: syntax.Syntax, scope: Scope, *, rows: bool) -> Term:
    """Check an expression that a record can hold, which a map is not."""
    term = scope.check(node)
    if term.type.kind == Kind.MAP:
        return scope.mistyped(node, term, "a value", "Pick one with `map[key]`.")
    if term.type.kind == Kind.ROW and not rows:
        return scope.mistyped(node, term, "a value", "Pick a column with `link.column`.")
    return term


def _name(node: syntax.Name, scope: Scope) -> Term:
    declared, name = scope.book.declared, node.name
    if name in scope.variables:
        return scope.variables[name]
    if name in declared.names[scope.table]:
        return scope.field(scope.record, name, node.place)
    if name in declared.params:
        scope.params_read.add(name)
        return replace(declared.params[name], from_param=True)
    if name == "blank":
        return terms.Unknown(ANY, Reason.BLANK)
    hint = f'Declare it, or quote it if it is text: "{name}".'
    choices = [*scope.variables, *declared.names[scope.table], *declared.params]
    for variable, row in scope.variables.items():
        if name in declared.names.get(row.type.table or "", ()):
            choices, hint = [], f"For the row's column, write `{variable}.{name}`."
    return scope.unknown("unknown-name", node.place, name, choices, table=scope.table, advice=hint)


def _member(node: syntax.Member, scope: Scope) -> Term:
    owner, name = scope.check(node.owner), node.name
    if owner.type.kind == Kind.ROW:
        return scope.field(owner, name.name, name.place)
    if owner.type.kind == Kind.MAP:
        return select(owner, terms.Const(types.TEXT, name.name), name.place, scope)
    if owner.type == ANY:
        return owner
    fields = dict(owner.type.fields)
    if name.name in fields:
        return terms.Field(fields[name.name], owner, name.name)
    described = f"`{node.owner.place.text}`"
    return scope.unknown("unknown-field", name.place, name.name, fields, owner=described)


def _arithmetic(node: syntax.Binary, scope: Scope) -> Term:
    left, right = scope.check(node.left), scope.check(node.right)
    type_ = arithmetic_type(node.operator, left.type, right.type)
    if type_ is None:
        both_text = left.type == right.type == types.TEXT
        hint = "Join text with `concat(a, b)`." if both_text else advice(left.type, right.type)
        facts = {"left": left.type, "right": right.type, "verb": _VERBS[node.operator]}
        scope.fault("mixed-types", node.place, advice=hint, **facts)
        return BROKEN
    return terms.Arithmetic(type_, node.operator, left, right)
