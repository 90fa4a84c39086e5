"""Decides between two ways to read a column: day or month first, decimal point or comma."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import polars as pl

from openassert.errors import InputError
from openassert.records.cells.context import ColumnContext

# This many cells against a flag are no slip, however many others could be either.
_PROOF = 5
# Where more than one deciding cell in this many dissents, the column really mixes both ways.
_TOLERATED_DISSENT = 5


@dataclass(frozen=True)
class Question:
    flag: str
    wording: Mapping[str, str]  # each answer, as the flag spells it, and in words


@dataclass(frozen=True)
class Evidence:
    votes: Mapping[str, int]  # how many cells fit each answer alone
    doubtful: str | None  # a cell that both answers fit, with different values
    doubts: int  # how many there are

    @property
    def unanimous(self) -> str | None:
        voted = [answer for answer, count in self.votes.items() if count]
        return voted[0] if len(voted) == 1 else None


@dataclass(frozen=True)
class Decision:
    answer: str
    mixed: bool = False  # cells that both answers fit cannot be trusted


def decide(
    question: Question,
    evidence: Evidence,
    given: str | None,
    hint: Callable[[], str | None],
    context: ColumnContext,
) -> Decision:
    votes = evidence.votes
    leader, rival = sorted(question.wording, key=lambda answer: -votes[answer])
    if context.standard or not (votes[leader] or evidence.doubtful):
        return Decision(next(iter(question.wording)))
    if given == rival and _overrules(votes[leader], votes[rival], evidence.doubts):
        context.note(
            f"{question.flag} {given} was not applied, since the column's own cells show that "
            f"it is {question.wording[leader]}; the flag is for columns that could be either"
        )
        given = leader
    answer = given or (leader if votes[leader] > votes[rival] else hint())
    if answer is None:
        raise InputError(_undecided(question, evidence, context))
    other = rival if answer == leader else leader
    mixed = not given and _is_many(votes[other], votes[answer])
    if votes[other]:
        also = ", as are those that could be either" if mixed and evidence.doubtful else ""
        context.note(
            f"read as {question.wording[answer]}; cells that are {question.wording[other]} "
            f"({votes[other]:,}) are unreadable{also}"
        )
    context.conventions[question.flag.removeprefix("--")] = answer
    return Decision(answer, mixed)


def witnessed(
    question: Question, witness: Callable[[pl.Series], str | None], context: ColumnContext
) -> str | None:
    """Return the answer on which all neighbours that have one agree, and record who gave it."""
    given = {answer: header for header, cells in context.neighbours() if (answer := witness(cells))}
    if len(given) != 1:
        return None
    answer, header = given.popitem()
    context.conventions[f"{question.flag.removeprefix('--')}_from"] = header
    return answer


def _overrules(against: int, agreeing: int, doubts: int) -> bool:
    """Tell whether a column is clear by itself. One slip among many open cells is too little."""
    return not _is_many(agreeing, against) and (against >= _PROOF or _is_many(against, doubts))


def _is_many(some: int, others: int) -> bool:
    return some * _TOLERATED_DISSENT > some + others


def _undecided(question: Question, evidence: Evidence, context: ColumnContext) -> str:
    first, second = question.wording.values()
    if evidence.doubtful is None:
        doubt = f"some cells are {first} and as many are {second}"
    else:
        doubt = f"{context.quote(evidence.doubtful)} could be {first} or {second}"
    flags = " or ".join(f"{question.flag} {answer}" for answer in question.wording)
    return (
        f'{context.file}: in column "{context.header}", {doubt}, '
        f"and no other column that is read settles it. Say which with {flags}."
    )
