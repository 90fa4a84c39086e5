"""Every false or uncertain outcome and every fired signal, with its evidence."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from openassert.language.book import Assertion, Decision, NodeId, Rule, Signal
from openassert.language.digests import digest
from openassert.language.terms import Term
from openassert.plan.outcomes import Status
from openassert.plan.rows.examples import MOST_EXAMPLES
from openassert.plan.values import logic
from openassert.plan.values.arithmetic import absolute
from openassert.plan.values.value import Value
from openassert.run.evaluation import Evaluation
from openassert.run.evidence import JUDGMENTS, MATCHES, VALUES, Evidence
from openassert.run.identity import ID_LENGTH
from openassert.run.money import AMOUNT, as_amount, currency_of
from openassert.run.words import reason_word, status_word

# Past this, nobody reads a rule's findings one by one, and examples would be most of their size.
_MANY_FINDINGS = 100_000
SCHEMA: Mapping[str, Any] = {
    "table": pl.String,
    "key": pl.String,
    "file": pl.String,
    "row": pl.UInt32,
    "assertion": pl.String,
    "outcome": pl.String,
    "reason": pl.String,
    "message": pl.String,
    "severity": pl.String,
    "amount": AMOUNT,
    "currency": pl.String,
    "score": AMOUNT,
    "group": pl.Int64,
    "record_id": pl.String,
    "rule_id": pl.String,
    "values": VALUES,
    "matches": MATCHES,
    "judgments": JUDGMENTS,
}


@dataclass(frozen=True)
class Finder:
    """One rule's view of its table."""

    evaluation: Evaluation
    rule: Rule

    @property
    def nodes(self) -> tuple[NodeId, ...]:
        return self.rule.nodes

    @property
    def rule_id(self) -> str:
        meanings = [self.evaluation.book.graph[node].digest for node in self.nodes]
        return digest(self.rule.table, self.rule.name, meanings)[:ID_LENGTH]

    @property
    def outcome(self) -> Value:
        """Whether the rule holds or fires; for a decision table, true where it decided."""
        if not isinstance(self.rule, Decision):
            return self.evaluation.outcomes[self.nodes[0]].value
        frame = self.evaluation.frames[self.rule.table]
        outputs = map(self.evaluation.lowering.node, self.nodes)
        return logic.all_of(frame, [logic.known(logic.is_present(value)) for value in outputs])

    @property
    def status(self) -> pl.Expr:
        if isinstance(self.rule, Decision):
            undecided = pl.when(self.outcome.unknown).then(Status.UNCERTAIN.literal)
            status = self.outcome.frame.bind(undecided.otherwise(Status.TRUE.literal))
        else:
            status = self.evaluation.outcomes[self.nodes[0]].status
        return self.evaluation.reported(self.rule.table, status)

    @property
    def is_finding(self) -> pl.Expr:
        if isinstance(self.rule, Signal):
            return self.status == Status.TRUE.literal
        return self.status >= Status.UNCERTAIN.literal

    @property
    def at_stake(self) -> Value | None:
        own = self.rule.at_stake if isinstance(self.rule, Assertion) else None
        return at_stake(self.evaluation, self.rule.table, own)

    def evidence(self) -> Evidence:
        terms: list[Term | None]
        if isinstance(self.rule, Assertion):
            terms = [self.rule.when, self.rule.condition]
        elif isinstance(self.rule, Signal):
            terms = [self.rule.flag]
        else:
            terms = [self.evaluation.field(node.table, node.name) for node in self.nodes]
        return Evidence(self.evaluation, self.rule.table, [term for term in terms if term])

    def message(self, evidence: Evidence) -> pl.Expr:
        """Word a false outcome, a fired signal or an unknown, as each record needs."""
        rule = self.rule
        if isinstance(rule, Assertion | Signal) and rule.message is not None:
            decided = evidence.worded(rule.message)
        else:
            decided = evidence.stated(
                rule.name + (" is false" if isinstance(rule, Assertion) else "")
            )
        if not self.outcome.reasons:
            return decided
        return pl.when(self.outcome.unknown).then(evidence.doubt(self.outcome)).otherwise(decided)

    def columns(self, count: int) -> dict[str, pl.Expr]:
        """Return the columns of `SCHEMA` that the rule determines, for that many findings."""
        rule, evidence, amount = self.rule, self.evidence(), self.at_stake
        return {
            **self.evaluation.place(rule.table),
            "assertion": pl.lit(rule.name),
            "outcome": pl.lit("signal") if isinstance(rule, Signal) else status_word(self.status),
            "reason": reason_word(self.outcome),
            "message": self.message(evidence),
            "severity": pl.lit(rule.severity if isinstance(rule, Assertion) else None, pl.String),
            "amount": as_amount(amount),
            "currency": currency_of(amount),
            "score": evidence.suspicion().cast(AMOUNT),
            "group": pl.lit(None, pl.Int64),
            "rule_id": pl.lit(self.rule_id),
            "values": evidence.values(),
            "matches": evidence.matches(MOST_EXAMPLES if count <= _MANY_FINDINGS else 1),
            "judgments": evidence.judgments(),
        }


def at_stake(evaluation: Evaluation, table: str, own: Term | None = None) -> Value | None:
    """Return the size of the money behind each record, unless it is sensitive or undeclared."""
    term = own or evaluation.book.tables[table].at_stake
    if term is None or evaluation.is_sensitive(term):
        return None
    value = evaluation.value(table, term)
    return None if value.void else absolute(value)
