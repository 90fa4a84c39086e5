"""Trains a low-rank adapter for a backbone's upper layers, with a linear layer on the last."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from contextlib import nullcontext

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from openassert.judgment import layers
from openassert.judgment.backbone import Adapter, Backbone, Tokens
from openassert.judgment.fitting import Examples, Report

_RANK, _BATCH_ROWS, _WARMUP = 8, 16, 0.06
_ADAPTER_RATE, _LINEAR_RATE = 1e-3, 2e-4
# A batch's lengths differ by about this share: more mixes the rows better, and pads them more.
_LENGTH_SPREAD = 0.15


def fit_adapter(
    backbone: Backbone, train: Examples, classes: int, epochs: int, first: int, report: Report
) -> tuple[Adapter, Tensor, Tensor]:
    """Adapt every linear part from the layer `first` up. Those below it read each text once."""
    device, width = backbone.device, backbone.model.config.hidden_size
    states = _entering(backbone, train.tokens, first, report) if first else []
    adapter = _untrained(backbone, first)
    weight = torch.zeros(2 * width, classes, device=device, requires_grad=True)
    bias = torch.zeros(classes, device=device, requires_grad=True)
    groups = ([*adapter.values()], [weight, bias])
    optimiser = torch.optim.AdamW({"params": each} for each in groups)
    batches = [batch for epoch in range(epochs) for batch in _shuffled(train.tokens, epoch)]
    with backbone.adapted(adapter):
        for step, batch in enumerate(batches):
            report("Training an adapter", step, len(batches))
            done = (step + 0.5) / len(batches)
            share = min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
            for group, rate in zip(
                optimiser.param_groups, (_ADAPTER_RATE, _LINEAR_RATE), strict=True
            ):
                group["lr"] = rate * share
            with (
                layers.resuming_at(backbone.model, first, [states[at] for at in batch])
                if first
                else nullcontext(),
                torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"),
            ):
                features = backbone.forward([train.tokens[at] for at in batch]).features
            logits = features[:, : 2 * width] @ weight + bias
            optimiser.zero_grad()
            cross_entropy(logits, train.labels[batch].to(device)).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_([each for group in groups for each in group], 1.0)
            optimiser.step()
    # Adapters are stored in half precision, so that is what is measured from here on.
    stored = {name: each.detach().half().float().cpu() for name, each in adapter.items()}
    unused = torch.zeros(features.shape[1] - 2 * width, classes)
    return stored, torch.cat([weight.detach().cpu(), unused]), bias.detach().cpu()


def _untrained(backbone: Backbone, first: int) -> dict[str, Tensor]:
    upper = set(layers.stack_of(backbone.model)[1][first:].modules())
    chance, adapter = torch.Generator().manual_seed(0), {}
    for name, layer in backbone.linear_layers().items():
        if layer in upper:
            down = torch.randn(layer.in_features, _RANK, generator=chance)
            adapter[f"{name}.down"] = down / layer.in_features**0.5
            adapter[f"{name}.up"] = torch.zeros(_RANK, layer.out_features)
    return {name: each.to(backbone.device).requires_grad_() for name, each in adapter.items()}


def _entering(
    backbone: Backbone, tokens: Sequence[Tokens], first: int, report: Report
) -> list[Tensor]:
    found: dict[int, Tensor] = {}
    with torch.no_grad(), layers.stopping_before(backbone.model, first) as collected:
        for batch in backbone.batches(tokens):
            report("Reading the training rows", len(found), len(tokens))
            backbone.forward([tokens[at] for at in batch])
            for at, states in zip(batch, collected.pop().cpu(), strict=True):
                found[at] = states[: len(tokens[at][0])]
    return [found[at] for at in range(len(tokens))]


def _shuffled(tokens: Sequence[Tokens], seed: int) -> list[list[int]]:
    chance = random.Random(seed)
    order = sorted(
        range(len(tokens)),
        key=lambda at: math.log(len(tokens[at][0])) + chance.uniform(0, _LENGTH_SPREAD),
    )
    batches = [order[at : at + _BATCH_ROWS] for at in range(0, len(order), _BATCH_ROWS)]
    return chance.sample(batches, len(batches))
