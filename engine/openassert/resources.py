"""Finds the data that ships with the engine: grammars, policies and questions."""

from pathlib import Path
from typing import Literal

VERSION = "0.1.0"


def shipped(folder: Literal["grammars", "policies", "questions"]) -> Path:
    """Return a data folder: inside the installed package, or else in the checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "shipped" / folder
    return installed if installed.is_dir() else package.parents[1] / folder
