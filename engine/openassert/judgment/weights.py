"""Finds a backbone's files, on the hub or in a folder, and pins them by hash."""

from __future__ import annotations

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PureWindowsPath

from openassert.errors import UsageError
from openassert.judgment.options import ModelUnavailable
from openassert.language.digests import digest
from openassert.resources import shipped

# No other file is fetched or opened, so nothing is unpickled and no code is run.
FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class Pin:
    name: str  # on the hub, or a folder
    revision: str | None = None
    sha256: str | None = None


def known_backbones() -> dict[str, Pin]:
    """Return the backbones with short names. The first is the default."""
    listed = json.loads((shipped("questions") / "backbones.json").read_text(encoding="utf-8"))
    return {name: Pin(**pin) for name, pin in listed.items()}


def pin_named(model: str | None) -> Pin:
    known = known_backbones()
    if model is None:
        return next(iter(known.values()))
    if model not in known and Path(model).is_dir():
        return Pin(str(Path(model).resolve()))
    return next((pin for name, pin in known.items() if model in (name, pin.name)), Pin(model))


def pins_named(model: str) -> list[Pin]:
    """Return the backbone that is named, or each one in a folder of them."""
    pin = pin_named(model)
    folder, weights = Path(pin.name), FILES[-1]
    if not folder.is_absolute() or (folder / weights).is_file():
        return [pin]
    return [Pin(str(path.parent)) for path in sorted(folder.glob(f"*/{weights}"))] or [pin]


def locate(pin: Pin) -> tuple[Path, Pin]:
    """Return the folder with a backbone's files, and its pin with the hash that they have."""
    is_path = pin.name.startswith("/") or PureWindowsPath(pin.name).is_absolute()  # on any system
    if is_path and not Path(pin.name).is_dir() and pin.sha256:
        raise ModelUnavailable(f"The backbone is no longer in {pin.name}. Name it with --model.")
    folder = Path(pin.name) if Path(pin.name).is_dir() else _from_hub(pin)
    if lacking := [name for name in FILES if not (folder / name).is_file()]:
        raise UsageError(f"The backbone {pin.name} has no {' or '.join(lacking)}.")
    found = _hash_of(folder)
    if pin.sha256 not in (None, found):
        raise ModelUnavailable(f"The files of {pin.name} in {folder} are not the pinned ones.")
    same = (known for known in known_backbones().values() if known.sha256 == found)
    return folder, next(same, Pin(pin.name, pin.revision, found))


def _hash_of(folder: Path) -> str:
    return _hash(tuple((p, p.stat().st_mtime_ns) for p in (folder / name for name in FILES)))


@cache
def _hash(stamps: tuple[tuple[Path, int], ...]) -> str:
    hashes = []
    for path, _ in stamps:
        with path.open("rb") as file:
            hashes.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digest(hashes)


def _from_hub(pin: Pin) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HFValidationError

    fault: Exception | None = None
    other: Path | None = None
    # A mirror may hold only the main branch. The hash decides whether that will do.
    for is_local in (True, False):
        for revision in dict.fromkeys((pin.revision, None)):
            try:
                paths = [
                    hf_hub_download(pin.name, name, revision=revision, local_files_only=is_local)
                    for name in FILES
                ]
                if pin.sha256 in (None, _hash_of(other := Path(paths[0]).parent)):
                    return other
            except HFValidationError:
                raise UsageError(f"{pin.name} is neither a folder nor a name on the hub.") from None
            except Exception as error:  # The hub's client passes on those of its HTTP library.
                fault = error
    if other:
        return other
    raise ModelUnavailable(
        f"{pin.name} could not be downloaded ({type(fault).__name__}). Run this once with a "
        f"network, or copy its {', '.join(FILES)} to a folder and name that with --model."
    )
