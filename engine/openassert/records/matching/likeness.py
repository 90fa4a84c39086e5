"""Tells whether a header says what a name says, in another spelling.

Holding the name is not enough: "VAT amount" is not the amount, nor "Card Posting Dt" the card.
"""

import difflib
import re

from openassert.records.cells.signs import CURRENCY_CODES
from openassert.records.matching.names import folded

_SHORT_FORMS = {
    "account": "acc acct",
    "amount": "amt",
    "currency": "ccy cur curr",
    "date": "dt",
    "department": "dept",
    "description": "desc descr",
    "invoice": "inv",
    "number": "nbr no nr num",
    "quantity": "qty",
    "reference": "ref",
    "transaction": "tran trans trx txn",
}
_IN_FULL = {short: word for word, forms in _SHORT_FORMS.items() for short in forms.split()}
# Words that a header may add to a name and still mean it.
_IDLE = {"full", "gross", "in", "name", "net", "total", *CURRENCY_CODES.lower().split()}
# Above "employee" and "employer", which are 0.875 alike.
_SLIP = 0.9


def says_the_same(header: str, name: str) -> bool:
    wanted = _words(name)
    said = [word for word in _words(header) if word in wanted or word not in _IDLE]
    return bool(said) and len(said) == len(wanted) and all(map(_is_slip, said, wanted))


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    words = map(folded, re.findall(r"[^\W_]+|%", spaced))
    return [_IN_FULL.get(word, word) for word in words]


def _is_slip(a: str, b: str) -> bool:
    if not (a + b).isalpha():
        return a == b
    swapped = len(a) > 4 and sorted(a) == sorted(b)
    return swapped or difflib.SequenceMatcher(None, a, b).ratio() >= _SLIP
