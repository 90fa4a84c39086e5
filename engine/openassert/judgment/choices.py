"""One of several options for a state. A choice is a proposal: it is never a verdict."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from openassert.errors import InputError, UsageError
from openassert.judgment import texts
from openassert.judgment.options import ModelUnavailable, default_backend, require_libraries

Options = Mapping[str, str] | Sequence[str]
_Path = str | PathLike[str]
_STEM = 5


@dataclass(frozen=True)
class Choice:
    choice: str
    probabilities: dict[str, float]  # by option; they rank, and are not measured error rates
    margin: float  # between the two likeliest
    backend: str


def choose(
    state: object,
    question: str,
    options: Options,
    *,
    backend: str | None = None,
    head: _Path | None = None,
    model: _Path | None = None,
    device: str = "cpu",
) -> Choice:
    """Pick the option that best fits a text, or the texts in nested lists and mappings.

    `options` maps names to descriptions, or lists names. `backend` is `keywords`, `backbone` or
    `head`; by default a `head` if one is given, else the backbone if its libraries are installed.
    """
    return choose_each([state], question, options, backend, head, model, device)[0]


def choose_each(
    states: Sequence[object],
    question: str,
    options: Options,
    backend: str | None = None,
    head: _Path | None = None,
    model: _Path | None = None,
    device: str = "cpu",
) -> list[Choice]:
    described, read = described_options(options), list(map(text_of, states))
    backend = backend or ("head" if head else _usual_backend())
    if backend not in ("keywords", "backbone", "head") or (backend == "head") != bool(head):
        raise UsageError("The backend is keywords, backbone or head, and only the last has a head.")
    if backend == "keywords":
        logits = [_overlaps(text, described) for text in read]
    else:
        require_libraries()
        from openassert.judgment import choice_models

        name = fspath(model) if model else None
        logits = (
            choice_models.trained(read, question, list(described), Path(head), name, device)
            if head
            else choice_models.untrained(read, described, name, device)
        )
    return [_choice(dict(zip(described, each, strict=True)), backend) for each in logits]


def described_options(options: Options) -> dict[str, str]:
    """Sort the options by name, so that nothing downstream can see their order."""
    names = [] if isinstance(options, str) or not isinstance(options, Iterable) else list(options)
    given = options if isinstance(options, Mapping) else dict.fromkeys(map(str, names), "")
    if len(names) < 2 or len(given) < len(names):
        raise UsageError("A choice needs two or more options, each with a name of its own.")
    if not all(isinstance(each, str) for each in (*names, *given.values())):
        raise UsageError("The options' names and descriptions must be text.")
    return {name: given[name] for name in sorted(given)}


def text_of(state: object) -> str:
    def leaves(value: object) -> Iterator[str]:
        if isinstance(value, Mapping):
            value = [value[key] for key in sorted(value, key=str)]
        if isinstance(value, list | tuple):
            yield from (leaf for each in value for leaf in leaves(each))
        elif value is not None:
            yield str(value)

    text = texts.canonical(" ".join(leaves(state)))
    if not any(map(str.isalnum, text)):
        raise InputError("The state holds no text to choose by.")
    return text


def _usual_backend() -> str:
    try:
        require_libraries()
    except ModelUnavailable:
        return "keywords"
    return "keywords" if default_backend() == "none" else "backbone"


def _overlaps(text: str, options: Mapping[str, str]) -> list[float]:
    """Weigh each word that an option shares with the text by how few options have it."""

    def stems(words: str) -> set[str]:
        return {word[:_STEM] for word in re.findall(r"[^\W_]{3,}", words.casefold())}

    own, theirs = stems(text), [stems(f"{name} {about}") for name, about in options.items()]
    counts = Counter(stem for each in theirs for stem in each)
    return [
        math.fsum(math.log(len(theirs) / counts[stem]) for stem in own & each) for each in theirs
    ]


def _choice(logits: Mapping[str, float], backend: str) -> Choice:
    weights = {name: math.exp(each - max(logits.values())) for name, each in logits.items()}
    chances = {name: weight / math.fsum(weights.values()) for name, weight in weights.items()}
    best, second, *_ = sorted(chances, key=lambda name: -chances[name])
    return Choice(best, chances, chances[best] - chances[second], backend)
