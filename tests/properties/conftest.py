import pytest

from openassert.plan.rows import locating
from openassert.run import executor, sparing


@pytest.fixture(autouse=True)
def large_table_plans(request, monkeypatch):
    """Give every other seed the plans that only large tables would get."""
    seed = getattr(request.node, "callspec", None) and request.node.callspec.params.get("seed")
    if isinstance(seed, int) and seed % 2:
        monkeypatch.setattr(locating, "NARROW_FROM_ROWS", 0)
        monkeypatch.setattr(sparing, "FROM_STEPS", 0)
        monkeypatch.setattr(sparing, "FROM_ROWS", 0)
        monkeypatch.setattr(executor, "SIFT_EVERY_BYTES", 0)
