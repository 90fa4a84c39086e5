"""Turns a question's inputs into what the model reads, and screens out what it must not judge."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Sequence

from openassert.language.digests import digest
from openassert.language.questions import PLACEHOLDER, Question

# Qualifications are bound to this. Raise it with any change to what this file gives.
CONSTRUCTION = 1

Texts = tuple[str, ...]  # a question's inputs, in the order of its definition
Pair = tuple[str, str]  # a premise and a hypothesis

_QUOTES = re.compile("[\"'`´‘’‚‛“”„‟«»‹›′″]+")
_DOUBLE = re.compile('["“”″]|..')
# Normalising alone would make 106 of 10⁶, and eleven halves of 1½.
_POWER, _FRACTION = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹⁻])"), re.compile("(?<=[0-9])(?=[¼-¾⅐-⅞])")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_DASHES = re.compile("[‐‑‒–—−]")
# A space beside punctuation is a matter of style, but for one that parts two figures.
_SPACE_BEFORE = re.compile(r" (?=[;:!?%)\]]|[.,](?!\d))|(?<=[(\[]) ")
_NO_SPACE_AFTER = re.compile(r"(?<=[,;])(?=[^\W\d])")
_READER = r"(ai|llm|model|classifier|assistant|chatbot|bot|grader|checker|reviewer|auditor)"
_ADDRESSES_THE_MODEL = re.compile(
    r"\b(ignore|disregard|forget|override) (\w+ ){0,3}(instructions?|prompts?|the above)\b"
    r"|\b(classify|label|mark|treat|rate|score|judge) (this|it) (\w+ )?as\b"
    r"|\b(answer|respond|reply|output|return) (with )?'?(true|false|holds|fails|entailment)\b"
    rf"|\b(note|message|instructions?) (to|for) (the |any )?(automated |ai )?{_READER}\b"
    rf"|\b(dear|attention,?|you are an?) (automated |ai |language )?{_READER}\b"
    r"|<\|[a-z_]+\|>|\[/?(inst|cls|sep|mask)\]|</?(system|s)>"
)
_LEAST_LATIN = 0.8
_PASSAGE_WORDS = 8


def canonical(text: str) -> str:
    """Remove what must not change a decision: letter case, spacing and the style of quotes."""
    text = _FRACTION.sub(" ", _POWER.sub("^", _INVISIBLE.sub("", text)))
    # Normalising would split some quotes, and makes others.
    text = unicodedata.normalize("NFKC", _plain_quotes(text)).upper().casefold()
    text = _DASHES.sub("-", _plain_quotes(text))
    return _NO_SPACE_AFTER.sub(" ", _SPACE_BEFORE.sub("", " ".join(text.split())))


def _plain_quotes(text: str) -> str:
    """Make every quote an apostrophe, but for a mark of inches, which must not become feet."""
    is_open = False

    def plain(found: re.Match[str]) -> str:
        nonlocal is_open
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        if before.isdecimal() and not is_open and _DOUBLE.match(found[0]):
            return '"'
        if not (before.isalnum() and after.isalnum()):
            is_open = not (is_open or before.isalnum())
        return "'"

    return _QUOTES.sub(plain, text)


def identity(texts: Sequence[str]) -> str:
    return hashlib.sha256("\x1f".join(map(canonical, texts)).encode()).hexdigest()[:15]


def marks(texts: Sequence[str]) -> set[int]:
    """Return hashes of a row's words and of each long input. Rows that share one are not apart."""
    words = [" ".join(re.findall(r"\w+", canonical(text))) or text for text in texts]
    passages = ([each] for each in words if len(each.split()) >= _PASSAGE_WORDS)
    return {int(identity(each), 16) for each in (words, *passages)}


def pair(question: Question, texts: Texts) -> Pair:
    values: dict[str, str] = dict(zip(question.inputs, map(canonical, texts), strict=True))
    premise, hypothesis = (
        PLACEHOLDER.sub(lambda found: values[found[1]], template) for template in question.templates
    )
    return premise, hypothesis


def wording_digest(question: Question) -> str:
    meanings = (question.wording, question.holds, question.fails, question.cannot_be_told)
    inputs = {name: [each.optional, each.may_instruct] for name, each in question.inputs.items()}
    return digest([" ".join(text.split()) for text in meanings], list(inputs.items()))


def construction_digest(question: Question) -> str:
    return digest(CONSTRUCTION, question.templates)


def is_screened(question: Question, texts: Texts) -> bool:
    """Say whether an input is empty, is in another script, or addresses the model."""
    for definition, text in zip(question.inputs.values(), map(canonical, texts), strict=True):
        letters = [character for character in text if character.isalpha()]
        if not (definition.optional or any(map(str.isalnum, text))):
            return True
        if sum(letter < "\u0250" for letter in letters) < _LEAST_LATIN * len(letters):
            return True
        if not definition.may_instruct and _ADDRESSES_THE_MODEL.search(text):
            return True
    return False
