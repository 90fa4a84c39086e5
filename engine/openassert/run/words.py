"""The words for statuses and reasons, as columns."""

from collections.abc import Sequence

import polars as pl

from openassert.language.reasons import Reason
from openassert.plan.outcomes import Status
from openassert.plan.values.value import CELL, Value

_PHRASES = {
    Reason.MISSING_INPUT: "needs input that was not supplied",
    Reason.UNREADABLE: "rests on an unreadable cell",
    Reason.BLANK: "rests on a blank cell",
    Reason.AMBIGUOUS_MATCH: "finds more than one row",
    Reason.NO_MATCH: "finds no row",
    Reason.CURRENCY_MISMATCH: "mixes currencies",
    Reason.UNDEFINED: "has no defined value",
    Reason.DOUBTED: "rests on a record that is in doubt",
    Reason.NO_MODEL: "needs a model, and none is loaded",
    Reason.OUT_OF_DOMAIN: "is unlike the texts that the model was measured on",
    Reason.UNQUALIFIED: "has no answer that is sure enough to decide",
}


def looked_up(words: Sequence[str | None], position: pl.Expr) -> pl.Expr:
    return pl.lit(pl.Series(words, dtype=pl.String)).gather(position)


def status_word(status: pl.Expr) -> pl.Expr:
    return looked_up([each.word for each in Status], status)


def _by_first_reason(words: Sequence[str], mask: pl.Expr) -> pl.Expr:
    return looked_up(words, pl.when(mask != 0).then(mask.bitwise_trailing_zeros()))


def reason_word(value: Value) -> pl.Expr:
    """Return the reason that a value is unknown; null where it is known."""
    if not value.reasons:
        return pl.lit(None, pl.String)
    return _by_first_reason([reason.word for reason in Reason], value.mask)


def reason_phrase(value: Value, mask: pl.Expr) -> pl.Expr:
    """Return words that follow a value's name to say why it is unknown."""
    phrase = _by_first_reason([_PHRASES[reason] for reason in Reason], mask)
    if value.reasons & CELL:
        cell = (
            pl.when(mask == int(Reason.BLANK))
            .then(pl.lit("is blank"))
            .otherwise(pl.lit("is unreadable"))
        )
        phrase = pl.when(value.own_why >= CELL).then(cell).otherwise(phrase)
    return phrase
