"""Evaluates an expression for one record."""

from dataclasses import replace

from openassert.language import syntax
from reference import cells, functions
from reference.arithmetic import COMPARISONS, compare, minus, operate
from reference.forms import over_rows
from reference.reading import Names, spelled_out
from reference.values import (
    BLANK,
    NO_MODEL,
    UNDEFINED,
    UNREADABLE,
    Number,
    Row,
    Written,
    bare,
    because,
    doubt,
    every,
    is_present,
    is_unknown,
    is_unreadable,
    negate,
    plain,
    some,
)

STATES = {
    "present": is_present,
    "blank": lambda value: negate(is_present(value)),
    "unreadable": is_unreadable,
}


class Scope:
    """The current record, and the values of the row variables."""

    def __init__(self, record, names=None, variables=None):
        self.record, self.book = record, record.table.book
        self.names = names or Names(record.table)
        self.variables = variables or {}

    def binding(self, form, value):
        variables = {**self.variables, form.variable.name: value}
        return Scope(self.record, self.names.inside(form), variables)

    def moved_to(self, record):
        return Scope(record, self.names, self.variables)

    def value(self, node):
        match node:
            case syntax.Scalar():
                return self._literal(node)
            case syntax.Name():
                return self._named(node.name)
            case syntax.Member():
                return _reached_by(node.owner, _member(self.value(node.owner), node.name.name))
            case syntax.Index():
                return _index(self.value(node.owner), self.value(node.key))
            case syntax.ListLiteral():
                return [self._item(item) for item in node.items]
            case syntax.Unary():
                return (negate if node.operator == "not" else minus)(self.value(node.operand))
            case syntax.Binary():
                apply = compare if node.operator in COMPARISONS else operate
                return apply(node.operator, self.value(node.left), self.value(node.right))
            case syntax.Logic():
                return (every if node.operator == "and" else some)(map(self.value, node.operands))
            case syntax.Membership():
                found = _among(self.value(node.value), self.value(node.collection))
                return negate(found) if node.negated else found
            case syntax.State():
                found = STATES[node.state](self.value(node.value))
                return negate(found) if node.negated else found
            case syntax.Conditional():
                condition = plain(self.value(node.condition))
                if is_unknown(condition):
                    return doubt(condition)
                return self.value(node.then if condition else node.otherwise)
            case syntax.Ask():
                return doubt(NO_MODEL, *(self.value(value) for _, value in node.inputs))
            case syntax.Call():
                return self._call(node)
        return over_rows(self, node)

    def _literal(self, node):
        try:
            return cells.read(node.written, node.kind, self.book.zone)
        except ValueError:
            return UNREADABLE

    def _item(self, node):
        if isinstance(node, syntax.Scalar) and node.kind != "text":
            return Written(self.value(node), node.written)
        return self.value(node)

    def _named(self, name):
        if name in self.variables:
            return self.variables[name]
        if self.record.table.has(name):
            return self.record.get(name)
        return BLANK if name == "blank" else self.book.params[name]

    def _call(self, node):
        name = node.function.name
        if name == "same":
            return every(map(self.value, spelled_out(node, list(self.variables)[-1])))
        if name == "first_supplied":
            return self.value(self.names.chosen(node))
        values = [self.value(argument) for argument in node.arguments]
        if name == "otherwise":
            return values[1] if values[0] == BLANK else values[0]
        if name == "doubt":
            return because("doubted")
        if name == "verdict":
            record = values[0].record
            return record if is_unknown(record) else record.verdict()
        return functions.call(name, values, self.book.zone)


def _member(owner, name):
    if isinstance(owner, Row):
        return owner.record if is_unknown(owner.record) else owner.record.get(name)
    return owner if is_unknown(owner) else owner[name]


def _reached_by(owner, value):
    """Two currency cells are the same cell if the same names lead to them."""
    if not (isinstance(value, Number) and value.currency and value.currency.cell):
        return value
    step = owner.name if isinstance(owner, syntax.Member) else owner
    value = replace(value, currency=replace(value.currency, cell=(step, *value.currency.cell)))
    return _reached_by(owner.owner, value) if isinstance(owner, syntax.Member) else value


def _index(owner, key):
    if (unknown := doubt(owner, key)) is not None:
        return unknown
    if isinstance(owner, list):
        return owner[int(bare(key)) - 1] if 1 <= bare(key) <= len(owner) else UNDEFINED
    return next((v for k, v in owner.items() if compare("=", key, k) is True), UNDEFINED)


def _among(value, collection):
    if is_unknown(collection):
        return doubt(value, collection)
    found = some(compare("=", value, member) for member in collection)
    return doubt(value, found) if is_unknown(value) else found
