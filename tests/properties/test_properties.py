"""What must hold for any book and data. `OA_SEEDS=5000` widens the search."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import openassert
from properties.cases import random_case, seeds
from properties.comparing import differences, engine
from properties.data import height, select, withhold
from properties.shrinking import shrink
from reference.values import REASONS


def _disagrees(case):
    try:
        return bool(differences(case))
    except (openassert.BookError, openassert.InputError):
        return False


def _run(case):
    try:
        return engine(case)
    except Exception as error:
        error.add_note(str(case))
        raise


@pytest.mark.parametrize("seed", seeds(100))
def test_the_engine_agrees_with_the_reference(seed):
    case = random_case(seed)
    print(case)
    if differences(case):
        case = shrink(case, _disagrees)
        pytest.fail("\n".join([*differences(case), f"cut down from {case}"]), pytrace=False)


def _by_record(result, orders):
    """Return each result by the record's place before shuffling. A group has no fixed place."""

    def place(table, row):
        return orders[table][row - 1] if table in orders else None

    return Counter(
        [
            (t, place(t, row), verdict)
            for t, rows in result.verdicts.items()
            for row, verdict in rows
        ]
        + [(t, place(t, row), rule, found) for (t, row, rule), found in result.findings.items()]
        + [
            (t, place(t, row), name, value)
            for (t, name), values in result.outputs.items()
            for row, value in enumerate(values, 1)
        ]
    )


@pytest.mark.parametrize("seed", seeds(15))
def test_shuffling_rows_changes_nothing(seed):
    case, rng = random_case(seed), random.Random(seed)
    straight = {name: range(height(columns)) for name, columns in case.tables.items()}
    orders = {name: rng.sample(order, len(order)) for name, order in straight.items()}
    shuffled = replace(case, tables={t: select(case.tables[t], orders[t]) for t in orders})
    before, after = _by_record(_run(case), straight), _by_record(_run(shuffled), orders)
    assert before == after, f"{case}\nshuffled to {orders}"


def _outcomes(case, result):
    """Return the verdicts and outcomes of the records that do not depend on grouping."""
    found = {}
    for table in result.verdicts.keys() - {"g"}:
        rules = [name for name, rule in case.book["assertions"].items() if rule["for"] == table]
        for row, verdict in result.verdicts[table]:
            found[table, row, "verdict"] = verdict
            for rule in rules:
                found[table, row, rule] = result.findings.get((table, row, rule), ["true"])[0]
    return found


@pytest.mark.parametrize("seed", seeds(15))
def test_withholding_input_never_flips_a_verdict(seed):
    case = random_case(seed, without={"first_supplied", "optional", "withheld"})
    less = replace(case, tables=withhold(random.Random(seed), case.tables))
    before, after = _outcomes(case, _run(case)), _outcomes(less, _run(less))
    flips = {
        name: (before[name], outcome)
        for name, outcome in after.items()
        if outcome != "uncertain" and before[name] not in ("uncertain", outcome)
    }
    assert not flips, f"{case}\nsupplied: { {t: list(c) for t, c in less.tables.items()} }"


def test_random_cases_reach_every_outcome_and_reason():
    verdicts, reasons = Counter(), Counter()
    for seed in range(120):
        result = random_case(seed).reference()
        verdicts.update(verdict for rows in result.verdicts.values() for _, verdict in rows)
        reasons.update(reason or outcome for outcome, reason in result.findings.values())
    # A verdict is true only if all of a record's assertions are, so it is the rarest.
    assert min(verdicts[v] for v in ("true", "false", "uncertain")) > verdicts.total() / 8, verdicts
    assert min(reasons[reason] for reason in (*REASONS, "signal")) >= 5, reasons
