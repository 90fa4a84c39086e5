import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

from openassert.cli import console

BOOK = """\
params: {limit: 100}
tables:
  t: {key: id, columns: {id: text, amount: money, receipt: text}}
assertions:
  small: {for: t, assert: amount <= limit, message: "{id} is large"}
  backed: {for: t, when: amount > 50, assert: receipt is present}
"""
PAYMENTS = "Vendor,Payment date,Total\nAlder,2026-01-05,10.00\n"


def verdicts(folder="oa-run"):
    return pl.read_parquet(f"{folder}/verdicts.parquet")["verdict"].to_list()


@pytest.mark.parametrize(
    ("amount", "fail_on", "status"),
    [
        ("500", None, 0),
        ("500", "false", 1),
        ("500", "uncertain", 1),
        ("n/a", "false", 0),
        ("n/a", "uncertain", 1),
        ("5", "uncertain", 0),
    ],
)
def test_the_exit_status_follows_fail_on(amount, fail_on, status, oa, book, write):
    book(BOOK)
    options = ["--fail-on", fail_on] if fail_on else []
    assert oa("check", write("t.csv", f"id,amount\na,{amount}\n"), *options).status == status


def test_an_assertion_whose_table_is_missing_fails_a_strict_run(oa, book, write):
    book(
        BOOK.replace(
            "assertions:", "  u: {columns: {b: text}}\nassertions:\n  on_u: {for: u, assert: b = b}"
        )
    )
    strict = ("check", write("t.csv", "id,amount\na,5\n"), "--fail-on", "uncertain")
    ended = oa(*strict)
    assert (ended.status, "on_u: u=FILE" in ended.said) == (1, True)
    assert oa(*strict, "--skip-missing").status == 0


def test_the_summary_names_what_is_missing_once(oa, book, write):
    book(BOOK)
    write("t.csv", "id,amount,Reciept\n" + "".join(f"r{n},{n},x\n" for n in range(200)))
    ended = oa("check", "t.csv")
    assert "(the only book in this folder)" in ended.said
    assert ended.said.count('backed: --map t.receipt="Reciept"') == 1
    assert "t 51 99 50 14,850.00" in ended.said
    assert len(ended.out.splitlines()) <= 24
    skipped = oa("check", "t.csv", "--skip-missing").said
    assert "--skip-missing is on" in skipped
    assert "True stands for: small Findings" in skipped
    assert "Could not run" not in oa("check", "t.csv", "--map", "t.receipt=Reciept").said


def test_options_come_from_oa_yaml_unless_the_call_gives_them(oa, book, write):
    book(BOOK, "books/own.yaml")
    write(
        "oa.yaml",
        "book: books/own.yaml\nout: results\nfail-on: false\n"
        "set: {limit: 5}\nmap: {t.amount: Sum}\n",
    )
    write("t.csv", "id,Sum\na,10\n")
    assert (oa("check", "t.csv").status, verdicts("results")) == (1, ["false"])
    assert "limit 5" in oa("explain", "a").said
    assert (oa("check", "t.csv", "--set", "limit=10").status, verdicts("results")) == (0, ["true"])


def test_a_fault_in_oa_yaml_is_located(oa, write):
    write("oa.yaml", "out: a\nbok: b\n")
    ended = oa("check", write("t.csv", PAYMENTS))
    assert (ended.status, "oa.yaml:2:1" in ended.said, "`book`" in ended.said) == (2, True, True)


def test_a_bare_check_finds_the_shipped_book_that_fits(oa, write):
    assert (
        "(the shipped book that fits these columns)" in oa("check", write("x.csv", PAYMENTS)).said
    )
    assert verdicts() == ["true"]


def test_the_candidates_are_listed_where_none_or_several_fit(oa, book, write):
    ended = oa("check", write("x.csv", "Who,Total\na,1\n"))
    assert (ended.status, "payments.supplier" in ended.said, "Who, Total" in ended.said) == (
        2,
        True,
        True,
    )
    book(BOOK, "a.yaml"), book(BOOK, "b.yaml")
    assert (
        "Several books fit: a.yaml, b.yaml" in oa("check", write("t.csv", "id,amount\na,1\n")).said
    )


def test_a_book_that_lacks_its_name_is_not_passed_over(oa, write):
    write("mine.yaml", "version: 1\nextends: spend-review\nparams: {transaction_limit: 1}\n")
    ended = oa("check", write("x.csv", PAYMENTS))
    assert (ended.status, "`book` is missing" in ended.said) == (2, True)


def truncated_parquet():
    pl.DataFrame({"id": ["a"] * 99, "amount": range(99)}).write_parquet("whole.parquet")
    return Path("whole.parquet").read_bytes()[:-40]


def damaged_parquet():
    pl.DataFrame({"id": ["a"] * 999, "amount": range(999)}).write_parquet("whole.parquet")
    data = Path("whole.parquet").read_bytes()
    return data[:4] + b"\xff" * 200 + data[204:]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", None),
        ("t.csv", lambda: b""),
        ("t.csv", lambda: bytes(range(256)) * 9),
        ("t.csv", lambda: b'id,amount\na,1\nb,"1'),
        ("t.jsonl", lambda: b'{"id": "a", "amount": 1}\n{"id": "b", "amo'),
        ("t.parquet", truncated_parquet),
        ("t.parquet", damaged_parquet),
    ],
)
def test_a_bad_file_gets_one_message_and_leaves_the_earlier_run(name, content, oa, book, write):
    book(BOOK)
    oa("check", write("good.csv", "id,amount\na,1\n"))
    if content:
        Path(name).write_bytes(content())
    ended = oa("check", name)
    assert (ended.status, ended.out, len(ended.err.splitlines())) == (2, "", 1)
    assert name in ended.err
    assert verdicts() == ["true"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--set", "limit"], "--set takes param=value"),
        (["--set", "limt=1"], "Did you mean `limit`"),
        (["--set", "limit=1,000"], "`limit` cannot be `1,000`. It takes a number such as"),
        (["--book", "nothing"], "no book or file `nothing`"),
        (["--map", "t.amount=Nope"], "Nope"),
        (["--fail-on", "true"], "--fail-on"),
    ],
)
def test_a_wrong_call_is_named(options, words, oa, book, write):
    book(BOOK)
    ended = oa("check", write("t.csv", "id,amount\na,1\n"), *options)
    assert (ended.status, words in ended.said) == (2, True)


def test_data_cannot_send_escape_codes_to_the_terminal(oa, book, write):
    book(BOOK)
    oa("check", write("t.jsonl", '{"id": "a\\u001b[2Jb", "amount": 500}\n'))
    assert "a?[2Jb is large" in oa("explain", "--row", 1).out


def test_long_work_reports_its_progress(capsys, monkeypatch):
    monkeypatch.setitem(console._PATIENCE_SECONDS, "log", 0.01)
    monkeypatch.setitem(console._INTERVAL_SECONDS, "log", 0.01)
    shown = ""
    with console.progress() as report:
        report("Checking", 1, 4)
        for _ in range(3000):
            if "Checking (25%)" in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.01)
    assert "Checking (25%)" in shown


def test_the_program_ends_with_its_status_and_all_its_output(book, write):
    book(BOOK)
    command = [
        "-m",
        "openassert",
        "check",
        write("t.csv", "id,amount\na,500\n"),
        "--fail-on",
        "false",
    ]
    ended = subprocess.run([sys.executable, *command], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (1, "")
    assert ended.stdout.endswith("oa explain --row N\n")


def test_help_does_not_load_polars():
    script = "import sys, openassert.cli; print({'polars', 'pydantic', 'lark'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
