"""Checks calls of functions and questions."""

from __future__ import annotations

from decimal import Decimal
from pathlib import Path

from openassert.language import syntax, types
from openassert.language.check_rows import FORMS
from openassert.language.diagnostics import listing
from openassert.language.literals import as_text
from openassert.language.patterns import pattern_fault
from openassert.language.questions import load_question, question_files
from openassert.language.reasons import Reason
from openassert.language.scope import BROKEN, Scope
from openassert.language.signatures import CHOOSERS, FUNCTIONS, Signature
from openassert.language.terms import (
    Ask,
    Call,
    Compare,
    Const,
    MapOf,
    Term,
    Unknown,
    Verdict,
    conjunction,
)
from openassert.language.types import ANY, BOOLEAN, INTEGER, NUMBER, TEXT, Type


def check_call(node: syntax.Call, scope: Scope) -> Term:
    name, count = node.function.name, len(node.arguments)
    if name == "same":
        return _same(node, scope)
    if name == "verdict":
        return _verdict(node, scope)
    if name == "doubt":
        return _doubt(node, scope)
    signatures = (CHOOSERS[name],) if name in CHOOSERS else FUNCTIONS.get(name)
    if signatures is None:
        if name in FORMS:
            return scope.fault("rows-form", node.place, name=name)
        known = sorted({*FUNCTIONS, *CHOOSERS, *FORMS, "same", "verdict", "doubt"})
        return scope.unknown("unknown-function", node.function.place, name, known)
    signature = next((s for s in signatures if s.accepts(count)), None)
    if signature is None:
        usage = " or ".join(s.usage for s in signatures)
        return scope.fault("arguments", node.place, name=name, given=count, usage=usage)
    if name == "replace_words":
        return _replace_words(node, scope)
    takes = signature.takes + signature.takes[-1:] * count
    arguments = tuple(
        scope.expect(argument, *(wanted or types.VALUES))
        for argument, wanted in zip(node.arguments, takes, strict=False)
    )
    if name in CHOOSERS:
        arguments, type_ = scope.unified(arguments, node.place, "an alternative to")
        return Call(type_, name, arguments)
    for at in (1,) if signature.pattern else signature.constants:
        if at < count:
            _check_constant(node.arguments[at], arguments[at], signature, scope)
    return Call(signature.gives or _same_kind(name, arguments), name, arguments)


def _doubt(node: syntax.Call, scope: Scope) -> Term:
    usage, count = 'doubt("why")', len(node.arguments)
    if count != 1:
        return scope.fault("arguments", node.place, name="doubt", given=count, usage=usage)
    note = node.arguments[0]
    if not isinstance(note, syntax.Scalar) or note.kind != "text" or not note.written.strip():
        return scope.fault("expected-constant", note.place, text=note.place.text, usage=usage)
    return Unknown(ANY, Reason.DOUBTED, note=" ".join(note.written.split()))


def _same_kind(name: str, arguments: tuple[Term, ...]) -> Type:
    places = arguments[1] if len(arguments) > 1 else Const(INTEGER, Decimal(0))
    whole = isinstance(places, Const) and isinstance(places.value, Decimal) and places.value <= 0
    return INTEGER if name != "abs" and whole and arguments[0].type == NUMBER else arguments[0].type


def _check_constant(node: syntax.Syntax, term: Term, signature: Signature, scope: Scope) -> None:
    facts = {"text": node.place.text, "usage": signature.usage}
    if isinstance(term, Unknown):
        return
    if not isinstance(term, Const):
        scope.fault("expected-constant", node.place, **facts)
    elif signature.pattern:
        if problem := pattern_fault(str(term.value)):
            scope.fault("bad-pattern", node.place, problem=problem)
    elif isinstance(term.value, Decimal):
        if not -types.MAX_DIGITS < term.value <= types.MAX_DIGITS:
            scope.fault("bad-argument", node.place, expected="from -37 to 38", **facts)
    elif term.value not in signature.words:
        expected = f"one of {listing(signature.words)}"
        scope.fault("bad-argument", node.place, expected=expected, **facts)


def _replace_words(node: syntax.Call, scope: Scope) -> Term:
    text, words = scope.expect(node.arguments[0], TEXT), scope.check(node.arguments[1])
    if isinstance(words, Unknown):
        return Call(TEXT, "replace_words", (text, words))
    # A word with no replacement is dropped.
    given = (*words.keys, *words.values) if isinstance(words, MapOf) else (words,)
    texts = [Const(TEXT, "") if isinstance(term, Unknown) else as_text(term) for term in given]
    constants = [term for term in texts if isinstance(term, Const)]
    if not isinstance(words, MapOf) or len(constants) < len(given):
        hint = "Give a param such as `{street: st, road: rd}`."
        return scope.mistyped(node.arguments[1], words, "a map of words", hint)
    return Call(TEXT, "replace_words", (text, *constants))


def _same(node: syntax.Call, scope: Scope) -> Term:
    if scope.row is None or not node.arguments:
        return scope.fault("stray-same", node.place)
    tests: list[Term] = []
    for name in node.arguments:
        if not isinstance(name, syntax.Name):
            facts = {"text": name.place.text, "usage": "a let for it, then `same(that_let)`"}
            return scope.fault("bad-argument", name.place, expected="a column or let", **facts)
        sides = [scope.field(row, name.name, name.place) for row in (scope.row, scope.record)]
        for side in sides:
            if side.type not in (*types.SCALARS, ANY):
                return scope.mistyped(name, side, "a single value", "Name the columns behind it.")
        (theirs, ours), _ = scope.unified(sides, name.place, "compared with")
        tests.append(Compare(BOOLEAN, "=", theirs, ours))
    return conjunction(tuple(tests))


def _verdict(node: syntax.Call, scope: Scope) -> Term:
    if len(node.arguments) != 1:
        given = len(node.arguments)
        return scope.fault(
            "arguments", node.place, name="verdict", given=given, usage="`verdict(link)`"
        )
    row = scope.check(node.arguments[0])
    table = row.type.table
    if row.type == ANY:
        return BROKEN
    if table is None:
        return scope.mistyped(node.arguments[0], row, "a link or a row", "Declare it in `links`.")
    if table not in scope.book.declared.with_verdicts:
        return (
            BROKEN if scope.book.faults.lost else scope.fault("no-verdict", node.place, name=table)
        )
    return Verdict(BOOLEAN, row)


def check_ask(node: syntax.Ask, scope: Scope) -> Term:
    inputs = [
        (name, scope.unjudged(scope.expect(value, TEXT), value.place, "a question's input"))
        for name, value in node.inputs
    ]
    home = Path(node.place.scalar.span.source.name).parent
    name, known = node.question.name, question_files(home, Path())
    if name not in known:
        return scope.unknown("unknown-question", node.question.place, name, known)
    if node.version not in [str(version) for version in known[name]]:
        code = "unknown-question-version" if node.version else "question-version"
        return scope.fault(code, node.question.place, name=name, version=max(known[name]))
    found = load_question(known[name][int(node.version or 0)])
    question = found.question
    facts = {"name": name, "choices": listing(question.inputs)}
    given: dict[str, Term] = {}
    for input_name, term in inputs:
        if input_name.name in given or input_name.name not in question.inputs:
            what = "is given twice" if input_name.name in given else "is not an input"
            problem = f"`{input_name.name}` {what}"
            return scope.fault("question-inputs", input_name.place, problem=problem, **facts)
        given[input_name.name] = term
    for wanted, definition in question.inputs.items():
        if wanted not in given and not definition.optional:
            scope.fault("question-inputs", node.place, problem=f"`{wanted}` is not given", **facts)
    return Ask(BOOLEAN, found, tuple(sorted(given.items())))
