"""The bank rows that break no rule, by plain tests, and the kinds of them that cases need."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Literal

from openassert_generators.banks import Banks, Phrase

Label = Literal["holds", "fails"]
Suits = Callable[[Phrase], object]

_LONGEST_LINE = 600
_FIGURE = re.compile(r"\d+(?:[.,]\d+| \d{3}\b)*(?: ?(?:hundred|thousand|\w+illion|[bm]n|[kmb])\b)?")
_LABEL = (
    "(total|tax|vat|gst|amount|due|payable|paid|tendered|balance|shipping|freight|postage|charge"
    "|discount|tip|gratuity|change)"
)
_LABEL_BEFORE = re.compile(rf"{_LABEL}(\W*[\d.]+ ?%)?\W*(usd|eur|gbp)?\W*$")
_RUNS_IN = re.compile(r"(\w|\d[.,' ]|(^|\W)[-.])$")
_RUNS_ON = re.compile(r"\w|[.,']\d| \d{3}|[ -](hundred|thousand|\w+illion|[bm]n|dozen|lakh|crore)")
_QUANTITY = re.compile(
    r"[^\d-]*\d[\d.,]*[^\d-]*|(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b.*"
)
_DATE = re.compile(r"(?!.*([$€£%]|^\d+[.,]\d\d$)).*(\d|day).*")


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _is_plain_line(text: str) -> bool:
    """Say whether the text stays as it is when a cell is read."""
    return (
        0 < len(text) <= _LONGEST_LINE
        and text == " ".join(text.split())
        and unicodedata.is_normalized("NFC", text)
    )


def _is_sound_extraction(row: Phrase) -> bool:
    context, value = row["context"].lower(), row["value"].lower()
    if not _is_plain_line(context) or not letters(value) or context.count(value) != 1:
        return False
    before, after = context.split(value)
    shape = {"money": _QUANTITY, "number": _QUANTITY, "date": _DATE}.get(row["type"])
    return not (
        row["value"] not in row["context"]
        or value in ("none", "null", "unknown", "n/a", "not found")
        or _RUNS_IN.search(before)
        or _RUNS_ON.match(after)
        or (re.search(_LABEL, row["field"].lower()) and _LABEL_BEFORE.search(before))
        or (shape and not shape.fullmatch(value))
    )


def _is_sound_statement(row: Phrase) -> bool:
    source, statement = row["source"].lower(), row["statement"].lower()
    quotations = re.findall('["“](.*?)["”]', statement)
    return (
        _is_plain_line(source)
        and set(_FIGURE.findall(statement)) <= set(_FIGURE.findall(source))
        and all(letters(words) in letters(source) for words in quotations)
    )


def usable(banks: Banks, question: str, label: Label, suits: Suits = bool) -> Sequence[Phrase]:
    is_sound = _is_sound_extraction if question == "right_field" else _is_sound_statement

    def index() -> list[Phrase]:
        return [row for row in banks.rows(question, label) if is_sound(row) and suits(row)]

    return banks.kept(("ai_output", question, label, suits), index)


def is_contradicted(row: Phrase) -> bool:
    return row["kind"] == "contradicted"


def is_unsupported(row: Phrase) -> bool:
    return row["kind"] == "unsupported"


def is_paraphrase(row: Phrase) -> bool:
    return row["kind"] == "paraphrase"


def has_long_source(row: Phrase) -> bool:
    return len(row["source"].split()) >= 10 and not re.search(r"\.\.|…|\[", row["source"])


def is_long_figure(row: Phrase) -> bool:
    is_figure = re.fullmatch(r"[$€£]?[1-9][\d,]*(\.\d\d)?", row["value"])
    is_long = len(re.sub(r"\D", "", row["value"])) >= 3
    return row["type"] in ("money", "number") and bool(is_figure) and is_long
