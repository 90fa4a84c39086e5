from pathlib import Path

import pytest
from ruamel.yaml import YAML

from openassert import BookError, UsageError, compile_book
from openassert.language.wording import WORDING

FAULTS = YAML(typ="base").load(Path(__file__).with_name("errors.yaml"))
TABLES = """\
params: {codes: [a, 7]}
tables:
  vendors: {key: id, columns: {id: text, status: text}}
  t:
    columns: {name: text, amount: money, day: date, at: timestamp, ok: boolean}
    links: {vendor: {to: vendors, by: name}}
"""


def faults_of(path):
    with pytest.raises(BookError) as raised:
        compile_book(path)
    return raised.value.diagnostics


@pytest.mark.parametrize(("code", "parts", "underlined"), FAULTS)
def test_one_fault_gets_one_error_in_its_place(code, parts, underlined, book):
    body = TABLES
    if "table" in parts:
        body += f"  u: {parts['table']}\n"
    if "more" not in parts or "assert" in parts:
        body += (
            f"assertions:\n  rule:\n    for: t\n    assert: >\n      {parts.get('assert', 'ok')}\n"
        )
    found = faults_of(book(body + parts.get("more", "")))
    assert [(fault.code, fault.span.text) for fault in found] == [(code, underlined)]
    assert code in WORDING


def test_all_errors_come_at_once_in_file_order(book):
    found = faults_of(
        book("""\
        tables:
          t:
            colums: {a: money, b: txt}
            let: {c: a +}
        assertions:
          one: {for: t, assert: a > nope, severity: dire}
          two: {for: t, assert: b = c and a = "x"}
          three: {assert: a > 0}
        """)
    )
    assert [(fault.span.line, fault.span.column, fault.code) for fault in found] == [
        (5, 5, "unknown-key"),
        (5, 27, "unknown-type"),
        (6, 16, "unfinished-expression"),
        (8, 29, "unknown-name"),
        (8, 45, "bad-value"),
        (9, 35, "mixed-types"),
        (10, 3, "missing-key"),
    ]


def test_an_error_shows_its_line_an_underline_and_a_hint(book):
    (fault,) = faults_of(book(TABLES + "assertions: {a: {for: t, assert: amout > 0}}"))
    assert str(fault).splitlines() == [
        "book.yaml:9:34: error[unknown-name]: `amout` is not a column, link, let or param of t",
        "  9 | assertions: {a: {for: t, assert: amout > 0}}",
        "    |                                  ^^^^^",
        "    = hint: Did you mean `amount`?",
    ]


def test_a_cycle_through_a_verdict_shows_its_path(book):
    (fault,) = faults_of(
        book("""\
        tables:
          t: {key: id, columns: {id: text}, links: {up: {to: t, by: id}}, let: {fine: verdict(up)}}
        assertions:
          sound: {for: t, assert: fine}
        """)
    )
    path = fault.message.partition(": ")[2].split(" -> ")
    assert path[0] == path[-1]
    assert set(path) == {"t.fine", "verdict(t)", "t.sound"}


def test_windows_line_ends_and_a_byte_order_mark_keep_positions(write):
    text = "book: b\nversion: 1\n" + TABLES + "assertions: {a: {for: t, assert: oops}}\n"
    Path("b.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert str(faults_of("b.yaml")[0].span) == "b.yaml:9:34"


@pytest.mark.parametrize("content", [b"", b"- a\n", b"just words", b"\x00\x01\x02"])
def test_a_file_that_is_no_book_is_refused(content, write):
    Path("b.yaml").write_bytes(content)
    assert [fault.code for fault in faults_of("b.yaml")] in (["not-a-mapping"], ["yaml"])


def test_a_book_in_another_encoding_names_the_line(write):
    with pytest.raises(UsageError, match=r"b\.yaml:2: this is not UTF-8"):
        compile_book(write("b.yaml", "book: b\ntitle: Müller\n", "cp1252"))
