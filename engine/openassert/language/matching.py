"""Sorts the conjuncts of a condition over rows by how each can be computed without pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from openassert.language.signatures import arithmetic_type
from openassert.language.terms import (
    Arithmetic,
    Call,
    Compare,
    Const,
    Logic,
    Match,
    Not,
    Term,
    negation,
)
from openassert.language.types import BOOLEAN, INTEGER, ORDERED, TIMESTAMP, TUPLE

_MIRRORED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEGATED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_Bound = tuple[Term, str, Term]


def match_keys(
    where: Sequence[Term], level: int, judged: Callable[[Term], bool]
) -> tuple[list[tuple[Term, Term]], list[Term]]:
    """Return the match keys, as the row's side and the record's, and the other conjuncts."""
    keys, rest = [], []
    for conjunct in (part for term in where for part in _conjuncts(term)):
        sides = _sides(conjunct, level)
        if sides and sides[1] == "=" and sides[2].levels and not judged(sides[0]):
            keys.append((sides[0], sides[2]))
        else:
            rest.append(conjunct)
    return keys, rest


def classify(
    where: Sequence[Term],
    level: int,
    judged: Callable[[Term], bool],
    *,
    implied: Sequence[Term] = (),
    countable: bool,
) -> Match:
    """Classify `where`, and `implied`: conjuncts that nobody wrote there, and so are never keys.

    `countable` says that the result is a tally, from which the rows that fail `!=` can be taken.
    """
    keys, rest = match_keys(where, level, judged)
    rest = [part for term in (*rest, *implied) for part in _without_negations(term)]
    mixed = [term for term in rest if level in term.levels and term.levels != {level}]
    solved = {term: bounds for term in mixed if (bounds := _as_bounds(term, level))}
    values = [bound[0] for bounds in solved.values() for bound in bounds]
    ordered = max(
        values, key=lambda value: (value.type == TUPLE, values.count(value)), default=None
    )
    solved = {term: bounds for term, bounds in solved.items() if bounds[0][0] == ordered}
    differs, on_pair = None, []
    for term in (term for term in mixed if term not in solved):
        sides = _sides(term, level)
        if countable and differs is None and sides and sides[1] == "!=":
            differs = (sides[0], sides[2])
        else:
            on_pair.append(term)
    return Match(
        keys=tuple(dict.fromkeys(keys)),
        on_row=tuple(term for term in rest if term.levels == {level}),
        on_record=tuple(term for term in rest if level not in term.levels),
        ordered=ordered,
        bounds=tuple(bound[1:] for bounds in solved.values() for bound in bounds),
        differs=differs,
        on_pair=tuple(on_pair),
    )


def _conjuncts(term: Term) -> Iterator[Term]:
    if isinstance(term, Logic) and term.operator == "and":
        for operand in term.operands:
            yield from _conjuncts(operand)
    else:
        yield term


def _without_negations(term: Term) -> Iterator[Term]:
    """Split a term into conjuncts, pushing `not` inwards by laws that hold in Kleene's logic."""
    match term:
        case Logic(operator="and"):
            parts = term.operands
        case Not(operand=Not() as inner):
            parts = (inner.operand,)
        case Not(operand=Logic(operator="or") as inner):
            parts = tuple(map(negation, inner.operands))
        case Not(operand=Compare() as test):
            parts = (Compare(BOOLEAN, _NEGATED[test.operator], test.left, test.right),)
        case _:
            yield term
            return
    for part in parts:
        yield from _without_negations(part)


def _row_first(term: Term, level: int) -> _Bound | None:
    if not isinstance(term, Compare) or (level in term.left.levels) == (level in term.right.levels):
        return None
    if level in term.left.levels:
        return term.left, term.operator, term.right
    return term.right, _MIRRORED[term.operator], term.left


def _sides(term: Term, level: int) -> _Bound | None:
    """Return a comparison as the row's side, the operator and the side without the row."""
    sides = _row_first(term, level)
    return sides if sides and sides[0].levels == {level} else None


def _as_bounds(term: Term, level: int) -> list[_Bound] | None:
    sides = _row_first(term, level)
    if sides is None or sides[1] == "!=" or sides[0].type not in (*ORDERED, TUPLE):
        return None
    value, operator, limit = sides
    wanted = [(value, side, limit) for side in ((">=", "<=") if operator == "=" else (operator,))]
    is_distance = isinstance(value, Call) and value.function == "abs" and value.levels != {level}
    if is_distance and operator in ("<", "<="):
        opposite = _combine("*", limit, Const(INTEGER, Decimal(-1)))
        wanted = [
            (value.parts[0], operator, limit),
            (value.parts[0], _MIRRORED[operator], opposite),
        ]
    bounds = [_isolate(*bound, level) for bound in wanted]
    return bounds if all(bound[0].levels == {level} for bound in bounds) else None


def _isolate(value: Term, operator: str, limit: Term, level: int) -> _Bound:
    """Move whatever is added to the row's value over to the limit."""
    while isinstance(value, Arithmetic) and value.operator in "+-":
        left, right, adds = value.left, value.right, value.operator == "+"
        if level not in right.levels:
            value, limit = left, _combine("-" if adds else "+", limit, right)
        elif level in left.levels:
            break
        elif adds:
            value, limit = right, _combine("-", limit, left)
        else:
            value, operator, limit = right, _MIRRORED[operator], _combine("-", left, limit)
    return value, operator, limit


def _combine(operator: str, left: Term, right: Term) -> Term:
    # A date plus 36 hours has no type that a book could write, but it is a sound limit in seconds.
    type_ = arithmetic_type(operator, left.type, right.type) or TIMESTAMP
    return Arithmetic(type_, operator, left, right)
