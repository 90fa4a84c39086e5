"""The words with which reports label their totals."""

from enum import IntEnum

import polars as pl

_TOTAL = r"(?:totals?|totaal|totale|totaux|totais|summe|gesamt|insgesamt)"
# These are names and everyday words too, so they count only as a whole cell, and with a sum.
_SUM = r"^\W*(?:sum|suma|soma|somme|ergebnis)\W*$"
_PART = r"(?:sub[- ]?totals?|sous[- ]total|zwischensumme|subtotaal|subtotale|page total)"
_WHOLE = (
    r"(?:(?:grand|overall|report|final) totals?|total (?:général|general|geral)|totale generale"
    r"|gesamtsumme|gesamtbetrag|gesamtergebnis|endsumme|eindtotaal)"
)
_OF = r"total (?:d[aeou]s?|del|de la) "
_DAY = rf"(?:{_OF}(?:d[ií]a|jour)|daily total|tagessumme)"
_GROUP = rf"(?:{_DAY}|{_OF}(?:m[eê]s|mois|conta|cuenta|compte|journal))"
TOTAL_WORD = rf"(?i)\b(?:{_TOTAL}|{_PART}|{_WHOLE}|{_DAY})\b|{_SUM}"
PART_WORD = rf"(?i)\b(?:{_PART}|{_GROUP})\b|\w\W+{_TOTAL}\W*$|^\W*totals? for\b"
DAY_TOTAL = rf"(?i)^\W*{_DAY}\W*$"
# A total that names its group, before the word or after it.
GROUP_LABEL = (
    rf"(?i)^(?:(?:{_PART}|{_TOTAL})(?: (?:for|für|pour|para|de|do|da))?[: ]+(?<after>.+?)"
    rf"|(?<before>.+?)[-: ]+(?:{_PART}|{_TOTAL})):?$"
)


class Label(IntEnum):
    NONE = 0
    LEADING = 1  # "Total payments", but also the supplier "Total Energies"
    TRAILING = 2  # "Parks Total"
    BARE = 3  # "Total", which is a supplier too
    NAMED = 4  # "Total for Parks", but also "Grand Total Catering"; SAP's "*"
    SURE = 5  # "Subtotal", "Grand total", "Total:"


_PATTERNS = {
    Label.SURE: (
        rf"^\W*(?:{_PART}|{_WHOLE})[\W\d]*(?:\([^)]*\)\W*)?$|\b{_PART}\W*$"
        rf"|^\W*(?:{_TOTAL}|{_PART}|{_WHOLE})\s*:"
        rf"|^\W*(?:{_GROUP}|{_OF}(?:per[ií]odo|période))[\W\d]*$"
    ),
    Label.NAMED: rf"^\W*(?:{_PART}|{_WHOLE}|{_TOTAL} (?:for|für))\b",
    Label.BARE: rf"^\W*{_TOTAL}\W*(?:\([^)]*\))?$",
    Label.TRAILING: rf"\b{_TOTAL}\W*$|{_SUM}",
    Label.LEADING: rf"^\W*{_TOTAL}\b",
}


def label_of(cell: pl.Expr) -> pl.Expr:
    found = (
        pl.when(cell.str.contains(f"(?i){pattern}")).then(int(label))
        for label, pattern in _PATTERNS.items()
    )
    return pl.coalesce(*found, int(Label.NONE))
