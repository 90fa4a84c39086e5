"""`statement_supported` on statements that people labelled."""

from __future__ import annotations

from collections import Counter

from openassert_evaluations.corpora.tables import NOTHING, share
from openassert_evaluations.suites.common import Json, Rows, Setting

_SETS = {"BEGIN": "begin_wow", "SummEdits": "summedits_ectsum"}


def predict(setting: Setting) -> Json:
    found: Json = {}
    for name, stem in _SETS.items():
        for split in ("dev", "test"):
            rows = setting.lines(f"statements/{stem}_{split}.jsonl.gz")
            pairs = [(row["source"], row["statement"]) for row in rows]
            answers, model = setting.ask("statement_supported", pairs)
            found.setdefault(name, {})[split] = {
                "sources": len({row["source"] for row in rows}),
                "supported": [int(row["label"] == "supported") for row in rows],
                "support": [answer.support for answer in answers],
                "outcome": [answer.outcome[0] for answer in answers],
            }
    return {"model": model, "sets": found}


def balanced_accuracy(split: Json, threshold: float) -> float:
    """A text without a score counts as not supported."""
    said = (score is not None and score >= threshold for score in split["support"])
    counts = Counter(zip(split["supported"], map(int, said), strict=True))
    return sum(counts[x, x] / (counts[x, 0] + counts[x, 1]) for x in (0, 1)) / 2


def tables(results: Json) -> dict[str, Rows]:
    ranking: Rows = [
        ("Test set", "Rows", "Sources", "At even odds", "At the threshold that suits dev")
    ]
    deciding: Rows = [("Test set", "True", "wrong", "False", "wrong", "Out of domain")]
    for name, splits in results["sets"].items():
        dev, test = splits["dev"], splits["test"]
        cuts = sorted({score for score in dev["support"] if score is not None})
        best = max(cuts, key=lambda cut: balanced_accuracy(dev, cut))
        sizes = (f"{len(test['supported']):,}", f"{test['sources']:,}")
        ranking.append((name, *sizes, *(f"{balanced_accuracy(test, c):.3f}" for c in (0, best))))
        counts, cells = Counter(zip(test["outcome"], test["supported"], strict=True)), list[str]()
        for side, wrong in (("h", 0), ("f", 1)):
            decided, errors = counts[side, 0] + counts[side, 1], counts[side, wrong]
            rate = f"{errors:,} ({share(errors, decided)})"
            cells += [f"{decided:,}", rate if decided else NOTHING]
        deciding.append((name, *cells, f"{counts['o', 0] + counts['o', 1]:,}"))
    return {
        "statement_supported on real statements: balanced accuracy": ranking,
        "statement_supported on real statements: decided answers": deciding,
    }
