"""Checks lists, maps and `in`."""

from __future__ import annotations

from dataclasses import replace

from openassert.language import syntax, types
from openassert.language.check_rows import check_chain
from openassert.language.literals import as_text
from openassert.language.reasons import Reason
from openassert.language.scope import Scope
from openassert.language.syntax import Place
from openassert.language.terms import (
    Call,
    Const,
    In,
    ListOf,
    Lookup,
    MapOf,
    Term,
    Unknown,
    negation,
)
from openassert.language.types import ANY, BOOLEAN, TEXT, Kind


def check_list(node: syntax.ListLiteral, scope: Scope) -> Term:
    items = [_member(item, scope) for item in node.items]
    unified, type_ = scope.unified(items, node.place, "listed with")
    return ListOf(types.list_of(type_), unified)


def _member(node: syntax.Syntax, scope: Scope) -> Term:
    if not isinstance(node, syntax.Scalar):
        return scope.expect(node, *types.SCALARS)
    digits = node.written.removeprefix("-")
    if node.kind == "number" and digits[0] == "0" and digits[1:2].isdigit():
        return Const(TEXT, node.written)
    term = scope.check(node)
    return replace(term, written=node.written) if isinstance(term, Const) else term


def check_index(node: syntax.Index, scope: Scope) -> Term:
    owner = scope.check(node.owner)
    if owner.type.kind == Kind.LIST:
        return Call(owner.type.item or ANY, "item", (owner, scope.expect(node.key, types.INTEGER)))
    key = scope.expect(node.key, *types.SCALARS)
    if owner.type == ANY:
        return Call(ANY, "item", (owner, key))
    if owner.type.kind != Kind.MAP:
        return scope.mistyped(node.owner, owner, "a map or a list", "Only these take `[...]`.")
    return select(owner, key, node.place, scope)


def select(owner: Term, key: Term, place: Place, scope: Scope) -> Term:
    """Look a key up in a map, or in each of the maps that an earlier lookup may give."""
    if owner.type == ANY:
        return owner
    if isinstance(owner, Lookup):
        inner = [select(value, key, place, scope) for value in owner.values]
        values, type_ = scope.unified(inner, place, "in one map with")
        return Lookup(type_, owner.key, owner.keys, values)
    assert isinstance(owner, MapOf)
    (key, *keys), key_type = scope.unified([key, *owner.keys], place, "looked up among")
    constants = [item.value for item in keys if isinstance(item, Const)]
    if len(set(constants)) < len(constants):
        scope.fault("repeated-map-key", place, text=place.text, kind=key_type)
    if isinstance(key, Const) and len(constants) == len(keys):
        if key.value not in constants:
            return Unknown(ANY, Reason.UNDEFINED)
        return replace(owner.values[constants.index(key.value)], from_param=True)
    values, type_ = scope.unified(owner.values, place, "in one map with")
    return Lookup(type_, key, tuple(keys), values)


def _keys_of(owner: Term, place: Place, scope: Scope) -> Term:
    if isinstance(owner, Lookup):
        inner = [_keys_of(value, place, scope) for value in owner.values]
        values, type_ = scope.unified(inner, place, "in one map with")
        return Lookup(type_, owner.key, owner.keys, values)
    if isinstance(owner, MapOf):
        keys, type_ = scope.unified(owner.keys, place, "a key beside")
        return ListOf(types.list_of(type_), keys)
    return owner


def check_membership(node: syntax.Membership, scope: Scope) -> Term:
    if node.other:
        return scope.fault("stray-other", node.place)
    source = node.collection
    if isinstance(source, syntax.OverRows) and source.function.name == "chain":
        chain = check_chain(node.value, source, scope)
        return negation(chain) if node.negated else chain
    value = scope.expect(node.value, *types.SCALARS)
    declared = scope.book.declared
    if isinstance(source, syntax.Name) and source.name in declared.relations:
        visible = (*declared.names[scope.table], *declared.params, *scope.variables)
        if source.name not in visible:
            return scope.fault("in-table", source.place, name=source.name)
    items = scope.check(source)
    if items.type.kind == Kind.MAP:
        items = _keys_of(items, source.place, scope)
    if items.type.kind == Kind.LIST:
        if value.type == TEXT:
            items = as_text(items) or items
        member = Unknown(items.type.item or ANY, Reason.UNDEFINED)
        (value, _), _ = scope.unified([value, member], node.place, "looked up among")
    elif items.type != ANY:
        hint = "Write a list as `[a, b]`; for part of a text, use `contains(text, part)`."
        items = scope.mistyped(source, items, "a list or a map", hint)
    test = In(BOOLEAN, value, items)
    return negation(test) if node.negated else test
