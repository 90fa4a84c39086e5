import shutil
import subprocess
import sys

import polars as pl
import pytest

import openassert
import toy_model

TABLES = """
tables:
  t:
    key: id
    columns: {id: text, thing: text, other: text, n: integer}
"""


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return toy_model.write_backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def taught(backbone, tmp_path_factory):
    """A folder in which a user has added a question, with a YAML file and two CSV files."""
    folder = tmp_path_factory.mktemp("taught")
    (folder / "edible.yaml").write_text(toy_model.QUESTION)
    toy_model.write_rows(folder / "train.csv", toy_model.rows(0, 144)[::2])
    toy_model.write_rows(folder / "measure.csv", toy_model.rows(0, 144)[1::2])
    for command in (
        ("train", "edible.yaml", "train.csv", "--model", backbone),
        ("qualify", "edible", "measure.csv", "--certainty", "0.95"),
    ):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("OA_CACHE", str(folder / "cache"))
            subprocess.run([sys.executable, "-m", "openassert", *command], cwd=folder, check=True)
    return folder


@pytest.fixture
def home(taught, write, monkeypatch):
    """Work in a copy of that folder, with the model on."""
    shutil.copytree(taught, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("cache"))
    write("oa.yaml", "certainty: 0.95\n")
    monkeypatch.setenv("OA_BACKEND", "local")


@pytest.fixture
def ask(home, book):
    """Check things against one rule, or against a whole book's body."""

    def check(things, rule="ask edible@1(thing: thing)", body=None, **options):
        path = book(body or f"{TABLES}assertions:\n  rule: {{for: t, assert: '{rule}'}}\n")
        data = things if isinstance(things, dict) else pl.DataFrame({"thing": things})
        return openassert.check(data, path, **{"certainty": 0.95, **options})

    return check
