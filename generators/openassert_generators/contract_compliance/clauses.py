"""Scopes and expense terms from the banks, each with the lines that it allows and bars."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from openassert_generators.world import World

Need = Literal["allowed", "borderline", "barred"]
_INPUTS = {"line_in_scope": ("scope", "line"), "expense_reimbursable": ("terms", "expense")}


@dataclass
class Clause:
    text: str = ""
    allowed: list[str] = field(default_factory=list)
    borderline: list[str] = field(default_factory=list)  # those of the allowed that are hard
    barred: list[str] = field(default_factory=list)


def draw_clause(world: World, question: str, need: Need = "allowed") -> Clause:
    """Draw a clause that allows some line, and has a line of the needed sort."""

    def suitable() -> list[Clause]:
        clause_input, line_input = _INPUTS[question]
        clauses: defaultdict[str, Clause] = defaultdict(Clause)
        for row in world.banks.rows(question, "holds"):
            clause = clauses[row[clause_input]]
            clause.text = row[clause_input]
            clause.allowed.append(row[line_input])
            if row["hard"] == "true":
                clause.borderline.append(row[line_input])
        for row in world.banks.rows(question, "fails"):
            clauses[row[clause_input]].barred.append(row[line_input])
        return [each for each in clauses.values() if each.allowed and getattr(each, need)]

    return world.chance.choice(world.banks.kept(("clauses", question, need), suitable))
