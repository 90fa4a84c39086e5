"""Trains a head on pairs of texts with labels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from openassert.errors import InputError
from openassert.judgment.backbone import Backbone, Reading
from openassert.judgment.fitting import Examples, Report, fit_adapter, fit_landmarks, fit_linear
from openassert.judgment.head_files import HeadFacts
from openassert.judgment.heads import Head
from openassert.judgment.labelled import OUT_OF_DOMAIN
from openassert.judgment.texts import Pair, marks


class Example(NamedTuple):
    pair: Pair
    label: str
    texts: Sequence[str]  # none for one that was made up


def train_head(
    backbone: Backbone,
    facts: HeadFacts,
    train: Sequence[Example],
    validation: Sequence[Example],
    report: Report,
    *,
    adapter_epochs: int = 0,
    earlier: Head | None = None,
) -> Head:
    """Fit a linear layer on the backbone, as `earlier` adapted it, or else train an adapter."""
    own, held = (_examples(backbone, rows, facts.labels) for rows in (train, validation))
    adapter, classes = earlier.adapter if earlier else {}, len(facts.labels)
    if adapter_epochs:
        adapter, weight, bias = fit_adapter(backbone, own, classes, adapter_epochs, report)

    def read(task: str, examples: Examples) -> Reading:
        count = len(examples.tokens)
        return backbone.read(examples.tokens, adapter, lambda done: report(task, done, count))

    ours, theirs = read("Reading the training rows", own), read("Reading the held rows", held)
    if not adapter_epochs:
        report("Fitting", 0, 1)
        given = (ours.features, own.labels, theirs.features, held.labels)
        fitted = fit_linear(classes, *(each.to(backbone.device) for each in given))
        weight, bias = (each.cpu() for each in fitted)
    is_usual = torch.tensor([row.label != OUT_OF_DOMAIN for row in train])
    seen = {mark for row in (*train, *validation) if row.texts for mark in marks(row.texts)}
    seen.update(earlier.trained_on.tolist() if earlier and earlier.adapter else ())
    right = (theirs.features @ weight + bias).argmax(1) == held.labels
    facts = replace(
        facts, rows=int(is_usual.sum()), validation_accuracy=round(float(right.float().mean()), 4)
    )
    landmarks = fit_landmarks(ours.position[is_usual])
    return Head(facts, adapter, weight, bias, *landmarks, torch.tensor(sorted(seen)))


def _examples(backbone: Backbone, rows: Sequence[Example], labels: Sequence[str]) -> Examples:
    tokens = backbone.tokens([row.pair for row in rows])
    for row, (ids, _) in zip(rows, tokens, strict=True):
        if len(ids) > backbone.longest:
            raise InputError(
                f'The row that starts "{row.pair[0][:40]}" has {len(ids):,} tokens, and the '
                f"backbone reads {backbone.longest:,}. Shorten it or leave it out."
            )
    return Examples(tokens, torch.tensor([labels.index(row.label) for row in rows]))
