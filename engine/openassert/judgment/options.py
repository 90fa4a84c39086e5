"""What a caller may choose about the model."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from importlib.util import find_spec

from openassert.errors import OpenassertError, UsageError

DEFAULT_CERTAINTY = 0.995
INSTALL = 'install the `model` extra, as with `python -m pip install ".[model]"` in a clone'


class ModelUnavailable(OpenassertError):
    """The libraries or the weights are not to be had. A run then finishes on rules alone."""


def default_backend() -> str:
    return os.environ.get("OA_BACKEND") or "local"


@dataclass(frozen=True)
class ModelOptions:
    backend: str = field(default_factory=default_backend)
    model: str | None = None  # a backbone's short name, hub name or folder
    device: str = "cpu"
    qualifications: str | None = None  # a folder that goes before each question's own
    certainty: float = DEFAULT_CERTAINTY

    def __post_init__(self) -> None:
        if self.backend not in ("none", "local"):
            raise UsageError(f"The backend is none or local, not {self.backend!r}.")
        if not (isinstance(self.certainty, float) and 0.5 <= self.certainty < 1):
            raise UsageError(f"The certainty is from 0.5 to below 1, not {self.certainty!r}.")
        if self.qualifications and not os.path.isdir(self.qualifications):  # noqa: PTH112
            raise UsageError(f"{self.qualifications} is not a folder of qualifications.")

    @classmethod
    def given(cls, **chosen: object) -> ModelOptions:
        """Take the default for each option that is None."""
        paths = {k: os.fspath(v) for k, v in chosen.items() if isinstance(v, os.PathLike)}
        return cls(**{k: v for k, v in (chosen | paths).items() if v is not None})  # type: ignore[arg-type]

    @property
    def budget(self) -> float:
        return round(1 - self.certainty, 12)


def require_libraries() -> None:
    try:
        found = all(map(find_spec, ("torch", "transformers", "safetensors", "platformdirs")))
    except ValueError:  # One was blocked in `sys.modules`.
        found = False
    if not found:
        raise ModelUnavailable(f"To answer questions, {INSTALL}.")
