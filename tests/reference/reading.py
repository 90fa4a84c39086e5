"""What an expression reads, which is settled before any record is looked at."""

from dataclasses import replace

from openassert.language import syntax
from reference.values import MISSING

RECORD = "the current record"  # no variable can have this name
ROW_FORMS = ("first", "last", "previous", "next", "pair")


def operands(node):
    match node:
        case syntax.Member():
            return [node.owner]
        case syntax.Call():
            return list(node.arguments)
        case syntax.Ask():
            return [value for _, value in node.inputs]
    fields = [f if isinstance(f, tuple) else (f,) for f in vars(node).values()]
    return [part for parts in fields for part in parts if isinstance(part, syntax.Syntax)]


def _called(node, name):
    return isinstance(node, syntax.Call) and node.function.name == name


def spelled_out(same, variable):
    """Return `same(a, b)` as its equalities."""
    row = syntax.Name(same.place, variable)
    return [
        syntax.Binary(same.place, "=", syntax.Member(same.place, row, name), name)
        for name in same.arguments
    ]


def conjuncts(node, variable):
    if node is None:
        return []
    if isinstance(node, syntax.Logic) and node.operator == "and":
        return [part for operand in node.operands for part in conjuncts(operand, variable)]
    return spelled_out(node, variable) if _called(node, "same") else [node]


class Names:
    """The names in force: a table's own, and the table of each row variable (None for a list)."""

    def __init__(self, table, variables=None):
        self.book, self.table, self.variables = table.book, table, variables or {}

    def source(self, form):
        """Return the table that a form ranges over, or None if it ranges over a list."""
        if not isinstance(form.source, syntax.Name):
            return None
        return (
            self.table.of
            if form.source.name == "members"
            else self.book.tables.get(form.source.name)
        )

    def inside(self, form):
        return Names(self.table, {**self.variables, form.variable.name: self.source(form)})

    def table_of(self, node):
        """Return the table whose row an expression gives, or None."""
        match node:
            case syntax.Name(name=name) if name in self.variables:
                return self.variables[name]
            case syntax.Name(name=name):
                return self.table.leads_to(name)
            case syntax.Member():
                owner = self.table_of(node.owner)
                return owner and owner.leads_to(node.name.name)
            case syntax.OverRows() if node.function.name in ROW_FORMS:
                return self.source(node)
        return None

    def chosen(self, call):
        """Return the argument that `first_supplied` stands for."""
        return next((a for a in call.arguments if self.supplied(a)), call.arguments[-1])

    def _body(self, form):
        parts = (form.term, form.where, *form.order, *form.arguments)
        return [part for part in parts if part is not None]

    def rows_read(self, node):
        """Return the row variables that an expression reads, with RECORD for the current record."""
        if isinstance(node, syntax.Name):
            if node.name in self.variables:
                return {node.name}
            return {RECORD} if node.name == "members" or self.table.has(node.name) else set()
        if _called(node, "same"):
            return {RECORD, list(self.variables)[-1]}
        if _called(node, "first_supplied"):
            return self.rows_read(self.chosen(node))
        if isinstance(node, syntax.OverRows):
            found = set().union(*map(self.inside(node).rows_read, self._body(node)))
            if node.other or node.function.name in ("previous", "next", "pair"):
                found.add(RECORD)
            return (found - {node.variable.name}) | self.rows_read(node.source)
        return set().union(*map(self.rows_read, operands(node)))

    def rests_on(self, node):
        """Return which of "missing", "judgment" and "currency" apply to what is read."""
        match node:
            case syntax.Name(name=name) if self.table.has(name):
                return self.table.rests_on(name)
            case syntax.Name(name=name):
                return {"missing"} if self.book.params.get(name) == MISSING else set()
            case syntax.Member() if owner := self.table_of(node.owner):
                return self.rests_on(node.owner) | owner.rests_on(node.name.name)
            case syntax.Ask():
                return {"judgment"}.union(*map(self.rests_on, operands(node)))
            case syntax.Call() if _called(node, "same"):
                return set().union(*map(self.rests_on, spelled_out(node, list(self.variables)[-1])))
            case syntax.Call() if _called(node, "first_supplied"):
                return self.rests_on(self.chosen(node))
            case syntax.Call(arguments=(amount,)) if _called(node, "number"):
                return self.rests_on(amount) - {"currency"}
            case syntax.Call(arguments=(row,)) if _called(node, "verdict"):
                return self.rests_on(row) | self.table_of(row).verdict_rests_on()
            case syntax.OverRows():
                found = set().union(*map(self.inside(node).rests_on, self._body(node)))
                if (table := self.source(node)) is None:
                    return found | self.rests_on(node.source)
                if node.source.name == "members":
                    found = found.union(*map(table.rests_on, self.table.key))
                return found if table.supplied else found | {"missing"}
        return set().union(*map(self.rests_on, operands(node)))

    def supplied(self, node):
        return "missing" not in self.rests_on(node)

    def split(self, form):
        """Return a form's match keys as (row side, record side), and its other conjuncts."""
        variable, inner = form.variable.name, self.inside(form)
        keys, rest = [], []
        for part in conjuncts(form.where, variable):
            sides = []
            if self.source(form) and isinstance(part, syntax.Binary) and part.operator == "=":
                sides = [part, replace(part, left=part.right, right=part.left)]
            for side in sides:
                f, g = inner.rows_read(side.left), inner.rows_read(side.right)
                judged = "judgment" in inner.rests_on(side.left)
                if f == {variable} and g and variable not in g and not judged:
                    keys.append((side.left, side.right))
                    break
            else:
                rest.append(part)
        return keys, rest
