"""What a run's summary says of its questions, and what `oa questions` prints."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from openassert.judgment.labelled import OUTCOMES
from openassert.judgment.options import DEFAULT_CERTAINTY
from openassert.language.diagnostics import listing
from openassert.language.questions import Definition
from openassert.report.layout import aligned, wrapped

_Json = Mapping[str, Any]
_FEW_ROWS = 100


def judgments(summary: _Json) -> list[str]:
    if not (about := summary["judgments"]):
        return []
    asked = {label: each for label, each in about["questions"].items() if each.get("texts")}
    rows = [
        (label, *(f"{each['answers'].get(outcome, 0):,}" for outcome in OUTCOMES))
        for label, each in asked.items()
    ]
    heading = ("Distinct texts", "hold", "fail", "undecided", "out of domain")
    lines = aligned([heading, *rows], "<>>>>", 0) if rows else []
    idle = defaultdict(list)
    for label, each in about["questions"].items():
        unqualified = [side for side in each["sides"] if not side["qualified"]]
        if len(unqualified) > 1 and len({side["why_not"] for side in unqualified}) == 1:
            idle[unqualified[0]["why_not"]].append(label)
        else:
            for side in unqualified:
                idle[side["why_not"]].append(f"{label} ({side['side']})")
    for why, labels in idle.items():
        lines += wrapped(f"Nothing is decided for {listing(labels, 12)}: {why}.")
    if differing := [label for label, each in asked.items() if each.get("differs")]:
        lines += wrapped(
            f"These texts differ as a whole from those that {listing(differing)} was qualified on, "
            "so its error bound may not hold here. To measure it on them, start with `oa sample`."
        )
    if about["unasked"]:
        remedy = about["unavailable"] or "The backend is none."
        lines += wrapped(f"On rules alone, without {listing(about['unasked'], 12)}. {remedy}")
    return lines


def sides_table(sides: Sequence[_Json], certainty: float) -> list[str]:
    def percent(share: float | None, places: int) -> str:
        return "-" if share is None else f"{share:.{places}%}"

    rows = [
        (
            f"{side['question']}@{side['version']}",
            side["side"],
            *("-" if side[n] is None else f"{side[n]:,}" for n in ("decided", "errors")),
            percent(side["bound"], 2),
            percent(side["coverage"], 1),
            "qualified" if side["qualified"] else side["why_not"],
        )
        for side in sides
    ]
    heading = ("Question", "Side", "Decided", "Errors", "Bound", "Coverage", f"At {certainty:g}")
    lines = aligned([heading, *rows], "<<>>>><", 0)
    for side in (side for side in sides if side["qualified"]):
        name, others = f"{side['question']} ({side['side']})", side["opposite_rows"]
        if others < _FEW_ROWS:
            met = f"{others} rows of the other label, and decided {side['errors']} of them"
            lines += wrapped(f"{name} met only {met}. Its bound holds while they are as rare.")
        if not side["untold_rows"]:
            lines += wrapped(f"{name} met no row that cannot be told, and may decide such texts.")
    return lines


def sample_advice(
    definition: Definition,
    path: Path,
    drawn: int,
    measuring: int,
    population: int,
    decisions: int,
    needed: int,
    certainty: float,
) -> list[str]:
    question = definition.question
    lines = [
        f"{path} holds {drawn:,} of the run's {population:,} distinct texts.",
        question.wording,
    ]
    for label in ("holds", "fails", "cannot_be_told"):
        lines += wrapped(f"{label}: {getattr(question, label)}", 2)
    lines += wrapped(
        f"At a certainty of {certainty:g}, a side needs {decisions:,} decisions without an error, "
        f"so about {needed:,} rows with its label. Label from the top and skip none, so that the "
        "sample stays random.",
        hang=0,
    )
    if measuring < needed:
        lines.append(
            "This sheet has too few for that. Check more varied records, or lower --certainty."
        )
    flag = f" --certainty {certainty:g}" * (certainty != DEFAULT_CERTAINTY)
    steps = [f"oa train {definition.label} {path}"] * (drawn > measuring)
    steps += [f"oa qualify {definition.label} {path}{flag}"] * bool(measuring)
    return [*lines, "Once the label column is filled:", *(f"  {step}" for step in steps)]
