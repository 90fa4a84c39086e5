"""A contract's service levels and their monthly measurements, all met until one is missed."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple

from openassert_generators.contract_compliance.agreement import Agreement, Period
from openassert_generators.world import Record


class _Metric(NamedTuple):
    name: str
    target: Decimal
    better: Decimal  # the smallest step that is measured, signed towards better service


_METRICS = (
    _Metric("Availability", Decimal("99.5"), Decimal("0.01")),
    _Metric("On-time delivery", Decimal(95), Decimal("0.1")),
    _Metric("Right first time", Decimal(90), Decimal("0.1")),
    _Metric("Response hours", Decimal(8), Decimal("-0.1")),
    _Metric("Open complaints", Decimal(45), Decimal(-1)),
)
_STEPS_TO_SECOND_TIER = 40


class ServiceLevels:
    """Two metrics: the first has two tiers of percentage credit, and the second a single credit."""

    def __init__(self, agreement: Agreement) -> None:
        self._agreement, self._chance = agreement, agreement.world.chance
        self._tiered, self._plain = self._chance.sample(_METRICS, 2)
        self._percent = Decimal(self._chance.choice(["2", "2.5", "3", "5"]))
        self._agree(self._tiered, 0, credit_percent=self._percent)
        self._agree(self._tiered, _STEPS_TO_SECOND_TIER, credit_percent=2 * self._percent)
        self._plain_level = (
            self._agree(self._plain, 0, credit_amount=Decimal(self._chance.integer(2, 8) * 25))
            if self._chance.happens(0.4)
            else self._agree(self._plain, 0, credit_percent=Decimal(self._chance.integer(1, 4)))
        )
        agreement.record["credit_cap_percent"] = self._chance.choice([None, Decimal(10)])
        self._measurements = {
            (metric, period): agreement.world.add(
                "measurements",
                contract_id=agreement.record["contract_id"],
                metric=metric.name,
                period_start=period.first,
                period_end=period.last,
                measured=metric.target + metric.better * self._chance.integer(1, 40),
            )
            for period in agreement.periods
            for metric in (self._tiered, self._plain)
        }

    def _agree(self, metric: _Metric, steps_worse: int, **credit: Decimal) -> Record:
        return self._agreement.world.add(
            "service_levels",
            contract_id=self._agreement.record["contract_id"],
            metric=metric.name,
            target=metric.target - metric.better * steps_worse,
            direction="at least" if metric.better > 0 else "at most",
            **credit,
        )

    def _measure(self, metric: _Metric, period: Period, steps_worse: int) -> None:
        self._measurements[metric, period]["measured"] = metric.target - metric.better * steps_worse

    def just_meet(self, period: Period) -> None:
        self._measure(self._chance.choice([self._tiered, self._plain]), period, 0)

    def miss(self, period: Period, fees: Decimal, *, badly: bool, both: bool) -> Decimal:
        """Miss the tiered level, and perhaps the other. Return the credit owed, unrounded."""
        steps = self._chance.choice([1, _STEPS_TO_SECOND_TIER, self._chance.integer(2, 39)])
        self._measure(self._tiered, period, steps + badly * _STEPS_TO_SECOND_TIER)
        percent, fixed = self._percent * (2 if badly else 1), Decimal(0)
        if both:
            self._measure(self._plain, period, self._chance.integer(1, 30))
            percent += self._plain_level["credit_percent"] or 0
            fixed += self._plain_level["credit_amount"] or 0
        most = self._agreement.record["credit_cap_percent"] or percent
        return fees * min(percent, most) / 100 + fixed
