"""Reads the cells that say debit or credit."""

import polars as pl

# The French FEC allows +1 and -1.
_DEBIT = "d dr db deb déb debit débit debito débito debe s soll dbit af saída saida +1 1 +"
_CREDIT = "c cr cred créd credit crédit credito crédito haber h haben crdt bij entrada -1 -"
_IS_CREDIT = dict.fromkeys(_DEBIT.split(), False) | dict.fromkeys(_CREDIT.split(), True)


def read_credits(text: pl.Series) -> pl.Series:
    """Return true for a credit, false for a debit, and null for anything else."""
    words = text.str.to_lowercase().str.strip_suffix(".")
    if (words == "1").any() and not (words == "-1").any():
        # Beside 0 or 2, a 1 could be either side.
        words = words.replace("1", None)
    return words.replace_strict(_IS_CREDIT, default=None, return_dtype=pl.Boolean)
