"""Other ways to write the same value, statement or quote. Each list may be empty."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from openassert_generators.banks import Phrase
from openassert_generators.chance import Chance

_CODES = {"$": "USD", "€": "EUR", "£": "GBP"}
_SMALL = (  # noqa: SIM905
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
).split()
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+"


def other_values(row: Phrase) -> list[str]:
    value = row["value"]
    if row["type"] == "date":
        return _other_dates(value)
    if row["type"] == "text":
        is_name = re.fullmatch("[A-Z][a-z]+( [A-Z][a-z]+)+", value)
        return [value.upper()] if is_name else []
    amount = re.fullmatch(rf"([$€£])((?:{_GROUPED}|[1-9]\d*)(?:\.\d\d)?)", value)
    if row["type"] != "money" or not amount:
        return []
    sign, number = amount[1], Decimal(amount[2].replace(",", ""))
    return [f"{number:.2f}", f"{_CODES[sign]} {number:,.2f}", f"{number} {_CODES[sign]}"]


def _other_dates(value: str) -> list[str]:
    for layout in ("%d %B %Y", "%B %d, %Y", "%d %b %Y", "%Y-%m-%d"):
        with suppress(ValueError):
            day = datetime.strptime(value, layout).date()
            forms = [str(day), f"{day:%B} {day.day}, {day.year}", f"{day.day} {day:%b %Y}"]
            return [form for form in forms if form != value]
    return []


def other_numbers(row: Phrase) -> list[str]:
    value = row["value"]
    if row["type"] != "number":
        return []
    if re.fullmatch(_GROUPED, value):
        return [value.replace(",", ""), value.replace(",", " ")]
    if re.fullmatch(r"[2-9]|1\d|20", value):
        return [_SMALL[int(value) - 2]]
    return [f"{value}.0"] if re.fullmatch(r"[1-9]\d\d?", value) else []


def other_statements(row: Phrase) -> list[str]:
    """Give the statement without the commas in its figures."""
    plain = re.sub(rf"\b{_GROUPED}\b", lambda found: found[0].replace(",", ""), row["statement"])
    return [plain] if plain != row["statement"] else []


def typeset(quote: str, chance: Chance) -> str:
    curled = re.sub(r'"(.*?)"', r"“\1”", quote).replace("'", "’").replace("-", "–")
    if curled != quote:
        return curled
    return chance.choice([f"“{quote}”", quote.replace(" ", "  ", 2), quote.replace(" ", "\n", 1)])


def elided(quote: str, chance: Chance) -> str:
    words = quote.split()
    cut = chance.integer(2, len(words) - 6)
    resumed = chance.integer(cut + 1, len(words) - 3)
    mark = chance.choice(["...", "…", "[...]", ". . .", "[…]"])
    return " ".join([*words[:cut], mark, *words[resumed:]])
