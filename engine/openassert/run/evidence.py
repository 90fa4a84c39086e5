"""Evidence and messages, as columns that are computed only for the records that need them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

import polars as pl

from openassert.language.book import Message
from openassert.language.reasons import Reason
from openassert.language.terms import Ask, Over, Term
from openassert.plan.asking import answer_columns
from openassert.plan.frames import INDEX, Frame, Store, name_of
from openassert.plan.rows.examples import Matched, matched
from openassert.plan.values.currencies import NO_CURRENCY, code_of, has_currency
from openassert.plan.values.logic import negated, surely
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
JUDGMENTS = pl.List(
    pl.Struct(
        {"question": pl.String, "answer": pl.String, "score": pl.Float64, "bound": pl.Float64}
    )
)
_LONGEST_LABEL = 60


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 3] + "..."


def _in_turn(columns: Sequence[pl.Expr]) -> pl.Expr:
    return columns[0] if len(columns) == 1 else pl.concat_arr(columns).arr.explode()


def _in_lists(members: pl.Expr, length: int) -> pl.Expr:
    return members.reshape((-1, length)).arr.to_list()


def _listed(frame: Frame, members: Sequence[Mapping[str, pl.Expr]], dtype: pl.List) -> pl.Expr:
    """Return a list of structs. Building it field by field is several times as fast."""
    if not members:
        return pl.lit([], dtype)
    fields = [_in_turn([frame.bind(m[name]) for m in members]).alias(name) for name in members[0]]
    return _in_lists(pl.struct(fields), len(members))


class Evidence:
    """What some terms of one table saw."""

    def __init__(self, evaluation: Evaluation, table: str, terms: Sequence[Term]) -> None:
        self.evaluation, self.table, self.frame = evaluation, table, evaluation.frames[table]
        self.terms, self._counts = terms, cache(self._find_where_it_counts)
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
            {"name": pl.lit(label), "value": self._text(t), "unknown": reason_word(self._value(t))}
            for label, t in self.seen.values.items()
        ]
        return _listed(self.frame, members, VALUES)

    def matches(self, most_examples: int) -> pl.Expr:
        members = [
            {
                "name": pl.lit(label),
                "table": pl.lit(str(over.source)),
                "group": found.group.cast(pl.Int64) + 1,
                "count": found.count.cast(pl.Int64),
                "doubtful": found.doubtful.cast(pl.Int64),
                "examples": self._examples(str(over.source), found.examples[:most_examples]),
            }
            for label, (over, found) in self.matched.items()
        ]
        return _listed(self.frame, members, MATCHES)

    def _judged(self) -> list[dict[str, pl.Expr]]:
        scope = self.evaluation.lowering.scope(self.table)
        asks = dict.fromkeys(term for term in self.seen.values.values() if isinstance(term, Ask))
        return [
            {"question": pl.lit(ask.definition.label)}
            | {name: found[name] for name in ("answer", "score", "bound")}
            for ask in asks
            if (found := answer_columns(ask, scope))
        ]

    def judgments(self) -> pl.Expr:
        return _listed(self.frame, self._judged(), JUDGMENTS)

    def suspicion(self) -> pl.Expr:
        """Return the highest score among the judgments, which orders a reviewer's queue."""
        scores = [each["score"] for each in self._judged()]
        return pl.max_horizontal(scores) if scores else pl.lit(None)

    def _examples(self, table: str, examples: Sequence[pl.Expr]) -> pl.Expr:
        place, rows = self.evaluation.place(table), self.evaluation.frames[table]
        kept = {name: rows.keep(place[name]) for name in ("key", "file", "row")}
        positions = [self.frame.bind(at.cast(INDEX)) for at in examples]

        def build(store: Store) -> pl.Expr:
            at = _in_turn(positions)
            fields = (pl.lit(store.series(c)).gather(at).alias(name) for name, c in kept.items())
            filled = pl.sum_horizontal(position.is_not_null() for position in positions)
            return _in_lists(pl.struct(fields), len(positions)).list.head(filled)

        key = ("examples", table, *map(name_of, positions))
        return self.frame.plan.derive(key, build, positions, list(kept.values()))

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
        parts, joint = [pl.lit(opening)], ": "
        for label, term in self.seen.summarised.items():
            value, text = self._value(term), self.frame.bind(self._text(term))
            text = text.fill_null(reason_word(value)) if value.reasons else text
            parts += [pl.lit(f"{joint}{_short(label)} = "), text]
            joint = ", "
        for over, found in self.matched.values():
            if not over.type.table:
                words = pl.lit(f"{joint}matching rows in {over.source}: ")
                some = pl.when(found.count > 0)
                parts += [some.then(words), some.then(found.count).cast(pl.String)]
                joint = ", "
        # One flat concatenation copies each character once.
        return pl.concat_str(parts, ignore_nulls=True)

    def _find_where_it_counts(self, label: str) -> pl.Expr | None:
        """Say where a value's doubt reaches the outcome, or None if it always does."""
        ways = []
        for let, guards in dict.fromkeys(self.seen.settings.get(label, ())):
            needed = [self._meets(*guard) for guard in guards]
            needed += [] if let is None or (outer := self._counts(let)) is None else [outer]
            if not needed:
                return None
            ways.append(pl.all_horizontal(needed))
        return self.frame.bind(pl.any_horizontal(ways)) if ways else None

    def _meets(self, term: Term, wanted: bool | None) -> pl.Expr:
        value = self._value(term)
        return value.unknown if wanted is None else surely(value if wanted else negated(value))

    def doubt(self, outcome: Value) -> pl.Expr:
        """Say why an outcome is unknown: its inputs' faults, then any that they do not explain."""
        explained, parts = mask_of(0), []
        if outcome.reasons & Reason.DOUBTED:
            scope, doubted = self.evaluation.lowering.scope(self.table), mask_of(Reason.DOUBTED)
            notes = (self.evaluation.doubts.note(scope, term) for term in self.terms)
            found = pl.coalesce(*(n for n in notes if n is not None), pl.lit(None, pl.String))
            note = self.frame.bind(pl.when(outcome.mask & doubted != 0).then(found))
            is_said = note.is_not_null() | (outcome.mask != doubted)
            explained = pl.when(is_said).then(doubted).otherwise(explained)
            parts.append(note)
        for label, term in self.seen.values.items():
            value = self._value(term)
            if not value.reasons:
                continue
            blamed = value.mask & outcome.mask
            if (counts := self._counts(label)) is not None:
                blamed = pl.when(counts).then(blamed).otherwise(mask_of(0))
            is_input = label in self.seen.inputs
            again = explained & mask_of(Reason.DOUBTED) if is_input else explained
            blamed = self.frame.bind(blamed & ~again)
            explained = self.frame.bind(explained | blamed)
            phrase = reason_phrase(value, blamed)
            if is_input and value.reasons == Reason.MISSING_INPUT:
                phrase = pl.lit("is not set" if term.from_param else "was not supplied")
            if value.raw is not None:
                phrase += (' ("' + self.evaluation.shown(self.table, term) + '")').fill_null("")
            name = (
                f"the question {term.definition.label}" if isinstance(term, Ask) else _short(label)
            )
            parts.append(pl.when(blamed != 0).then(f"{name} " + phrase))
        rest = self.frame.bind(outcome.mask & ~explained)
        parts.append(pl.when(rest != 0).then("the rule " + reason_phrase(outcome, rest)))
        return "Cannot tell: " + pl.concat_str(parts, separator="; ", ignore_nulls=True)
