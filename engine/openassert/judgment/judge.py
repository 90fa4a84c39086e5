"""Answers a run's questions, and decides only inside qualified regions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from openassert.judgment import texts
from openassert.judgment.files import Shelf
from openassert.judgment.options import ModelOptions, ModelUnavailable, require_libraries
from openassert.judgment.scores import Score
from openassert.judgment.scoring import DTYPE, Scorer
from openassert.judgment.standing import Standing, backbone_for, standing_of
from openassert.language.digests import digest
from openassert.language.questions import Definition
from openassert.language.reasons import Reason

# A run's texts differ as a whole where they drift this far from those that were measured.
_DRIFT, _DRIFT_FROM_TEXTS = 0.25, 50


class Answer(NamedTuple):
    side: str | None = None  # None where it decides nothing
    reason: Reason | None = None
    score: float | None = None  # the head's probability that it fails
    bound: float | None = None
    support: float | None = None  # the head's log-odds that it holds

    @property
    def outcome(self) -> str:
        return self.side or (self.reason or Reason.UNQUALIFIED).word


Asked = Callable[[], Sequence[texts.Texts]]


class Answering(Protocol):
    def answer(self, definition: Definition, asked: Asked) -> list[Answer] | Reason:
        """Answer each text, or give the one reason why none can be, perhaps without a look."""


class Judge:
    def __init__(self, options: ModelOptions, report: Callable[[str, int, int], None]) -> None:
        self.options, self._report = options, report
        self.questions: dict[str, dict[str, Any]] = {}  # what run.json says of each
        self.wanted: dict[str, None] = {}
        self._lacking: dict[str, str] = {}  # why a question's model is unavailable

    @property
    def unavailable(self) -> str | None:
        return " ".join(dict.fromkeys(self._lacking.values())) or None

    def answer(self, definition: Definition, asked: Asked) -> list[Answer] | Reason:
        self.wanted[definition.label] = None
        if self.options.backend == "none" or definition.label in self._lacking:
            return Reason.NO_MODEL
        try:
            require_libraries()
            return self._answer(definition, asked)
        except ModelUnavailable as error:
            self._lacking[definition.label] = str(error)
            self.questions.pop(definition.label, None)
            return Reason.NO_MODEL

    def _answer(self, definition: Definition, asked: Asked) -> list[Answer] | Reason:
        options, question = self.options, definition.question
        standing = standing_of(Shelf(definition, options.qualifications), options.budget)
        head, pin = standing.head, None
        if head:
            pin, mismatch = backbone_for(head, options.model)
            standing = replace(standing, head=None, fault=mismatch) if mismatch else standing
        facts = self.questions[definition.label] = _facts(standing)
        if not (standing.head and pin):
            return Reason.UNQUALIFIED
        rows = asked()
        pairs = {r: texts.pair(question, r) for r in rows if not texts.is_screened(question, r)}
        decider = _Decider(standing)
        scorer = Scorer(standing.head, pin, options.device, self._report)
        scores = dict(zip(pairs, scorer.scores(list(pairs.values()), decider.cuts), strict=True))
        answers = [decider(scores.get(row)) for row in rows]
        outcomes = Counter(each.outcome for each in answers)
        facts |= {"texts": len(rows), "answers": dict(sorted(outcomes.items()))}
        facts |= {"margin": scorer.margin, "rescored": scorer.rescored}
        if decider.domain:
            read = list(filter(None, set(scores.values())))
            is_enough = len(read) >= _DRIFT_FROM_TEXTS
            facts["drift"] = round(decider.domain.drift(read), 3) if is_enough else None
            facts["differs"] = (facts["drift"] or 0) > _DRIFT
        return answers

    def described(self) -> dict[str, Any]:
        """Return the parts of run.json that are about the model."""
        used = {label: each for label, each in self.questions.items() if "texts" in each}
        weights = {label: [each["backbone_sha256"], each["head"]] for label, each in used.items()}
        model = {"sha256": digest(weights), "dtype": DTYPE, "device": self.options.device}
        return {
            "model": model if used else None,
            "qualifications": {k: each["qualification"] for k, each in used.items()} or None,
            "judgments": {
                "backend": self.options.backend,
                "certainty": self.options.certainty,
                "unavailable": self.unavailable,
                "unasked": [label for label in self.wanted if label not in self.questions],
                "questions": self.questions,
            },
        }


class _Decider:
    def __init__(self, standing: Standing) -> None:
        found = None if standing.fault else standing.qualification
        self.domain = found and found.domain
        self.regions = {each["side"]: each for each in standing.described() if each["qualified"]}
        self.cuts = {side: [each["threshold"]] for side, each in self.regions.items()}
        self.cuts |= {"strange": [0], "distance": [self.domain.farthest] if self.domain else []}

    def __call__(self, score: Score | None) -> Answer:
        if score is None:
            return Answer(reason=Reason.OUT_OF_DOMAIN)
        undecided = Answer(None, Reason.UNQUALIFIED, score.suspicion, None, score.holds)
        if score.strange > 0 or (self.domain and not self.domain.holds(score)):
            return undecided._replace(reason=Reason.OUT_OF_DOMAIN)
        for side, region in self.regions.items():
            if score.of(side) >= region["threshold"]:
                return undecided._replace(side=side, reason=None, bound=region["bound"])
        return undecided


def _facts(standing: Standing) -> dict[str, Any]:
    head, qualification = standing.head, standing.qualification
    return {
        "backbone": head and head.facts.backbone.name,
        "backbone_sha256": head and head.facts.backbone.sha256,
        "head": head and head.sha256,
        "qualification": qualification and digest(qualification.model_dump()),
        "sides": standing.described(),
    }
