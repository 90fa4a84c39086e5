"""`oa test --coverage` and `--mutate`."""

from openassert import compile_book
from openassert.language.mutants import mutants
from openassert.language.revising import Reviser
from openassert.run.book_strength import mutate
from openassert.run.book_testing import Trial, trials_of

BOOK = """
params: {limit: 100}
tables:
  t:
    columns: {who: text, amount: money, void: boolean}
    let:
      size: abs(amount)
      total: sum(o.size for o in t where same(who) and not o.void)
groups:
  people: {of: t, by: who}
assertions:
  small: {for: t, when: not void, assert: size <= limit}
  modest: {for: t, assert: total < 2 * limit}
  few: {for: people, assert: count(m in members where m.size > 1) <= 2}
tests:
  loose:
    rows: {t: [{who: a, amount: 5, void: no}, {who: a, amount: 500, void: no}]}
    expect: {small: [true, false], t.total: [505, 505], few: [true]}
"""
TIGHT = """\
  tight:
    params: {limit: 7}
    rows: {t: [{amount: 7, void: no}, {amount: -8, void: no}, {amount: 9, void: yes}, {void: no}]}
    expect: {small: [true, false, not_applicable, uncertain]}
"""


def test_coverage_lists_the_outcomes_that_no_test_reaches(oa, book):
    said = oa("test", book(BOOK), "--coverage").said
    assert "0 of 3 assertions" in said
    assert "small never uncertain modest never true, false, uncertain" in said
    assert "small never" not in oa("test", book(BOOK + TIGHT), "--coverage").said


def test_a_change_is_listed_until_a_test_notices_it(oa, book):
    only = ("--mutate", "--only", "small", "--only", "size")
    assert oa("test", book(BOOK), *only).out.splitlines()[1:] == [
        "case@1: tests notice 0 of 3 changes; not these:",
        "  book.yaml:9:13: size: `abs` dropped from `abs(amount)`",
        "  book.yaml:14:25: small: `when` dropped",
        "  book.yaml:14:48: small: `<` for `<=` in `size <= limit`",
    ]
    assert oa("test", book(BOOK + TIGHT), *only).out.endswith("notice 3 of 3 changes\n")


def test_running_only_what_changed_agrees_with_compiling_afresh(book):
    compiled = compile_book(book(BOOK + TIGHT))
    unnoticed = [
        mutant
        for mutant in mutants(compiled)
        if not any(
            Trial(Reviser(trial.book)._compiled(mutant), trial.test).run().failures
            for trial in trials_of(compiled)
        )
    ]
    found = mutate(compiled)
    assert list(found.unnoticed) == unnoticed
    assert 0 < len(unnoticed) < found.tried


def test_an_unknown_name_is_refused(oa, book):
    ended = oa("test", book(BOOK), "--mutate", "--only", "smal")
    assert (ended.status, "no rule or let called smal" in ended.err) == (2, True)
