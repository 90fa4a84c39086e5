"""A head: the small part of a model that belongs to one question."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor
from torch.nn.functional import normalize

from openassert.errors import UsageError
from openassert.judgment.backbone import Adapter, Backbone, Reading, Tokens
from openassert.judgment.files import write_whole
from openassert.judgment.head_files import HeadFacts, HeadFile

_ADAPTER = "adapter."
_TENSORS = ("weight", "bias", "centre", "landmarks", "trained_on")


@dataclass(frozen=True)
class Head:
    facts: HeadFacts
    adapter: Adapter  # empty where the backbone is used as it is
    weight: Tensor
    bias: Tensor
    centre: Tensor  # of the training texts' positions
    landmarks: Tensor  # the directions from there in which they cluster
    trained_on: Tensor  # the marks of its texts, so that none can be measured on

    def read(self, backbone: Backbone, tokens: Sequence[Tokens]) -> Reading:
        with backbone.lowest(self.facts.recipe.layers):
            return backbone.read(tokens, self.adapter)

    def logits(self, reading: Reading) -> Tensor:
        return reading.features @ self.weight + self.bias

    def distances(self, reading: Reading) -> Tensor:
        return 1 - (normalize(reading.position - self.centre) @ self.landmarks.T).amax(1)

    def save(self, path: Path) -> None:
        tensors = {name: getattr(self, name).contiguous() for name in _TENSORS}
        tensors |= {_ADAPTER + name: each.half() for name, each in self.adapter.items()}
        write_whole(path, save(tensors, {"openassert": json.dumps(asdict(self.facts))}))


def load_head(file: HeadFile) -> Head:
    try:
        tensors = load_file(file.path)
        own = [tensors.pop(name) for name in _TENSORS]
    except (SafetensorError, KeyError) as error:
        raise UsageError(f"{file.path} is damaged.") from error
    adapter = {
        name.removeprefix(_ADAPTER): each.to(torch.float32) for name, each in tensors.items()
    }
    return Head(file.facts, adapter, *own)
