"""Checks a book's assertions, signals and decision tables."""

from __future__ import annotations

import re

from openassert.language import document, terms, types
from openassert.language.book import Assertion, Decision, Message, NodeId, Signal
from openassert.language.definitions import Definitions, Draft
from openassert.language.diagnostics import listing
from openassert.language.digests import spelling
from openassert.language.scope import Scope
from openassert.language.source import Text
from openassert.language.syntax import Place
from openassert.language.terms import Term
from openassert.language.types import BOOLEAN

_MESSAGE_PART = re.compile(r"""\{\{|\}\}|\{((?:"[^"]*"|'[^']*'|[^{}])*+)\}|[{}]|[^{}]+""")
_OUTPUT_COLUMNS = ("table", "key", "file", "row")


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def check_amount(text: Text | None, table: str, book: Definitions) -> Term | None:
    return None if text is None else _aside(text, Scope(book, table), book, *types.NUMERIC)


def _aside(text: Text, scope: Scope, book: Definitions, *wanted: types.Type) -> Term:
    term = scope.expect(book.parse(text), *wanted)
    return scope.unjudged(term, Place.of(text), "a score, a grouping or an amount at stake")


def check_assertion(name: Text, rule: document.Assertion, book: Definitions) -> Assertion:
    scope = Scope(book, str(rule.table))
    condition_syntax = book.parse(rule.condition)
    when_syntax = None if rule.when is None else book.parse(rule.when)
    condition = scope.expect(condition_syntax, BOOLEAN)
    when = scope.expect(when_syntax, BOOLEAN) if when_syntax else None
    assertion = Assertion(
        name=str(name),
        table=scope.table,
        description=one_line(rule.description),
        written=one_line((f"when {rule.when}: " if when else "") + rule.condition),
        condition=condition,
        when=when,
        severity=str(rule.severity),
        optional=rule.optional,
        message=_message(rule.message, Scope(book, scope.table), book),
        at_stake=check_amount(rule.at_stake, scope.table, book),
    )
    outcome = terms.Logic(BOOLEAN, "or", (terms.negation(when), condition)) if when else condition
    spelt = f"assert {spelling(condition_syntax)} when {spelling(when_syntax)}"
    book.drafts[assertion.node] = Draft(outcome, name.span, spelt, scope.params_read)
    return assertion


def check_signal(name: Text, rule: document.Signal, book: Definitions) -> Signal:
    scope, aside = Scope(book, str(rule.table)), Scope(book, str(rule.table))
    written = book.parse(rule.flag)
    signal = Signal(
        name=str(name),
        table=scope.table,
        description=one_line(rule.description),
        written=one_line(rule.flag),
        flag=scope.expect(written, BOOLEAN),
        score=check_amount(rule.score, scope.table, book),
        group_by=tuple(_aside(text, aside, book, *types.SCALARS) for text in rule.group_by),
        message=_message(rule.message, aside, book),
    )
    spelt = f"flag {spelling(written)}"
    book.drafts[signal.node] = Draft(signal.flag, name.span, spelt, scope.params_read)
    return signal


def check_decision(name: Text, rule: document.Decision, book: Definitions) -> Decision:
    """Check a table's shape; its outputs are defined with the other names of its table."""
    outputs, faults = tuple(rule.rows[0].then), book.faults
    if not outputs:
        faults.add("bad-value", name.span, name="then", expected="at least one output")
    for above, row in zip(rule.rows, rule.rows[1:], strict=False):
        span = next((text.span for text in (*row.then, row.when) if text is not None), name.span)
        if set(row.then) != set(outputs):
            faults.add("uneven-outputs", span, choices=listing(outputs))
        if above.when is None:
            faults.add("unreachable-row", span)
    for output in outputs:
        if output in _OUTPUT_COLUMNS:
            faults.add("name-clash", output.span, name=output, other="a column of outputs.parquet")
        # All tables' outputs share one file, where a column has one type.
        found = [
            draft.term
            for table, names in book.declared.names.items()
            if output in names and isinstance(names[output].definition, document.Decision)
            if (draft := book.drafts[NodeId("field", table, output)]).term
        ]
        if len({term.type for term in found}) > 1:
            faults.add("name-clash", output.span, name=output, other="an output of another type")
    written = "; ".join(one_line(row.when) or "otherwise" for row in rule.rows)
    description = one_line(rule.description)
    return Decision(str(name), str(rule.table), description, written, tuple(map(str, outputs)))


def _message(text: Text | None, scope: Scope, book: Definitions) -> Message | None:
    if text is None:
        return None
    parts: list[str | Term] = []
    for match in _MESSAGE_PART.finditer(text, 0, len(text.rstrip())):
        if match[1] is not None:
            parts.append(term := scope.expect(book.parse(text, *match.span(1)), *types.VALUES))
            if any(isinstance(part, terms.Ask) for part in term.walk()):
                scope.fault("judged", Place(text, *match.span(1)), what="a message")
        elif match[0] in "{}":
            scope.fault("unclosed-placeholder", Place(text, *match.span()))
        else:
            parts.append(match[0][0] if match[0][0] in "{}" else re.sub(r"\s+", " ", match[0]))
    return tuple(parts)
