import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

from openassert.cli import main


@pytest.fixture(autouse=True)
def no_model_unless_asked(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("OA_BACKEND", "none")
    monkeypatch.setenv("OA_CACHE", str(tmp_path_factory.mktemp("cache")))


@dataclass
class Ended:
    status: int
    out: str
    err: str

    @property
    def said(self):
        """Everything printed, on one line, so that wrapping does not matter."""
        return " ".join((self.out + self.err).split())


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Work in an empty folder, and write files there."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, text, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(text).encode(encoding))
        return name

    return write_file


@pytest.fixture
def book(write):
    return lambda body, name="book.yaml": write(name, "book: case\nversion: 1\n" + dedent(body))


@pytest.fixture
def oa(write, monkeypatch):
    """Run the command in this process, where a fault of the engine's own fails the test."""
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("OA_DEBUG", "1")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["oa", *map(str, arguments)])
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
            main()
        return Ended(ending.value.code or 0, out.getvalue(), err.getvalue())

    return run
