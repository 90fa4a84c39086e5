"""Text and booleans."""

import polars as pl

_TRUE = "true t yes y 1 1.0 on x ja j wahr oui vrai si sí sì sim s v verdadero verdadeiro vero waar"
_FALSE = "false f no n 0 0.0 off nein falsch non faux não nao falso nee onwaar"
_BOOLEANS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)


def trimmed(text: pl.Expr) -> pl.Expr:
    return text.str.strip_chars().replace("", None)


def read_booleans(text: pl.Series) -> pl.Series:
    words = text.str.to_lowercase()
    # O is "oui" beside N, but an empty box beside X.
    known = _BOOLEANS | {"o": True} if (words == "n").any() else _BOOLEANS
    return words.replace_strict(known, default=None, return_dtype=pl.Boolean)
