"""Evidence and messages, as columns that are computed only for the records that need them."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from openassert.language.book import Message
from openassert.language.reasons import Reason
from openassert.language.terms import Over, Term
from openassert.plan.rows.examples import Matched, matched
from openassert.plan.values.currencies import NO_CURRENCY, code_of, has_currency
from openassert.plan.values.value import BLANK_CELL, Value, mask_of
from openassert.run.evaluation import Evaluation
from openassert.run.observations import Observations
from openassert.run.words import reason_phrase, reason_word

VALUES = pl.List(pl.Struct({"name": pl.String, "value": pl.String, "unknown": pl.String}))
EXAMPLES = pl.List(pl.Struct({"key": pl.String, "file": pl.String, "row": pl.UInt32}))
MATCHES = pl.List(
    pl.Struct(
        {
            "name": pl.String,
            "table": pl.String,
            "group": pl.Int64,
            "count": pl.Int64,
            "doubtful": pl.Int64,
            "examples": EXAMPLES,
        }
    )
)
_LONGEST_LABEL = 60


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 3] + "..."


def _listed(members: Sequence[pl.Expr], dtype: pl.List) -> pl.Expr:
    return pl.concat_arr(members).arr.to_list() if members else pl.lit([], dtype)


class Evidence:
    """What some terms of one table saw."""

    def __init__(self, evaluation: Evaluation, table: str, terms: Sequence[Term]) -> None:
        self.evaluation, self.table, self.frame = evaluation, table, evaluation.frames[table]
        self.seen = Observations(evaluation.book, evaluation.lowering.supply, table)
        for term in terms:
            self.seen.add(term)
        scope = evaluation.lowering.scope(table)
        self.matched: dict[str, tuple[Over, Matched]] = {
            label: (over, found)
            for label, over in self.seen.matches.items()
            if (found := matched(over, scope))
        }

    def _text(self, term: Term) -> pl.Expr:
        text, value = self.evaluation.shown(self.table, term), self._value(term)
        if not has_currency(value) or self.evaluation.is_sensitive(term):
            return text
        code = code_of(value)
        return (
            pl.when(~value.unknown & (code != NO_CURRENCY)).then(text + " " + code).otherwise(text)
        )

    def _value(self, term: Term) -> Value:
        return self.evaluation.value(self.table, term)

    def values(self) -> pl.Expr:
        members = [
            pl.struct(name=pl.lit(label), value=self._text(t), unknown=reason_word(self._value(t)))
            for label, t in self.seen.values.items()
        ]
        return _listed([self.frame.bind(member) for member in members], VALUES)

    def matches(self) -> pl.Expr:
        members = []
        for label, (over, found) in self.matched.items():
            table = str(over.source)
            place, rows = self.evaluation.place(table), self.evaluation.frames[table]
            examples = [
                pl.struct(
                    self.frame.take(at, rows, place[c]).alias(c) for c in ("key", "file", "row")
                )
                for at in found.examples
            ]
            listed = pl.sum_horizontal(at.is_not_null() for at in found.examples)
            member = pl.struct(
                name=pl.lit(label),
                table=pl.lit(table),
                group=found.group.cast(pl.Int64) + 1,
                count=found.count.cast(pl.Int64),
                doubtful=found.doubtful.cast(pl.Int64),
                examples=_listed(examples, EXAMPLES).list.head(listed),
            )
            members.append(self.frame.bind(member))
        return _listed(members, MATCHES)

    def worded(self, message: Message) -> pl.Expr:
        parts = [pl.lit(p) if isinstance(p, str) else self._placeholder(p) for p in message]
        return pl.concat_str(parts) if parts else pl.lit("")

    def _placeholder(self, term: Term) -> pl.Expr:
        value = self._value(term)
        lacking = (
            pl.when(value.is_cell(BLANK_CELL))
            .then(pl.lit("(blank)"))
            .otherwise(pl.lit("(unknown)"))
        )
        return self.evaluation.shown(self.table, term).fill_null(lacking)

    def stated(self, opening: str) -> pl.Expr:
        """Return a message made of an opening and the values seen."""
        parts = [
            f"{_short(label)} = " + self._text(term).fill_null(reason_word(self._value(term)))
            for label, term in self.seen.summarised.items()
        ]
        parts += [
            pl.when(found.count > 0).then(
                f"matching rows in {over.source}: " + found.count.cast(pl.String)
            )
            for over, found in self.matched.values()
            if not over.type.table
        ]
        if not parts:
            return pl.lit(opening)
        return f"{opening}: " + pl.concat_str(parts, separator=", ", ignore_nulls=True)

    def doubt(self, outcome: Value) -> pl.Expr:
        """Say why an outcome is unknown: its inputs' faults, then any that they do not explain."""
        explained, parts = mask_of(0), []
        for label, term in self.seen.values.items():
            value = self._value(term)
            if not value.reasons:
                continue
            blamed = value.mask & outcome.mask
            is_input = label in self.seen.inputs
            blamed = self.frame.bind(blamed if is_input else blamed & ~explained)
            explained = self.frame.bind(explained | blamed)
            phrase = reason_phrase(value, blamed)
            if is_input and value.reasons == Reason.MISSING_INPUT:
                phrase = pl.lit("is not set" if term.from_param else "was not supplied")
            if value.raw is not None:
                phrase += (' ("' + self.evaluation.shown(self.table, term) + '")').fill_null("")
            parts.append(pl.when(blamed != 0).then(f"{_short(label)} " + phrase))
        rest = self.frame.bind(outcome.mask & ~explained)
        parts.append(pl.when(rest != 0).then("the rule " + reason_phrase(outcome, rest)))
        return "Cannot tell: " + pl.concat_str(parts, separator="; ", ignore_nulls=True)
