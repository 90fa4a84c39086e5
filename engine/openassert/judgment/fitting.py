"""Fits a head's linear layer and landmarks to what the backbone read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from openassert.judgment.backbone import Tokens

Report = Callable[[str, int, int], None]

_PENALTIES = (1.0, 0.1, 0.01, 0.001, 0.0001)
_LANDMARKS = 64


class Examples(NamedTuple):
    tokens: Sequence[Tokens]
    labels: Tensor


def fit_linear(
    classes: int, features: Tensor, labels: Tensor, held: Tensor, held_labels: Tensor
) -> tuple[Tensor, Tensor]:
    """Return a logistic regression's weight and bias, with the penalty that suits the held rows."""
    mean, spread = features.mean(0), features.std(0) + 1e-6
    scaled = (features - mean) / spread
    weight = features.new_zeros(classes, features.shape[1], requires_grad=True)
    bias = features.new_zeros(classes, requires_grad=True)
    fits = []
    for penalty in _PENALTIES:
        optimiser = torch.optim.LBFGS(
            [weight, bias], max_iter=100, history_size=10, line_search_fn="strong_wolfe"
        )

        def loss(penalty: float = penalty) -> Tensor:
            weight.grad = bias.grad = None
            found = cross_entropy((weight @ scaled.T).T + bias, labels)  # faster this way round
            found = found + penalty * weight.square().sum() / 2 + 1e-4 * bias.square().sum()
            found.backward()  # type: ignore[no-untyped-call]
            return found

        optimiser.step(loss)  # type: ignore[no-untyped-call]
        plain = (weight.detach() / spread).T
        shift = bias.detach() - mean @ plain
        fits.append((float(cross_entropy(held @ plain + shift, held_labels)), plain, shift))
    return min(fits, key=lambda fit: fit[0])[1:]


def fit_landmarks(positions: Tensor) -> tuple[Tensor, Tensor]:
    """Return the texts' centre, and the directions of their clusters by spherical k-means."""
    centre = positions.mean(0)
    directions = normalize(positions - centre)
    landmarks = directions[:: max(4, len(directions) // _LANDMARKS)][:_LANDMARKS]
    for _ in range(20):
        nearest = (directions @ landmarks.T).argmax(1)
        landmarks = normalize((landmarks * 1e-3).index_add(0, nearest, directions))
    return centre, landmarks
