"""Upper bounds on an error rate."""

from __future__ import annotations


def upper_bound(errors: int, n: int, confidence: float) -> float:
    """Return the one-sided Clopper-Pearson bound for that many errors in `n` decisions."""
    from scipy.special import betaincinv  # `scipy.stats` would take most of a second to import.

    return 1.0 if errors >= n else float(betaincinv(errors + 1, n - errors, confidence))
