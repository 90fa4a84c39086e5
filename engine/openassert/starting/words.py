"""Reads the words of a header, in English where the glossary knows them."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ruamel.yaml import YAML

Sense = Literal["money", "measure", "code", "thing", "narrowing", "double_entry"]

# A shorter ending, such as "tag", closes too many words by chance.
_SHORTEST_ENDING = 5


def spelt(header: str) -> list[str]:
    """Split a header into lower-case words without accents."""
    letters = unicodedata.normalize("NFKD", re.sub("[°º]", " ", header))
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())


def folded(header: str) -> str:
    return "".join(spelt(header))


@cache
def meaning(header: str) -> frozenset[str]:
    words = {part for word in spelt(header) for part in _in_english(word)}
    marks = {word for mark, word in (("%", "percent"), ("#", "number")) if mark in header}
    return frozenset((words | marks) - set(_glossary()["idle"].split()))


def sense(name: Sense) -> frozenset[str]:
    return frozenset(_glossary()[name].split())


def says(header: str, name: Sense) -> bool:
    return bool(meaning(header) & sense(name))


def _in_english(word: str) -> list[str]:
    known = _english()
    if word in known:
        return [known[word]]
    # German joins its words, often with an s or en between them: Rechnungsbetrag.
    for cut in range(3, len(word) - 1):
        head, ending = word[:cut], word[cut:]
        stems = (head, head.removesuffix("s"), head.removesuffix("n"), head.removesuffix("en"))
        start = next((known[stem] for stem in stems if stem in known), None)
        if ending in known and (start or len(ending) >= _SHORTEST_ENDING):
            return [start or head, known[ending]]
    return [word]


@cache
def _english() -> dict[str, str]:
    same = _glossary()["same"]
    return {form: word for word, forms in same.items() for form in (word, *forms.split())}


@cache
def _glossary() -> Any:
    text = Path(__file__).with_name("glossary.yaml").read_text(encoding="utf-8")
    return YAML(typ="base", pure=True).load(text)
