import pytest

BOOK = """\
tables:
  staff: {key: id, columns: {id: text, grade: integer}}
  claims:
    key: id
    columns: {id: text, who: text, amount: money}
    links: {person: {to: staff, by: who}}
    let: {allowed: person.grade * 10}
assertions:
  in_grade: {for: claims, assert: amount <= allowed}
  once: {for: claims, assert: "not any(o in other claims where same(who, amount))"}
  large: {for: claims, when: amount > 999, assert: who = "ann"}
"""


@pytest.fixture(autouse=True)
def checked(oa, book, write):
    write("data/staff.csv", "id,grade\nann,3\n")
    write("data/claims.csv", "id,who,amount\na,ann,25\nb,ann,25\nc,bob,1\nc,cy,2\n")
    assert oa("check", "data", "--book", book(BOOK)).status == 0


def test_each_assertion_shows_its_values_and_matches(oa):
    said = oa("explain", "a").said
    assert said.startswith("claims a (claims.csv, row 2): false")
    assert "claims.csv row 3: b | ann | 25.00" in said
    assert (
        "in_grade: true Rule: amount <= allowed amount 25.00 who ann person.grade 3 allowed 30"
        in said
    )
    assert "1 record matched person: staff.csv row 2: ann | 3" in said
    assert "large: not applicable" in said


def test_a_repeated_key_shows_each_record_and_a_row_picks_one(oa):
    assert oa("explain", "c").said.count("in_grade: uncertain (no_match)") == 2
    assert oa("explain", "--row", 5).said.count("in_grade: uncertain (no_match)") == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["zz"], "No record has key zz"),
        ([], "--row"),
        (["a", "--table", "staff"], "The tables are: claims"),
        (["a", "--run", "nowhere"], "nowhere holds no run"),
    ],
)
def test_a_wrong_call_is_named(arguments, words, oa):
    ended = oa("explain", *arguments)
    assert (ended.status, words in ended.said) == (2, True)


def test_a_changed_input_or_book_is_not_explained_as_the_runs(oa, write, book):
    write("data/staff.csv", "id,grade\nann,1\n")
    assert "staff.csv has changed" in oa("explain", "a").said
    book(BOOK.replace("999", "5"))
    assert "book.yaml has changed" in oa("explain", "a").said
