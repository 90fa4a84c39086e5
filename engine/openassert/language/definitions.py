"""Checks each name's definition once, in whatever order the book's expressions need them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from openassert.language import checker, document, terms, types
from openassert.language.book import NodeId
from openassert.language.declarations import Declarations
from openassert.language.diagnostics import BookError, listing
from openassert.language.digests import spelling
from openassert.language.literals import read_value
from openassert.language.parser import parse
from openassert.language.reasons import Reason
from openassert.language.scope import BROKEN, Scope
from openassert.language.source import Span, Text, Tree
from openassert.language.syntax import Name, Place, Syntax
from openassert.language.terms import Term
from openassert.language.types import ANY, BOOLEAN, TEXT, Type
from openassert.language.validation import Faults


@dataclass
class Draft:
    """A node of the graph, before its order and digest are known."""

    term: Term | None
    span: Span
    spelling: str = ""
    params: set[str] = field(default_factory=set)
    also_reads: tuple[NodeId, ...] = ()


class _NeedsFirst(Exception):
    def __init__(self, node: NodeId) -> None:
        self.node = node


class Definitions:
    def __init__(self, declared: Declarations, faults: Faults) -> None:
        self.declared, self.faults = declared, faults
        self.drafts: dict[NodeId, Draft] = {}
        self.params_read: set[str] = set()
        self._open: dict[NodeId, None] = {}
        self._parsed: dict[tuple[Span, int], Syntax] = {}

    def check(self, node: Syntax, scope: Scope) -> Term:
        term = checker.check(node, scope)
        self.params_read |= scope.params_read
        return term

    def parse(self, text: Text, start: int = 0, end: int | None = None) -> Syntax:
        if (text.span, start) not in self._parsed:
            try:
                self._parsed[text.span, start] = parse(text, start, end)
            except BookError as error:
                self.faults.found.extend(error.diagnostics)
                # No book can declare this name, and a lost name is never reported.
                self.faults.lost.add("?")
                self._parsed[text.span, start] = Name(Place.of(text), "?")
        return self._parsed[text.span, start]

    def forget_parsed(self) -> None:
        self._parsed.clear()

    def field_type(self, table: str, name: str) -> Type:
        node = NodeId("field", table, str(name))
        definition = self.declared.names[table][name].definition
        if isinstance(definition, document.Column):
            return next(c.type for c in self.declared.schemas[table].columns if c.name == name)
        if isinstance(definition, document.Link):
            return types.row_of(str(definition.to)) if definition.to in self.declared.names else ANY
        if node in self.drafts:
            return (self.drafts[node].term or BROKEN).type
        if node in self._open:
            return ANY  # A cycle, which the graph reports with its path.
        raise _NeedsFirst(node)

    def is_judged(self, term: Term) -> bool:
        """Say whether a model could change the term's value."""
        seen, waiting = set(), list(term.walk())
        while waiting:
            part = waiting.pop()
            if isinstance(part, terms.Ask):
                return True
            if isinstance(part, terms.Verdict) and self.declared.asks:
                return True
            if isinstance(part, terms.Field) and (table := part.owner.type.table):
                draft = self.drafts.get(node := NodeId("field", table, part.name))
                if draft and draft.term and node not in seen:
                    seen.add(node)
                    waiting.extend(draft.term.walk())
        return False

    def define_fields(self) -> None:
        """Define every name. A stack replaces recursion, so lets may chain to any depth."""
        for table, names in self.declared.names.items():
            for name in names:
                if (node := NodeId("field", table, name)) not in self.drafts:
                    self._open[node] = None
                while self._open:
                    node = next(reversed(self._open))
                    try:
                        self.drafts[node] = self._define(node)
                        del self._open[node]
                    except _NeedsFirst as need:
                        self._open[need.node] = None

    def _define(self, node: NodeId) -> Draft:
        declared = self.declared.names[node.table][node.name]
        scope, definition = Scope(self, node.table), declared.definition
        if isinstance(definition, document.Column):
            term, spelt = self._column(declared.name, definition, scope)
        elif isinstance(definition, document.Link):
            term, spelt = self._link(definition, scope)
        elif isinstance(definition, document.Group):
            term, spelt = self._group_key(declared.name, definition, scope), "by"
        elif isinstance(definition, document.Decision):
            term, spelt = self._output(declared.name, definition, scope)
        else:
            written = self.parse(definition)
            term, spelt = checker.check_value(written, scope, rows=True), spelling(written)
        return Draft(term, declared.name.span, spelt, scope.params_read)

    def _column(self, name: Text, column: document.Column, scope: Scope) -> tuple[Term, str]:
        schema = self.declared.schemas[scope.table].column(name)
        assert schema is not None
        written, currency = column.currency, None
        if written is None:
            pass
        elif schema.type not in (types.MONEY, ANY):
            self.faults.add("currency-not-money", written.span)
        elif written in self.declared.names[scope.table] or written in self.declared.params:
            currency = scope.expect(Name(Place.of(written), str(written)), TEXT)
        elif re.fullmatch("[A-Z]{3}", written):
            currency = terms.Const(TEXT, str(written))
        else:
            self.faults.unknown(
                "bad-currency", written.span, written, self.declared.names[scope.table]
            )
        spelt = f"{schema.type} {written or ''}"
        return terms.Cell(schema.type, str(name), currency, schema.sensitive), spelt

    def _link(self, link: document.Link, scope: Scope) -> tuple[Term, str]:
        target = self.declared.relations.get(link.to)
        if target is None:
            self.faults.unknown("unknown-table", link.to.span, link.to, self.declared.relations)
            return BROKEN, ""
        whole_table = isinstance(target, document.Group) and not target.by
        on = link.on or (target.key if isinstance(target, document.Table) else target.by)
        if len(on) != len(link.by) or not (on or whole_table):
            facts = {"given": len(link.by), "wanted": len(on), "choices": listing(on)}
            code = "link-width" if on else "link-needs-key"
            return scope.fault(code, Place.of(link.to), name=link.to, **facts), ""
        row = terms.Var(types.row_of(str(link.to)), 1)
        keys = []
        for theirs, ours in zip(on, link.by, strict=True):
            sides = [
                self._single(scope.field(owner, name, Place.of(name)), scope)
                for owner, name in ((row, theirs), (scope.record, ours))
            ]
            (left, right), _ = scope.unified(sides, Place.of(ours), "linked by")
            keys.append((scope.unjudged(left, Place.of(theirs), "a link's `on`"), right))
        found = terms.Over(row.type, "link", 1, str(link.to), terms.Match(keys=tuple(keys)))
        return found, f"link {link.to} on {listing(on, 999)} by {listing(link.by, 999)}"

    def _single(self, term: Term, scope: Scope) -> Term:
        if term.type in (*types.SCALARS, ANY) or term.place is None:
            return term
        return scope.mistyped(Syntax(term.place), term, "a single value", "Name a column or let.")

    def _group_key(self, name: Text, group: document.Group, scope: Scope) -> Term:
        member = scope.field(terms.record(str(group.of)), name, Place.of(name))
        member = scope.unjudged(member, Place.of(name), "a group's `by`")
        if member is BROKEN:
            return member
        return terms.GroupKey(self._single(member, scope).type, str(group.of), str(name))

    def _output(self, name: Text, decision: document.Decision, scope: Scope) -> tuple[Term, str]:
        conditions, values, spelt = [], [], []
        for row in decision.rows:
            when = self.parse(row.when) if row.when is not None else None
            conditions.append(scope.expect(when, BOOLEAN) if when else terms.Const(BOOLEAN, True))
            value, written = self._output_value(row.then.get(name), scope)
            values.append(value)
            spelt.append(f"{spelling(when) if when else ''} -> {written}")
        unified, type_ = scope.unified(values, Place.of(name), "in one output with")
        no_row = terms.Unknown(ANY, Reason.UNDEFINED)
        return terms.Cases(type_, tuple(conditions), unified, no_row), "; ".join(spelt)

    def _output_value(self, tree: Tree | None, scope: Scope) -> tuple[Term, str]:
        if tree is None or tree == "":
            return terms.Unknown(ANY, Reason.BLANK), "blank"
        if not isinstance(tree, Text):
            self.faults.add("bad-value", tree.span, name="then", expected="single values")
            return BROKEN, ""
        if tree.startswith("="):
            written = self.parse(tree, 1)
            return scope.expect(written, *types.SCALARS), spelling(written)
        return read_value(tree, "", self.declared.timezone, self.faults.found), repr(str(tree))
