"""Finds numbers and dates in prose, and reads one mention of either in whatever notation."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

from openassert.language.literals import EXACT

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_RANKS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_UNITS.split())}
_WORDS |= {word: n for n, word in enumerate(_RANKS.split(), 1)}
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6}
_SCALES |= {"crore": 10**7, "billion": 10**9, "trillion": 10**12}
_SUFFIXES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}
_SCALE = "|".join(_SCALES)
_WORD = "|".join(sorted([*_WORDS, *_SCALES], key=len, reverse=True))
_SYMBOL, _GAP = "[$€£¥₹]", "[ '’\u00a0\u202f\u2009]"
_DIGITS = rf"[0-9]{{1,3}}(?:{_GAP}[0-9]{{3}})+(?:[.,][0-9]+)?\b|[0-9]+(?:[.,][0-9]+)*"
# A hyphen is a sign, and a point starts a fraction, only where no word or number runs into it.
NUMBER_MENTION = (
    rf"(?i)(?:(?:^|[\s(\[:=])[-−]?{_SYMBOL}?[-−]?\.?|{_SYMBOL}[-−]?)?(?:{_DIGITS})"
    rf"(?:(?:[ -]?(?:{_SCALE}|bn|mn)|mm|[kmb])\b)?"
    rf"|\b(?:half a (?:{_SCALE})|{_WORD})\b(?:(?:[ -]|,? and )(?:{_WORD}|a half)\b)*"
)
_NUMERAL = re.compile(r"(?s)(?P<lead>[^0-9]*)(?P<digits>.*[0-9])[ -]?(?P<scale>[^0-9]*)")
_GROUPED = "[1-9][0-9]{{0,2}}(?:(?:{0}[0-9]{{3}})+|(?:{0}[0-9]{{2}})+{0}[0-9]{{3}})"
_NOTATIONS = {
    "point": re.compile(rf"(?:{_GROUPED.format(',')}|[0-9]*)(?:\.[0-9]+)?"),
    "comma": re.compile(rf"(?:{_GROUPED.format('[.]')}|[0-9]*)(?:,[0-9]+)?"),
}

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|\.)?"
DATE_MENTION = (
    r"(?i)[0-9]+(?:-[0-9]+-|/[0-9]+/|\.[0-9]+\.)[0-9]+|[0-9]{4}年[0-9]{1,2}月[0-9]{1,2}日"
    rf"|\b{_DAY}(?:\s+day)?(?:\s+of)?\s+{_MONTH},?\s+[0-9]{{4}}\b"
    rf"|\b[0-9]{{1,2}}[-/]{_MONTH}[-/](?:[0-9]{{4}}|[0-9]{{2}})\b"
    rf"|{_MONTH}\s+{_DAY}(?:,\s*|\s+)[0-9]{{4}}\b"
)
_LAST_SHORT_YEAR = 68  # As in POSIX: 68 is 2068, and 69 is 1969.


def read_numbers(mention: str, decimal_mark: str) -> list[Decimal]:
    """Read a mention. It may hold several numbers, as "1,2,3" does."""
    numeral = _NUMERAL.fullmatch(mention)
    if numeral is None:
        return _spelt_numbers(re.findall(r"\w+", mention.lower()))
    lead, scale = numeral["lead"], numeral["scale"]
    found = _numerals("0." * lead.endswith(".") + re.sub(_GAP, "", numeral["digits"]), decimal_mark)
    if "-" in lead or "−" in lead:
        found[0] = EXACT.minus(found[0])
    # Without a currency before it, 5m is as likely to be metres.
    if scale not in ("m", "mm", "b", "B") or re.search(_SYMBOL, lead):
        found[-1] = EXACT.multiply(found[-1], (_SCALES | _SUFFIXES).get(scale.lower(), 1))
    return found


def _numerals(digits: str, decimal_mark: str) -> list[Decimal]:
    # Where a point is the decimal mark, 2019,2020 is two years and not a long fraction.
    is_list = decimal_mark == "point" and re.fullmatch("[1-9][0-9]*,[0-9]{4,}", digits)
    for mark in () if is_list else sorted(_NOTATIONS, key=lambda mark: mark != decimal_mark):
        if _NOTATIONS[mark].fullmatch(digits):
            grouping = "," if mark == "point" else "."
            return [Decimal(digits.replace(grouping, "").replace(",", "."))]
    separator = "," if "," in digits else "."
    return [n for part in digits.split(separator) for n in _numerals(part, decimal_mark)]


def _spelt_numbers(words: list[str]) -> list[Decimal]:
    found: list[Decimal] = []
    done = part = Decimal(0)  # what the large scales have closed, and what has come since
    room = 0  # what may still be added to the part: under 10 after "twenty"
    for at, word in enumerate(words):
        if word == "half":
            part += Decimal("0.5")
        elif word in _SCALES:
            room = _SCALES[word]
            part = (part or Decimal(1)) * room
            done, part = (done + part, Decimal(0)) if room > 100 else (done, part)
        elif word in _WORDS:
            value = _WORDS[word]
            # "One and two" are two numbers, but "a hundred and two" is one.
            if at and (value >= room or (words[at - 1] == "and" and room < 100)):
                found.append(done + part)
                done = part = Decimal(0)
            part, room = part + value, 10 if value >= 20 else 0
    return [*found, done + part]


def read_dates(mention: str, order: str) -> list[date | None]:
    """Read a mention: no date, one, or None where only the order of day and month would tell."""
    parts = re.findall("[0-9]+", mention)
    if name := re.search(_MONTH, mention.lower()):
        readings = [(parts[1], str(_MONTHS.index(name[0][:3]) + 1), parts[0])]
    elif len(parts[0]) == 4:
        readings = [(parts[0], parts[1], parts[2])]
    elif "." in mention and len(mention) < 8:  # 1.2.26 is more often a version.
        readings = []
    else:
        readings = [(parts[2], parts[1], parts[0]), (parts[2], parts[0], parts[1])]
    days = list(dict.fromkeys(filter(None, (_date(*reading) for reading in readings))))
    if len(days) < 2:
        return list(days)
    return [days[order == "mdy"] if order else None]


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2:
        century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
        with suppress(ValueError):
            return date(century + int(year), int(month), int(day))
    return None
