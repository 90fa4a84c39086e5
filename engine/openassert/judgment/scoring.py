"""Scores texts with a head, once each, so that every device decides as the CPU does."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from openassert.judgment import cache
from openassert.judgment.head_files import HeadFile
from openassert.judgment.scores import Score
from openassert.judgment.texts import Pair
from openassert.judgment.weights import Pin, locate
from openassert.language.digests import digest

CPU, DTYPE = "cpu", "float32"
_PLACES = 4
# The margin is this many times the widest gap between two devices on a sample of the texts.
_SAMPLE, _SAFETY, _LEAST_MARGIN = 32, 10, 0.002
_KEPT_EVERY = {CPU: 64}

Cuts = Mapping[str, Sequence[float]]  # the thresholds on each part of a score


@dataclass
class Scorer:
    head: HeadFile
    backbone: Pin
    device: str
    report: Callable[[str, int, int], None]
    margin: float | None = None  # as last measured, on another device than the CPU
    rescored: int = 0

    def scores(self, pairs: Sequence[Pair], cuts: Cuts) -> list[Score | None]:
        """Return a score for each pair, or None for one that is too long to be read whole."""
        distinct = list(dict.fromkeys(pairs))
        found = self._on(self.device, distinct)
        if self.device != CPU and found:
            sample = self._on(CPU, list(found)[:: max(1, len(found) // _SAMPLE)][:_SAMPLE])
            gaps = (abs(a - b) for p in sample for a, b in zip(sample[p], found[p], strict=True))
            margin = self.margin = round(max(_LEAST_MARGIN, _SAFETY * max(gaps)), _PLACES)
            near = [
                pair
                for pair, score in found.items()
                if any(abs(score.of(part) - cut) <= margin for part in cuts for cut in cuts[part])
            ]
            found |= self._on(CPU, near)
            self.rescored += len(near)
        return [found.get(pair) for pair in pairs]

    def _on(self, device: str, pairs: Sequence[Pair]) -> dict[Pair, Score]:
        path = (self.head.sha256, self.head.facts.backbone.sha256, device, DTYPE)
        keys = {pair: digest(path, pair)[:32] for pair in pairs}
        kept = cache.recall(keys.values())
        if new := [pair for pair in pairs if keys[pair] not in kept]:
            for scores in self._computed(device, new):
                batch = {keys[pair]: score for pair, score in scores.items()}
                cache.remember(batch)
                kept |= batch
        return {pair: kept[key] for pair, key in keys.items() if key in kept}

    def _computed(self, device: str, pairs: Sequence[Pair]) -> Iterator[dict[Pair, Score]]:
        self.report("Loading the model", 0, 1)
        folder, pin = locate(self.backbone)
        from openassert.judgment.backbone import load, log_odds
        from openassert.judgment.heads import load_head

        backbone, head = load(folder, pin, device), load_head(self.head)
        tokens = dict(zip(pairs, backbone.tokens(pairs), strict=True))
        readable = [pair for pair in pairs if len(tokens[pair][0]) <= backbone.longest]
        readable.sort(key=lambda pair: len(tokens[pair][0]))
        size = _KEPT_EVERY.get(device, 2048)
        for start in range(0, len(readable), size):
            self.report(
                f"Asking {head.facts.question} of {len(readable):,} texts", start, len(readable)
            )
            some = readable[start : start + size]
            reading = head.read(backbone, [tokens[pair] for pair in some])
            odds, distances = log_odds(head.logits(reading)).tolist(), head.distances(reading)
            yield {
                pair: Score(
                    *(round(each, _PLACES) for each in (holds, fails, strange, distance)),  # type: ignore[call-arg]
                    len(tokens[pair][0]),
                )
                for pair, (holds, fails, _, strange), distance in zip(
                    some, odds, distances.tolist(), strict=True
                )
            }
