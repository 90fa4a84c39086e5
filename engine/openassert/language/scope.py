"""What an expression can see, and what every part of the type checker shares."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from openassert.language.declarations import Declarations
from openassert.language.literals import as_text, unify
from openassert.language.reasons import Reason
from openassert.language.signatures import advice
from openassert.language.syntax import Place, Syntax
from openassert.language.terms import Field, Term, Unknown, Var, record
from openassert.language.types import ANY, BOOLEAN, ORDERED, TEXT, Type, common_type
from openassert.language.validation import Faults

# Stands for an expression that was reported. It fits everywhere, so one fault is one message.
BROKEN = Unknown(ANY, Reason.UNDEFINED)


class Definitions(Protocol):
    declared: Declarations
    faults: Faults

    def field_type(self, table: str, name: str) -> Type: ...

    def is_judged(self, term: Term) -> bool: ...

    def check(self, node: Syntax, scope: Scope) -> Term: ...


@dataclass(frozen=True)
class Scope:
    book: Definitions
    table: str
    variables: Mapping[str, Var] = field(default_factory=dict)
    row: Var | None = None  # the innermost row variable, for `same`
    level: int = 0
    params_read: set[str] = field(default_factory=set)

    @property
    def record(self) -> Var:
        return record(self.table)

    def inside(self, name: str, variable: Var) -> Scope:
        variables = {**self.variables, name: variable}
        row = variable if variable.type.table else self.row
        return replace(self, variables=variables, row=row, level=self.level + 1)

    def check(self, node: Syntax) -> Term:
        return self.book.check(node, self)

    def fault(self, code: str, place: Place, **facts: Any) -> Term:
        self.book.faults.add(code, place.span, **facts)
        return BROKEN

    def unjudged(self, term: Term, place: Place, what: str) -> Term:
        """Refuse a judgment where an unknown would count as a value, or nobody would ask it."""
        return self.fault("judged", place, what=what) if self.book.is_judged(term) else term

    def unknown(self, code: str, place: Place, name: str, choices: Any, **facts: Any) -> Term:
        self.book.faults.unknown(code, place.span, name, choices, **facts)
        return BROKEN

    def field(self, row: Term, name: str, place: Place) -> Term:
        table = row.type.table or ""
        names = self.book.declared.names[table]
        if name not in names:
            return self.unknown("unknown-field", place, name, names, owner=table)
        return Field(self.book.field_type(table, name), row, str(name), place=place)

    def expect(self, node: Syntax, *wanted: Type) -> Term:
        """Check an expression that must have one of some types."""
        term = self.check(node)
        if term.type == ANY or term.type in wanted:
            return term
        if term.type.item == ANY and any(common_type(term.type, type_) for type_ in wanted):
            return term
        text = as_text(term)
        if text and text.type in wanted and TEXT in (text.type, text.type.item):
            return text
        names = dict.fromkeys("a list" if t.item and len(wanted) > 2 else str(t) for t in wanted)
        expected = " or ".join(names)
        if set(wanted) >= set(ORDERED):
            expected = "a single value" if BOOLEAN in wanted else "a number, date, time or text"
        return self.mistyped(node, term, expected, advice(term.type, *wanted[:1]))

    def mistyped(self, node: Syntax, term: Term, expected: str, hint: str) -> Term:
        facts = {"text": node.place.text, "found": term.type, "expected": expected, "advice": hint}
        return self.fault("expected-type", node.place, **facts)

    def unified(
        self, terms: Sequence[Term], place: Place, verb: str
    ) -> tuple[tuple[Term, ...], Type]:
        """Bring terms to one type, or report that they do not mix."""
        if found := unify(terms):
            return found
        first = next(term.type for term in terms if term.type != ANY)
        other = next(term.type for term in terms if not common_type(first, term.type))
        self.fault(
            "mixed-types", place, left=first, right=other, verb=verb, advice=advice(first, other)
        )
        return tuple(BROKEN for _ in terms), ANY
