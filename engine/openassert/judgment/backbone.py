"""The shared encoder, which turns pairs of texts into features."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from functools import lru_cache, partial
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.utils import logging

from openassert.errors import UsageError
from openassert.judgment.layers import only
from openassert.judgment.positions import within_reach
from openassert.judgment.texts import Pair
from openassert.judgment.weights import Pin

# A low-rank change to some linear layers: `<layer>.down` and `<layer>.up`.
Adapter = Mapping[str, Tensor]
Tokens = tuple[list[int], list[int]]  # ids, and which of the two texts each belongs to

_BATCH_TOKENS = {"cpu": 512, "other": 16_384}
_LONGEST_RELATIVE = 1536


class Reading(NamedTuple):
    features: Tensor  # the first token and the mean token of three upper layers, the last first
    position: Tensor  # the mean token of a lower layer, which shows a text's kind
    entailment: Tensor  # the untrained log-odds; 0 for a backbone that was not trained on that


class Backbone:
    def __init__(self, folder: Path, pin: Pin, device: str) -> None:
        self.pin, self.device = pin, _usable(device)
        self._in_use = RLock()  # Threads share the model, and a reading changes it for a while.
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.model: Any = AutoModelForSequenceClassification.from_pretrained(
                folder, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
            )
        except Exception as error:  # tokenizers and safetensors raise plain ones.
            cause = str(error).partition("\n")[0]
            raise UsageError(f"The backbone {pin.name} cannot be loaded: {cause}") from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self.model.requires_grad_(False).eval().to(self.device)
        config = self.model.config
        is_relative = not getattr(config, "position_biased_input", True)
        self.longest = _LONGEST_RELATIVE if is_relative else config.max_position_embeddings - 2
        labels = {str(name).lower(): at for at, name in config.id2label.items()}
        self.entailed: int | None = labels.get("entailment")

    def tokens(self, pairs: Sequence[Pair]) -> list[Tokens]:
        given = [pair if pair[1] else pair[0] for pair in pairs]
        return [(each.ids, each.type_ids) for each in self._tokenizer.encode_batch(given)]

    def linear_layers(self) -> dict[str, nn.Linear]:
        found = self.model.base_model.named_modules()
        return {name: m for name, m in found if isinstance(m, nn.Linear) and "layer" in name}

    @contextmanager
    def lowest(self, count: int) -> Iterator[None]:
        """Stop each reading after so many layers, unless that is 0."""
        with self._in_use, only(self.model, slice(count)) if count else nullcontext():
            yield

    @contextmanager
    def adapted(self, adapter: Adapter) -> Iterator[None]:
        """Add an adapter's output to its layers', and leave the shared weights as they are."""
        with self._in_use, ExitStack() as hooks:
            for name, layer in self.linear_layers().items():
                if f"{name}.down" in adapter:
                    down, up = (adapter[f"{name}.{end}"].to(self.device) for end in ("down", "up"))
                    hooks.enter_context(layer.register_forward_hook(partial(_adapt, down, up)))
            yield

    def forward(self, batch: Sequence[Tokens]) -> Reading:
        lengths = torch.tensor([len(ids) for ids, _ in batch], device=self.device)
        width, padding = max(len(ids) for ids, _ in batch), self.model.config.pad_token_id or 0
        mask = torch.arange(width, device=self.device) < lengths[:, None]

        def padded(part: int, filler: int) -> Tensor:
            rows = [each[part] + [filler] * (width - len(each[part])) for each in batch]
            return torch.tensor(rows, device=self.device)

        has_types = getattr(self.model.config, "type_vocab_size", 0) > 1
        with self._in_use, within_reach(self.model, width):
            output = self.model(
                input_ids=padded(0, padding),
                attention_mask=mask.long(),
                output_hidden_states=True,
                **({"token_type_ids": padded(1, 0)} if has_types else {}),
            )
        layers, logits = output.hidden_states, output.logits.float()
        depth = len(layers) - 1

        def mean(at: int) -> Tensor:
            return (layers[at].float() * mask[..., None]).sum(1) / lengths[:, None]  # type: ignore[no-any-return]

        upper = (depth, depth - depth // 6, depth - depth // 3)
        features = [part for at in upper for part in (layers[at][:, 0].float(), mean(at))]
        entailment = (
            logits[:, 0] * 0 if self.entailed is None else log_odds(logits)[:, self.entailed]
        )
        return Reading(torch.cat(features, 1), mean(depth // 3), entailment)

    def batches(self, tokens: Sequence[Tokens]) -> Iterator[list[int]]:
        """Group texts of like length, so that little is spent on padding."""
        room, batch = _BATCH_TOKENS.get(self.device.type, _BATCH_TOKENS["other"]), list[int]()
        for at in sorted(range(len(tokens)), key=lambda at: len(tokens[at][0])):
            if batch and (len(batch) + 1) * len(tokens[at][0]) > room:
                yield batch
                batch = []
            batch.append(at)
        if batch:
            yield batch

    def read(
        self, tokens: Sequence[Tokens], adapter: Adapter, done: Callable[[int], object] = int
    ) -> Reading:
        order, parts = list[int](), []
        with torch.no_grad(), self.adapted(adapter):
            for batch in self.batches(tokens):
                parts.append([part.cpu() for part in self.forward([tokens[at] for at in batch])])
                order += batch
                done(len(order))
        back = torch.tensor(order).argsort()
        return Reading(*(torch.cat(each)[back] for each in zip(*parts, strict=True)))


@lru_cache(maxsize=4)
def load(folder: Path, pin: Pin, device: str) -> Backbone:
    return Backbone(folder, pin, device)


def log_odds(logits: Tensor) -> Tensor:
    """Return each label's log-odds against all the others."""
    own = torch.eye(logits.shape[1], dtype=torch.bool, device=logits.device)
    return logits - logits[:, None, :].masked_fill(own, -torch.inf).logsumexp(2)


def _adapt(down: Tensor, up: Tensor, _: nn.Module, given: tuple[Tensor], output: Tensor) -> Tensor:
    return output + given[0] @ down @ up


def _usable(device: str) -> torch.device:
    try:
        return torch.zeros(1, device=device).add(1).cpu().to(device).device
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise UsageError(f"The device `{device}` cannot be used: {cause}") from error
