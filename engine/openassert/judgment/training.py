"""Trains a head on pairs of texts with labels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from openassert.errors import InputError, UsageError
from openassert.judgment.adapters import fit_adapter
from openassert.judgment.backbone import Backbone, Reading, Tokens
from openassert.judgment.fitting import Examples, Report, fit_landmarks, fit_linear
from openassert.judgment.head_files import HeadFacts, Recipe
from openassert.judgment.heads import Head
from openassert.judgment.labelled import OUT_OF_DOMAIN, UNTOLD
from openassert.judgment.texts import Pair, marks

_MOST_PLACED = 2000  # Landmarks need no more texts, and an adapted backbone must read them anew.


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
    earlier: Head | None = None,
) -> Head:
    """Follow the recipe in `facts`, or fit only a linear layer on what `earlier` reads."""
    own, held = (_examples(backbone, rows, facts.labels) for rows in (train, validation))
    recipe = earlier.facts.recipe if earlier else facts.recipe
    adapter, classes = earlier.adapter if earlier else {}, len(facts.labels)
    usual = [at for at, row in enumerate(train) if row.label != OUT_OF_DOMAIN]
    placed = usual[:: math.ceil(len(usual) / _MOST_PLACED)]
    first = _first_adapted(backbone, recipe)

    def read(task: str, tokens: Sequence[Tokens]) -> Reading:
        return backbone.read(tokens, adapter, lambda done: report(task, done, len(tokens)))

    with backbone.lowest(recipe.layers):
        if recipe.adapter_epochs and not earlier:
            epochs = recipe.adapter_epochs
            adapter, weight, bias = fit_adapter(backbone, own, classes, epochs, first, report)
            positions = read("Placing the rows", [own.tokens[at] for at in placed]).position
            theirs = read("Reading the held rows", held.tokens)
        else:
            ours = read("Reading the training rows", own.tokens)
            positions, theirs = ours.position[placed], read("Reading the held rows", held.tokens)
            report("Fitting", 0, 1)
            given = (ours.features, own.labels, theirs.features, held.labels)
            fitted = fit_linear(classes, *(each.to(backbone.device) for each in given))
            weight, bias = (each.cpu() for each in fitted)
    seen = {mark for row in (*train, *validation) if row.texts for mark in marks(row.texts)}
    seen.update(earlier.trained_on.tolist() if earlier and earlier.adapter else ())
    right = (theirs.features @ weight + bias).argmax(1) == held.labels
    accuracy = round(float(right.float().mean()), 4)
    bias += torch.tensor([math.log(recipe.untold_weight) * (n == UNTOLD) for n in facts.labels])
    facts = replace(facts, rows=len(usual), validation_accuracy=accuracy, recipe=recipe)
    return Head(facts, adapter, weight, bias, *fit_landmarks(positions), torch.tensor(sorted(seen)))


def _first_adapted(backbone: Backbone, recipe: Recipe) -> int:
    whole = backbone.model.config.num_hidden_layers
    read = recipe.layers or whole
    if not 0 <= recipe.adapter_layers <= read <= whole or recipe.adapter_epochs < 0:
        raise UsageError(
            f"{backbone.pin.name} has {whole} layers. A head cannot read more than those, "
            "or adapt more than it reads."
        )
    if recipe.adapter_layers and not recipe.adapter_epochs:
        raise UsageError("An adapter's layers need a number of epochs too.")
    return int(read - (recipe.adapter_layers or read))


def _examples(backbone: Backbone, rows: Sequence[Example], labels: Sequence[str]) -> Examples:
    tokens = backbone.tokens([row.pair for row in rows])
    for row, (ids, _) in zip(rows, tokens, strict=True):
        if len(ids) > backbone.longest:
            raise InputError(
                f'The row that starts "{row.pair[0][:40]}" has {len(ids):,} tokens, and the '
                f"backbone reads {backbone.longest:,}. Shorten it or leave it out."
            )
    return Examples(tokens, torch.tensor([labels.index(row.label) for row in rows]))
