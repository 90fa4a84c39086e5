BOOK = """\
params: {limit: 10}
tables: {t: {columns: {a: integer, b: text}}}
assertions:
  small: {for: t, assert: a <= limit}
  unlike: {for: t, optional: true, assert: "not any(o in other t where edit_distance(o.b, b) < 2)"}
decisions:
  size: {for: t, rows: [{when: a > limit, then: {over: = a / 8}}, {then: {over: }}]}
tests:
  edges:
    params: {limit: 5}
    rows: {t: [{a: 5}, {a: 6}, {a: x}]}
    expect:
      small: [true, false, uncertain (unreadable)]
      unlike: [not_run, not_run, not_run]
      over: [blank, 0.750, uncertain]
    verdicts: {t: [true, false, uncertain]}
"""


def test_compile_summarises_the_folders_books(oa, book, write):
    book(BOOK)
    write("compose.yaml", "services: {}\n")
    said = oa("compile").said
    assert said.startswith(
        "case@1 compiles 1 table, 1 param, 2 assertions, 1 decision table, 1 test"
    )
    assert "Forms pairs of rows: unlike" in said


def test_compile_takes_the_shipped_books_where_the_folder_has_none(oa):
    assert "spend-review@1" in oa("compile").said


def test_one_wrong_book_hides_no_other(oa, book):
    book(BOOK.replace("a <= limit", "a <= limt"), "a.yaml"), book(BOOK, "b.yaml")
    ended = oa("compile")
    assert (ended.status, "a.yaml:6:32" in ended.err, "compiles" in ended.out) == (2, True, True)


def test_a_books_tests_pass(oa, book):
    ended = oa("test", book(BOOK))
    assert (ended.status, ended.said) == (0, "case@1: 1 of 1 tests pass")


def test_each_failure_is_named(oa, book):
    wrong = (
        BOOK.replace("(unreadable)", "(blank)").replace("0.750", "0.7").replace("[not_run, ", "[")
    )
    ended = oa("test", book(wrong))
    assert ended.status == 1
    assert ended.out.splitlines() == [
        "FAILED edges",
        "  book.yaml:15:7: small, record 3: expected uncertain (blank), got uncertain (unreadable)",
        "  book.yaml:16:7: unlike: 2 outcomes for 3 records",
        "  book.yaml:17:7: over, record 2: expected 0.7, got 0.75",
        "case@1: 0 of 1 tests pass",
    ]


def test_books_are_listed_and_shown(oa, book):
    book(BOOK)
    assert "spend-review@1 Card and supplier payments book.yaml in this folder" in oa("books").said
    shown = oa("books", "spend-review").said
    assert "supplier (text, required)" in shown
    assert "transaction_limit (unset)" in shown
