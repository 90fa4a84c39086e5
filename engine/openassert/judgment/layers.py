"""Runs a part of a backbone's layers, to spare those that are not read or not trained."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from openassert.errors import UsageError


def stack_of(model: Any) -> tuple[str, nn.ModuleList]:
    """Return the name of the list that holds a model's layers, and the list."""
    for name, module in model.base_model.named_modules():
        if isinstance(module, nn.ModuleList) and "layer" in name:
            return name, module
    raise UsageError("This backbone has no plain list of layers, so it cannot be used in part.")


@contextmanager
def only(model: Any, part: slice) -> Iterator[nn.ModuleList]:
    name, whole = stack_of(model)
    model.base_model.set_submodule(name, kept := whole[part])
    try:
        yield kept
    finally:
        model.base_model.set_submodule(name, whole)


@contextmanager
def stopping_before(model: Any, first: int) -> Iterator[list[Tensor]]:
    """Collect, for each batch, the states that would enter a layer."""
    states: list[Tensor] = []

    def collect(_: nn.Module, __: object, output: Tensor | tuple[Tensor, ...]) -> None:
        states.append(output[0] if isinstance(output, tuple) else output)

    with only(model, slice(first)) as kept, kept[-1].register_forward_hook(collect):
        yield states


@contextmanager
def resuming_at(model: Any, first: int, states: Sequence[Tensor]) -> Iterator[None]:
    """Start one batch at a layer, from each of its texts' states."""

    def enter(_: nn.Module, given: tuple[Any, ...]) -> tuple[Any, ...]:
        return (pad_sequence(list(states), batch_first=True).to(given[0]), *given[1:])

    with only(model, slice(first, None)) as kept, kept[0].register_forward_pre_hook(enter):
        yield
