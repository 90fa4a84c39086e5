"""Fits a head to labelled texts: a linear layer, after an adapter if one is wanted."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from openassert.judgment.backbone import Adapter, Backbone, Tokens

Report = Callable[[str, int, int], None]

_PENALTIES = (1.0, 0.1, 0.01, 0.001, 0.0001)
_LANDMARKS = 64
RANK, _RATE, _BATCH_ROWS, _WARMUP = 8, 5e-4, 32, 0.1


class Examples(NamedTuple):
    tokens: Sequence[Tokens]
    labels: Tensor


def fit_linear(
    classes: int, features: Tensor, labels: Tensor, held: Tensor, held_labels: Tensor
) -> tuple[Tensor, Tensor]:
    """Return a logistic regression's weight and bias, with the penalty that suits the held rows."""
    mean, spread = features.mean(0), features.std(0) + 1e-6
    scaled = (features - mean) / spread
    weight = features.new_zeros(features.shape[1], classes, requires_grad=True)
    bias = features.new_zeros(classes, requires_grad=True)
    fits = []
    for penalty in _PENALTIES:
        optimiser = torch.optim.LBFGS([weight, bias], max_iter=100, line_search_fn="strong_wolfe")

        def loss(penalty: float = penalty) -> Tensor:
            weight.grad = bias.grad = None
            found = cross_entropy(scaled @ weight + bias, labels)
            found = found + penalty * weight.square().sum() / 2 + 1e-4 * bias.square().sum()
            found.backward()  # type: ignore[no-untyped-call]
            return found

        optimiser.step(loss)  # type: ignore[no-untyped-call]
        plain = weight.detach() / spread[:, None]
        shift = bias.detach() - mean @ plain
        fits.append((float(cross_entropy(held @ plain + shift, held_labels)), plain, shift))
    return min(fits, key=lambda fit: fit[0])[1:]


def fit_adapter(
    backbone: Backbone, train: Examples, classes: int, epochs: int, report: Report
) -> tuple[Adapter, Tensor, Tensor]:
    """Train an adapter for every linear layer, with a linear layer on the last one's features."""
    torch.manual_seed(0)
    device, width = backbone.device, backbone.model.config.hidden_size
    adapter = {}
    for name, layer in backbone.linear_layers().items():
        adapter[f"{name}.down"] = torch.randn(layer.in_features, RANK) / layer.in_features**0.5
        adapter[f"{name}.up"] = torch.zeros(RANK, layer.out_features)
    adapter = {name: each.to(device).requires_grad_() for name, each in adapter.items()}
    weight = torch.zeros(2 * width, classes, device=device, requires_grad=True)
    bias = torch.zeros(classes, device=device, requires_grad=True)
    trained = [*adapter.values(), weight, bias]
    optimiser = torch.optim.AdamW(trained, _RATE)
    batches = [batch for epoch in range(epochs) for batch in _shuffled(train.tokens, epoch)]
    backbone.model.train()
    try:
        with backbone.adapted(adapter):
            for step, batch in enumerate(batches):
                report("Training an adapter", step, len(batches))
                done = (step + 0.5) / len(batches)
                share = min(done / _WARMUP, (1 - done) / (1 - _WARMUP))
                optimiser.param_groups[0]["lr"] = _RATE * share
                with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
                    features = backbone.forward([train.tokens[at] for at in batch]).features
                logits = features[:, : 2 * width] @ weight + bias
                optimiser.zero_grad()
                cross_entropy(logits, train.labels[batch].to(device)).backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(trained, 1.0)
                optimiser.step()
    finally:
        backbone.model.eval()
    # Adapters are stored in half precision, so that is what is measured from here on.
    stored = {name: each.detach().half().float().cpu() for name, each in adapter.items()}
    unused = torch.zeros(features.shape[1] - 2 * width, classes)
    return stored, torch.cat([weight.detach().cpu(), unused]), bias.detach().cpu()


def _shuffled(tokens: Sequence[Tokens], seed: int) -> list[list[int]]:
    chance = random.Random(seed)
    order = sorted(
        range(len(tokens)), key=lambda at: math.log(len(tokens[at][0])) + chance.random()
    )
    batches = [order[at : at + _BATCH_ROWS] for at in range(0, len(order), _BATCH_ROWS)]
    return chance.sample(batches, len(batches))


def fit_landmarks(positions: Tensor) -> tuple[Tensor, Tensor]:
    """Return the texts' centre, and the directions of their clusters by spherical k-means."""
    centre = positions.mean(0)
    directions = normalize(positions - centre)
    landmarks = directions[:: max(4, len(directions) // _LANDMARKS)][:_LANDMARKS]
    for _ in range(20):
        nearest = (directions @ landmarks.T).argmax(1)
        landmarks = normalize((landmarks * 1e-3).index_add(0, nearest, directions))
    return centre, landmarks
