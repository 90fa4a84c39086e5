"""The batch step between two plans: each distinct input is put to its question once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import polars as pl

from openassert.judgment.judge import Answer, Answering, Asked
from openassert.judgment.texts import Texts, identity
from openassert.language.questions import Definition
from openassert.language.reasons import Reason
from openassert.plan.asking import ANSWER
from openassert.run.demand import Demand
from openassert.run.evaluation import MASKED, Evaluation
from openassert.run.folder import read_summary
from openassert.run.sparing import is_worth_sparing

SCHEMA: Mapping[str, Any] = {
    "question": pl.String,
    "inputs": pl.List(pl.Struct({"name": pl.String, "value": pl.String})),
    "records": pl.UInt32,
    "answer": pl.String,
    "reason": pl.String,
    "score": pl.Float64,
    "bound": pl.Float64,
    "text_id": pl.String,
}


def judged(evaluation: Evaluation, judge: Answering) -> tuple[Evaluation, pl.DataFrame | None]:
    """Return the evaluation with answers, and a row for each text that was asked about."""
    demand, answers, listed = Demand(evaluation), dict[Definition, pl.DataFrame | Reason](), []

    @cache
    def inputs(definition: Definition) -> pl.DataFrame:
        if is_worth_sparing(evaluation):
            evaluation.executor.hold_only(each.status for each in evaluation.outcomes.values())
        return demand.inputs(definition)

    def texts(definition: Definition) -> list[Texts]:
        return inputs(definition).select("^input .*$").rows()

    for definition in demand.sites:
        found = judge.answer(definition, partial(texts, definition))
        if isinstance(found, Reason):
            answers[definition] = found
            continue
        rows = [
            (each.side, each.reason and int(each.reason), each.score, each.bound) for each in found
        ]
        answers[definition] = inputs(definition).hstack(pl.DataFrame(rows, ANSWER, orient="row"))
        listed.append(_listed(definition, inputs(definition), texts(definition), found))
    if all(each is Reason.NO_MODEL for each in answers.values()):
        return evaluation, None
    return evaluation.answered(answers), pl.concat(listed) if listed else None


def _listed(
    definition: Definition, inputs: pl.DataFrame, texts: Sequence[Texts], found: Sequence[Answer]
) -> pl.DataFrame:
    names = list(map(str, definition.question.inputs))
    rows = [
        (
            definition.label,
            [
                {"name": n, "value": MASKED if masked else t}
                for n, t in zip(names, own, strict=True)
            ],
            records,
            answer.side,
            answer.reason and answer.reason.word,
            answer.score,
            answer.bound,
            identity(own),
        )
        for own, masked, records, answer in zip(
            texts, inputs["masked"], inputs["records"], found, strict=True
        )
    ]
    listed = pl.DataFrame(rows, SCHEMA, orient="row")
    return listed.sort("score", descending=True, nulls_last=True, maintain_order=True)


class StoredAnswers:
    """Answers as a stored run did."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._about = folder, read_summary(folder)["judgments"]

    def answer(self, definition: Definition, asked: Asked) -> list[Answer] | Reason:
        facts = self._about["questions"].get(definition.label)
        if facts is None or "texts" not in facts:
            return Reason.NO_MODEL if facts is None else Reason.UNQUALIFIED
        stored = pl.read_parquet(self._folder / "judgments.parquet").filter(
            question=definition.label
        )
        known = {
            text: Answer(side, reason and Reason[reason.upper()], score, bound)
            for text, side, reason, score, bound in stored.select(
                "text_id", "answer", "reason", "score", "bound"
            ).iter_rows()
        }
        return [known.get(identity(each), Answer(reason=Reason.UNQUALIFIED)) for each in asked()]
