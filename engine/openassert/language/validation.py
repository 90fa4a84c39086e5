"""Checks a YAML tree against its model, and mends it so that later passes can find more faults."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from openassert.language.diagnostics import BookError, Diagnostic, diagnose, listing, nearest
from openassert.language.source import Entries, Items, Span, Text, Tree

_Model = TypeVar("_Model", bound=BaseModel)
_Path = tuple[int | str, ...]
_EXPECTED = {
    "dict_type": "keys with values",
    "model_type": "keys with values",
    "list_type": "a list",
    "too_short": "at least one entry",
}
_STAND_INS = {"book": "book", "version": "1"}


@dataclass
class Faults:
    """What is wrong so far, and the names that were lost with it and must not be faulted again."""

    found: list[Diagnostic] = field(default_factory=list)
    lost: set[str] = field(default_factory=set)

    def add(self, code: str, span: Span, **facts: Any) -> None:
        self.found.append(diagnose(code, span, **facts))

    def unknown(self, code: str, span: Span, name: str, choices: Any, **facts: Any) -> None:
        if name not in self.lost:
            near = nearest(name, choices)
            self.add(code, span, name=name, near=near, choices=listing(choices), **facts)

    def stop_if_any(self) -> None:
        if self.found:
            raise BookError(self.found)


def validate(model: type[_Model], tree: Entries, faults: Faults) -> _Model:
    """Return the model of whatever is sound in `tree`. What is not is reported and removed."""
    removed: set[_Path] = set()
    while True:
        try:
            return model.model_validate(tree)
        except ValidationError as error:
            details = error.errors(include_url=False, include_input=False)
        # A misspelt key is usually also the missing one, so it goes first and alone.
        unknown = [detail for detail in details if detail["type"] == "extra_forbidden"]
        places = [(detail, _descend(tree, detail["loc"])) for detail in unknown or details]
        for detail, trail in places:
            if unknown:
                _mend_key(model, detail["loc"], trail, faults)
            else:
                _remove(detail, trail, faults, removed)


def _descend(tree: Tree, path: _Path) -> list[Tree]:
    trail = [tree]
    for step in path:
        here = trail[-1]
        if isinstance(here, Entries) and step in here:
            trail.append(here[str(step)])
        elif isinstance(here, Items) and isinstance(step, int):
            trail.append(here[step])
        else:
            break
    return trail


def _keys_at(model: type[BaseModel], path: _Path) -> dict[str, Any]:
    keys = {info.alias or name: info.annotation for name, info in model.model_fields.items()}
    if not path:
        return keys
    inner, rest = keys[str(path[0])], path[1:]
    while not (isinstance(inner, type) and issubclass(inner, BaseModel)):
        arguments = get_args(inner)
        annotated = hasattr(inner, "__metadata__")
        inner, rest = (arguments[0], rest) if annotated else (arguments[-1], rest[1:])
    return _keys_at(inner, rest)


def _mend_key(model: type[BaseModel], path: _Path, trail: list[Tree], faults: Faults) -> None:
    holder = trail[-2]
    assert isinstance(holder, Entries)
    key, choices = holder.key(str(path[-1])), _keys_at(model, path[:-1])
    near = nearest(key, choices)
    faults.add("unknown-key", key.span, name=key, near=near, choices=listing(choices))
    value = holder.pop(key)
    if near and near not in holder:
        holder[Text(near, key.span)] = value
    elif isinstance(value, Entries):
        faults.lost.update(value)


def _remove(detail: ErrorDetails, trail: list[Tree], faults: Faults, removed: set[_Path]) -> None:
    path = detail["loc"]
    name = next(str(step) for step in reversed(path) if isinstance(step, str))
    if detail["type"] != "missing":
        expected = _EXPECTED.get(detail["type"]) or detail.get("ctx", {}).get("expected")
        name = next(str(step) for step in reversed(path[: len(trail) - 1]) if isinstance(step, str))
        faults.add("bad-value", trail[-1].span, name=name, expected=expected or detail["msg"])
    elif path not in removed:
        parent = trail[-2] if len(trail) > 1 else None
        named = isinstance(parent, Entries) and path[-2] in parent
        span = parent.key(str(path[-2])).span if named and isinstance(parent, Entries) else None
        faults.add("missing-key", span or trail[-1].span, name=name)
    root = trail[0]
    if len(trail) == 1 and isinstance(root, Entries):
        if name not in _STAND_INS:
            raise BookError(faults.found)
        root[Text(name, root.span)] = Text(_STAND_INS[name], root.span)
        return
    depth = max(at for at, tree in enumerate(trail[:-1]) if isinstance(tree, Entries))
    holder = trail[depth]
    assert isinstance(holder, Entries)
    value = holder.pop(str(path[depth]), None)
    removed.add(path[: depth + 1])
    faults.lost.add(str(path[depth]))
    if isinstance(value, Entries):
        faults.lost.update(value)
