"""Which of a rule's parts a reviewer needs to see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from openassert.language import terms
from openassert.language.book import Book, NodeId
from openassert.language.terms import RECORD_LEVEL, Term
from openassert.language.types import BOOLEAN, Kind
from openassert.plan.supply import Supply

# Lets can chain without end, and evidence is for reading.
_MOST_LETS_OPENED = 24

# A term around a value, and what it must be for the value's doubt to count: None is unknown.
Guard = tuple[Term, bool | None]


class Setting(NamedTuple):
    """Where a value stands: in which let, if any, and under which guards there."""

    let: str | None = None
    guards: tuple[Guard, ...] = ()


def _guarded_parts(term: Term) -> Iterator[tuple[Term, tuple[Guard, ...]]]:
    if isinstance(term, terms.Lookup):
        yield term.key, ()
    elif not term.levels <= {RECORD_LEVEL}:
        yield from ((part, ()) for part in term.parts)
    elif isinstance(term, terms.Cases):
        passed: list[Guard] = [(condition, False) for condition in term.conditions]
        yield from ((part, tuple(passed[:at])) for at, part in enumerate(term.conditions))
        for at, part in enumerate(term.values):
            yield part, (*passed[:at], (term.conditions[at], True))
        yield term.default, tuple(passed)
    else:
        is_fallback = isinstance(term, terms.Call) and term.function == "otherwise"
        absorbs = is_fallback or isinstance(term, terms.Logic | terms.Is)
        yield from ((part, ((term, None),) * absorbs) for part in term.parts)


@dataclass
class Observations:
    """A rule's values and conditions over rows by their labels, each after its own parts."""

    book: Book
    supply: Supply
    table: str
    values: dict[str, Term] = field(default_factory=dict)
    matches: dict[str, terms.Over] = field(default_factory=dict)
    inputs: set[str] = field(default_factory=set)  # the values that are cells or params
    settings: dict[str, list[Setting]] = field(default_factory=dict)
    _opened: set[str] = field(default_factory=set)
    _here: Setting = field(default_factory=Setting)

    def add(self, term: Term, label: str = "", *, compared: bool = False) -> None:
        label = term.place.text if term.place else label
        of_record = term.levels <= {RECORD_LEVEL}
        if isinstance(term, terms.Field) and term.owner == terms.record(self.table):
            self._open(term)
        elif term.from_param:
            self._show(label, term, is_input=True)
        elif isinstance(term, terms.Call) and term.function == "first_supplied":
            self.add(self.supply.first_supplied(term), label, compared=compared)
        elif term.levels or not isinstance(term, terms.ListOf):
            here = self._here
            for part, guards in _guarded_parts(term):
                self._here = Setting(here.let, here.guards + guards)
                self.add(part, label, compared=isinstance(term, terms.Compare | terms.In))
            self._here = here
            if isinstance(term, terms.Over) and of_record and isinstance(term.source, str):
                self.matches.setdefault(label, term)
            telling = terms.Field | terms.Over | terms.Lookup | terms.Ask | terms.Verdict
            if (
                of_record
                and term.place
                and (isinstance(term, telling) or (compared and term.parts))
            ):
                self._show(label, term, is_input=isinstance(term, terms.Field))

    def _open(self, term: terms.Field) -> None:
        definition = self.book.graph[NodeId("field", self.table, term.name)].term
        is_input = isinstance(definition, terms.Cell | terms.GroupKey)
        may_open = term.name not in self._opened and len(self._opened) < _MOST_LETS_OPENED
        if definition and not is_input and may_open:
            self._opened.add(term.name)
            self._add_let(term.name, definition)
        self._show(term.name, term, is_input=is_input)

    def _add_let(self, name: str, definition: Term) -> None:
        """Add a let's parts. The let's own name stands for its whole text."""
        here, self._here = self._here, Setting(name)
        self.add(definition, name)
        self._here = here
        whole = definition.place.text if definition.place else name
        if not isinstance(definition, terms.Field) and not definition.from_param:
            self.values.pop(whole, None)
        if whole in self.matches:
            self.matches[name] = self.matches.pop(whole)

    def _show(self, label: str, term: Term, *, is_input: bool) -> None:
        if label != self._here.let:
            self.settings.setdefault(label, []).append(self._here)
        if term.type.kind in (Kind.ROW, Kind.MAP) or (term.from_param and term.type.item):
            return
        self.values.setdefault(label, term)
        if is_input:
            self.inputs.add(label)

    @property
    def summarised(self) -> dict[str, Term]:
        """The values worth a place in a one-line message."""
        return {
            label: term
            for label, term in self.values.items()
            if label in self.inputs or term.type != BOOLEAN or not isinstance(term, terms.Over)
        }
