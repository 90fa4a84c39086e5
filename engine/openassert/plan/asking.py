"""Lowers `ask` to a look-up among the answers that a batch step found between two plans."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import polars as pl

from openassert.language.reasons import Reason
from openassert.language.terms import Ask
from openassert.plan.frames import Store
from openassert.plan.scope import Scope
from openassert.plan.values.value import MASK, Value, mask_of, needing, void

# Beside these, a frame of answers has a column for each input, named by `input_columns`.
ANSWER: Mapping[str, Any] = {
    "answer": pl.String,
    "why": MASK,
    "score": pl.Float64,
    "bound": pl.Float64,
}
_UNDECIDED = Reason.OUT_OF_DOMAIN | Reason.UNQUALIFIED


def input_columns(ask: Ask, scope: Scope) -> dict[str, pl.Expr] | None:
    """Return the question's inputs in order, or None if one is never known."""
    given = {name: scope(term) for name, term in ask.inputs}
    if any(value.void for value in given.values()):
        return None
    return {
        f"input {name}": scope.frame.bind(given[name].data if name in given else pl.lit(""))
        for name in ask.definition.question.inputs
    }


def answer_columns(ask: Ask, scope: Scope) -> dict[str, pl.Expr] | None:
    """Return each record's answer, null where it was not asked; or None if none was."""
    answers, frame = scope.context.answers.get(ask.definition), scope.frame
    if not isinstance(answers, pl.DataFrame) or not (inputs := input_columns(ask, scope)):
        return None

    def join(store: Store) -> pl.LazyFrame:
        known = answers.lazy().select(*inputs).with_row_index("at")
        rows = store.view(frame, **inputs)
        return rows.join(known, list(inputs), "left", maintain_order="left").select("at")

    (at,) = frame.plan.step(("ask", ask.definition), [frame.index, *inputs.values()], join)
    return {
        name: frame.plan.derive(
            ("answer", name, at.meta.output_name()),
            lambda _, name=name: pl.lit(answers[name]).gather(at),  # type: ignore[misc]
            [at],
        )
        for name in ANSWER
    }


def lower_ask(ask: Ask, scope: Scope) -> Value:
    scope.context.asked.append((ask, scope))
    frame, texts = scope.frame, [scope(text) for _, text in ask.inputs]
    if (found := answer_columns(ask, scope)) is None:
        why = scope.context.answers.get(ask.definition, Reason.NO_MODEL)
        return needing(void(frame, why if isinstance(why, Reason) else Reason.UNQUALIFIED), texts)
    unknown = frame.bind(found["why"].fill_null(mask_of(Reason.UNQUALIFIED)))
    return needing(Value(frame, frame.bind(found["answer"] == "holds"), _UNDECIDED, unknown), texts)
