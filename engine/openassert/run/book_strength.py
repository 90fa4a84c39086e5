"""How well a book's tests pin its rules: the outcomes they reach, and the changes they miss."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from openassert.errors import UsageError
from openassert.language.book import Book, NodeId
from openassert.language.diagnostics import BookError, listing
from openassert.language.graph import downstream, judged_nodes, upstream
from openassert.language.mutants import Mutant, mutants
from openassert.language.revising import Reviser
from openassert.run.book_testing import TestResult, Trial, trials_of
from openassert.run.progress import Progress, silent

_OUTCOMES = ("true", "false", "uncertain")


@dataclass(frozen=True)
class Coverage:
    assertion: str
    missing: tuple[str, ...]  # the outcomes that no test expects and gets
    is_judged: bool  # tests run without a model, so some may be out of their reach


@dataclass(frozen=True)
class Mutation:
    tried: int
    unnoticed: tuple[Mutant, ...]


def coverage(book: Book, results: Sequence[TestResult]) -> list[Coverage]:
    """Cover the assertions that the book's own file states, since tests are not inherited."""
    judged, found = judged_nodes(book.graph), []
    for rule in book.assertions:
        if book.states("assertions", rule.name, "assert"):
            reached = {
                outcome.partition(" ")[0]
                for result in results
                for outcome in result.outcomes.get(rule.node, ())
            }
            missing = tuple(outcome for outcome in _OUTCOMES if outcome not in reached)
            found.append(Coverage(rule.name, missing, rule.node in judged))
    return found


def mutate(book: Book, only: Collection[str] = (), progress: Progress = silent) -> Mutation:
    """Run the tests, which must pass, on each changed copy of the book until one fails."""
    names = {node.name for node in book.graph} | {rule.name for rule in book.rules}
    if unknown := set(only) - names:
        raise UsageError(f"{book.label} has no rule or let called {listing(sorted(unknown))}.")
    rules = (node for rule in book.rules for node in rule.nodes)
    deciding = upstream(book.graph, rules)  # The other lets only word messages.
    chosen = [m for m in mutants(book) if m.nodes[0] in deciding and (not only or m.name in only)]
    trials, tried, unnoticed = trials_of(book), 0, []
    revisers = {id(trial.book): Reviser(trial.book) for trial in trials}
    for done, mutant in enumerate(chosen):
        progress(f"Changing {book.label}", done, len(chosen))
        try:
            is_noticed = _noticed(mutant, downstream(book.graph, mutant.nodes), trials, revisers)
        except BookError:
            continue  # No author could make this change and miss it.
        tried += 1
        unnoticed += [] if is_noticed else [mutant]
    return Mutation(tried, tuple(unnoticed))


def _noticed(
    mutant: Mutant, affected: set[NodeId], trials: list[Trial], revisers: Mapping[int, Reviser]
) -> bool:
    changed: dict[int, Book] = {}  # Tests without params of their own share one book.
    for at, trial in enumerate(trials):
        if affected.isdisjoint(node for _, node in trial.subjects):
            continue
        if id(trial.book) not in changed:
            changed[id(trial.book)] = revisers[id(trial.book)].applied(mutant)
        if trial.fails_on(changed[id(trial.book)], mutant.nodes):
            # The next change is to the same expression, so this test will likely notice it too.
            trials.insert(0, trials.pop(at))
            return True
    return False
