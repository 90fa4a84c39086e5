"""Compares names as people vary them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_HEADERS_LISTED = 40
# A file without a header row shows a record in its place, and that may be sensitive.
_LOOKS_LIKE_DATA = re.compile(r"\d{5}|\d[-/., ]\d{2}|\S@\S")


@lru_cache(maxsize=8192)
def folded(name: str) -> str:
    """Drop case, accents, spacing and punctuation."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
    return letters or name.strip()


def spaced_alike(a: str, b: str) -> bool:
    """Tell whether two names differ in case and spacing alone, as "Tax" and "Tax %" do not."""
    return re.sub(r"[\s_]", "", a).casefold() == re.sub(r"[\s_]", "", b).casefold()


def near_misses(name: str, others: Iterable[str]) -> list[str]:
    by_folded = {folded(other): other for other in others}
    close = difflib.get_close_matches(folded(name), by_folded, n=3)
    holding = [key for key, other in by_folded.items() if _words(name) <= _words(other)]
    return [by_folded[key] for key in dict.fromkeys(close + sorted(holding, key=len))][:3]


def did_you_mean(name: str, others: Iterable[str]) -> str:
    misses = near_misses(name, others)
    return f" Did you mean {' or '.join(map(shown, misses))}?" if misses else ""


def shown(header: str) -> str:
    return "(a value)" if _LOOKS_LIKE_DATA.search(header) else f'"{" ".join(header.split())[:60]}"'


def listed(headers: Sequence[str]) -> str:
    more = len(headers) - _HEADERS_LISTED
    names = ", ".join(map(shown, headers[:_HEADERS_LISTED]))
    return f"{names} and {more:,} more" if more > 0 else names or "none"


def map_flag(table: str, column: str, header: str = "Header") -> str:
    return _flag("--map", f"{table}.{column}={header}")


def placeholder_flag(table: str, column: str, text: str) -> str:
    return _flag("--placeholder", f"{table}.{column}={text}")


def _flag(name: str, value: str) -> str:
    return f"{name} {value}" if re.fullmatch(r"[\w.=-]+", value) else f'{name} "{value}"'


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold())) or {name}
