"""Applies mutants to a book, checking only the changed expression where that is enough."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from openassert.language import checker, rules
from openassert.language.book import Book
from openassert.language.compiler import definitions_of, rewritten
from openassert.language.mutants import Mutant
from openassert.language.parser import parse
from openassert.language.scope import Scope
from openassert.language.source import copy_tree
from openassert.language.terms import Term


class Reviser:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._written, self._names = definitions_of(book)

    def applied(self, mutant: Mutant) -> Book:
        """Return the changed book, fit only to be tested. Raises `BookError`."""
        book, node = self.book, self.book.graph[mutant.nodes[0]]
        self._names.faults.found.clear()
        self._names.forget_parsed()
        term: Term | None = None
        if mutant.path[0] == "assertions":
            part = "when" if mutant.path[-1] == "when" else "condition"
            name = next(name for name in self._written.assertions if name == mutant.name)
            written = self._written.assertions[name].model_copy(update={part: mutant.text})
            rule = rules.check_assertion(name, written, self._names)
            assertions = tuple(rule if a.name == name else a for a in book.assertions)
            book, term = replace(book, assertions=assertions), self._names.drafts[node.id].term
        elif mutant.path[0] != "decisions":
            scope = Scope(self._names, node.id.table)
            term = checker.check_value(parse(mutant.text), scope, rows=True)
        self._names.faults.stop_if_any()
        if term is None or node.term is None or term.type != node.term.type:
            return self._compiled(mutant)
        # A mutant reads nothing new, so the graph's order still holds.
        return replace(book, graph={**book.graph, node.id: replace(node, term=term)})

    def _compiled(self, mutant: Mutant) -> Book:
        tree: Any = copy_tree(self.book.written.tree)
        tree.pop("tests", None)
        holder = tree
        for step in mutant.path[:-1]:
            holder = holder[step]
        holder[mutant.path[-1]] = mutant.text
        return rewritten(self.book, tree)
