"""Trains a head for `choose`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from openassert.errors import InputError
from openassert.judgment import texts
from openassert.judgment.choices import text_of
from openassert.judgment.head_files import HeadFacts, Recipe
from openassert.judgment.options import require_libraries
from openassert.judgment.weights import locate, pin_named
from openassert.language.digests import digest

BACKBONE = "sentences"  # Topics suit a model that was trained on likeness of meaning.
_LEAST_EXAMPLES = 3
_HELD_ONE_IN = 20


def train_choice(
    examples: Iterable[tuple[object, str]],
    question: str,
    head: str | PathLike[str],
    *,
    layers: int = 0,
    adapter_epochs: int = 0,
    adapter_layers: int = 0,
    model: str | PathLike[str] | None = None,
    device: str = "cpu",
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> float:
    """Write a head from states with their right options. Return its accuracy on those held back."""
    rows = sorted({(str(label), text_of(state)) for state, label in examples})
    counts = Counter(label for label, _ in rows)
    if len(counts) < 2 or min(counts.values()) < _LEAST_EXAMPLES:
        raise InputError(f"A head needs two or more options, with {_LEAST_EXAMPLES} examples each.")
    require_libraries()
    from openassert.judgment.backbone import load
    from openassert.judgment.choice_models import topic_pair
    from openassert.judgment.training import Example, train_head

    backbone = load(*locate(pin_named(fspath(model or BACKBONE))), device)
    construction = digest(texts.CONSTRUCTION, topic_pair(backbone, ""))
    recipe = Recipe(layers, adapter_epochs, adapter_layers)
    facts = HeadFacts(question, tuple(counts), backbone.pin, "", construction, 0, 0, recipe)
    train, held, seen = list[Example](), list[Example](), Counter[str]()
    own = (Example(topic_pair(backbone, text), label, [text]) for label, text in rows)
    for example in sorted(own, key=lambda each: texts.identity(each.texts)):
        (train if seen[example.label] % _HELD_ONE_IN else held).append(example)
        seen[example.label] += 1
    trained = train_head(backbone, facts, train, held, progress)
    # No option is favoured for having had more examples.
    shares = trained.bias.new_tensor([counts[label] / len(rows) for label in facts.labels])
    replace(trained, bias=trained.bias - shares.log()).save(Path(head))
    return trained.facts.validation_accuracy
