"""Scores a choice's options with the backbone alone, or with a trained head."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from openassert.errors import InputError, UsageError
from openassert.judgment.backbone import Backbone, Tokens, load
from openassert.judgment.head_files import open_head
from openassert.judgment.heads import load_head
from openassert.judgment.standing import backbone_for
from openassert.judgment.texts import Pair, canonical
from openassert.judgment.weights import locate, pin_named
from openassert.language.diagnostics import listing


def topic_pair(backbone: Backbone, state: str) -> Pair:
    """Return the one reading from which a trained head scores every option."""
    return state, "" if backbone.entailed is None else "This is its topic."


def untrained(
    states: Sequence[str], options: Mapping[str, str], model: str | None, device: str
) -> list[list[float]]:
    """Ask of each option apart whether the state entails its name, and its description."""
    backbone = load(*locate(pin_named(model)), device)
    if backbone.entailed is None:
        raise UsageError(f"{backbone.pin.name} was not trained on entailment, so it needs a head.")
    claims = []
    for name, description in options.items():
        topic = f"This text is about {name.replace('_', ' ')}."
        claims += [topic, description or topic]
    distinct = list(dict.fromkeys(claims))
    pairs = [(state, claim) for state in states for claim in distinct]
    odds = backbone.read(_whole(backbone, pairs), {}).entailment.view(len(states), -1)
    each = odds[:, list(map(distinct.index, claims))].view(len(states), len(options), 2)
    return list(each.mean(2).tolist())


def trained(
    states: Sequence[str],
    question: str,
    names: list[str],
    path: Path,
    model: str | None,
    device: str,
) -> list[list[float]]:
    if not path.is_file():
        raise UsageError(f"There is no head at {path}.")
    file = open_head(path)
    if canonical(file.facts.question) != canonical(question):
        raise UsageError(f'{path} was trained for another question: "{file.facts.question}"')
    if unknown := [name for name in names if name not in file.facts.labels]:
        raise UsageError(f"{path} was not trained on {listing(unknown)}.")
    pin, mismatch = backbone_for(file, model)
    if mismatch:
        raise UsageError(f"{path} cannot be used: {mismatch}.")
    backbone, head = load(*locate(pin), device), load_head(file)
    reading = head.read(backbone, _whole(backbone, [topic_pair(backbone, s) for s in states]))
    return list(head.logits(reading)[:, list(map(file.facts.labels.index, names))].tolist())


def _whole(backbone: Backbone, pairs: Sequence[Pair]) -> list[Tokens]:
    tokens = backbone.tokens(pairs)
    if (longest := max(len(ids) for ids, _ in tokens)) > backbone.longest:
        raise InputError(
            f"The state has {longest:,} tokens, and the backbone reads {backbone.longest:,}. "
            "Split it, since it will not be cut."
        )
    return tokens
