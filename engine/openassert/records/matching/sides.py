"""Knows the headers of debits, of credits, and of the indicators that tell them apart."""

import re
from collections.abc import Mapping, Sequence

from openassert.language.schema import TableSchema
from openassert.language.types import MONEY
from openassert.records.cells.signs import CURRENCY_CODES
from openassert.records.matching.names import folded

# What a mapping may name beside a money column itself, as in `ledger.amount.debit`.
DEBIT, CREDIT, SIGN = ROLES = ("debit", "credit", "sign")

_CODE = f"(?:{CURRENCY_CODES.lower().replace(' ', '|')}|r)"
_AMOUNT = "(?:amount|amt|value|montant|betrag|umsatz|importe|monto|valor|vlr?)"
_SIDES = {
    DEBIT: "debits?|dr|paidout|moneyout|withdrawals?|soll|belastung(?:en)?|debe|debitos?"
    "|cargos?|saidas?|retraits?",
    CREDIT: "credits?|cr|paidin|moneyin|deposits?|haben|gutschrift(?:en)?|haber|creditos?"
    "|abonos?|entradas?|depots?",
}
_SIDE = {
    role: re.compile(rf"(?:{_AMOUNT}(?:au|a|de|do)?)?(?:{words}){_AMOUNT}?(?:(?:in|en)?{_CODE})?")
    for role, words in _SIDES.items()
}
_FILLER = rf"(?:{_AMOUNT}|ind|indicator|indicador|flag|code|sign|type|tipo|kennzeichen|kennz|kz)*"
_INDICATOR = re.compile(
    rf"{_FILLER}(?:dc|cd|dh|sh|drcr|crdr|dbcr|debcred|debit(?:or)?credit|credit(?:or)?debit"
    rf"|sollhaben|debitocredito|creditodebito|debehaber|sens|shkzg|drcrk|natureza"
    rf"|cdtdbt|afbij|bijaf|entradasaida){_FILLER}"
)
# "Debit" and "Credit" under such a header may as well be kinds of card.
_VAGUE = re.compile(
    r"(?:transaction|entry|posting)?(?:type|side|sign|indicator)|art|typ"
    r"|tipo(?:d[aeo])?(?:lancamento|movimento|movimentacao|movimiento|operacao|transacao)?"
)


def role_name(column: str, role: str) -> str:
    return f"{column}.{role}"


def main_amount(table: TableSchema) -> str | None:
    """Return the money column that a record's debit or credit is about, where that is clear."""
    money = [column for column in table.columns if column.type == MONEY]
    named = [column for column in money if column.name == "amount"]
    required = [column for column in money if column.required]
    return next((found[0].name for found in (money, named, required) if len(found) == 1), None)


def find_pair(free: Mapping[int, str]) -> dict[str, int]:
    """Return the places of the one debit and the one credit among free headers, or nothing."""
    found = {
        role: [place for place, header in free.items() if pattern.fullmatch(folded(header))]
        for role, pattern in _SIDE.items()
    }
    if any(len(places) != 1 for places in found.values()):
        return {}
    return {role: places[0] for role, places in found.items()}


def find_indicators(free: Mapping[int, str]) -> tuple[Sequence[int], Sequence[int]]:
    """Return the free headers that name an indicator, and those that might."""
    sure = [place for place, header in free.items() if _INDICATOR.fullmatch(folded(header))]
    return sure, [place for place, header in free.items() if _VAGUE.fullmatch(folded(header))]
