"""Lays a caller's params over a book's."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from decimal import Decimal

from openassert.errors import UsageError
from openassert.language.diagnostics import BookError, listing, nearest
from openassert.language.source import (
    Entries,
    Items,
    Source,
    Text,
    Tree,
    copy_tree,
    entries_at,
    items_at,
)
from openassert.language.validation import Faults
from openassert.language.yaml_reader import read_yaml_value

_FORMS: dict[str, object] = {
    "a number such as 1000.00, without separators": "1.5",
    "a whole number": "2",
    "a date such as 2026-01-31": "2026-01-31",
    "a timestamp such as 2026-01-31T09:00Z": "2026-01-31T09:00Z",
    "a length of time such as `3 days`": "3 days",
    "true or false": "true",
    "a list such as [7995, 0742]": ["1"],
    "text": "a",
}


def override_params(book: Entries, params: Mapping[str, object], faults: Faults) -> Entries:
    """Return a copy of a book's YAML with these params."""
    tree = copy_tree(book)
    assert isinstance(tree, Entries)
    section = tree.get("params")
    own = section if isinstance(section, Entries) else entries_at(tree.span)
    for name, value in params.items():
        if name not in own:
            near = nearest(name, own)
            hint = f"Did you mean `{near}`?" if near else f"Its params are: {listing(own, 50)}."
            raise UsageError(f"The book has no param `{name}`. {hint}")
        label = f"--set {name}"
        # Text that starts with a bracket may be a pattern, so the book's own value decides.
        holds_text = isinstance(own[name], Text) and own[name] != ""
        if isinstance(value, str) and value.lstrip().startswith(("[", "{")) and not holds_text:
            own[name] = read_yaml_value(Source(label, value), faults.found)
        elif isinstance(value, str) and value.strip() and isinstance(own[name], Items):
            own[name] = read_yaml_value(Source(label, f"[{value}]"), faults.found)
        else:
            own[name] = _as_tree(value, label)
    return tree


def fitted(name: str, value: object, attempt: Callable[[Mapping[str, object]], object]) -> object:
    """Return a value in the form that the book uses the param in, or say what that form is."""

    def fault(candidate: object) -> BookError | None:
        try:
            attempt({name: candidate})
        except BookError as error:
            return error
        return None

    if (error := fault(value)) is None:
        return value
    # An unset param does not show that it is a list, so `7995` and `7995,5921` arrive as text.
    members = [part.strip() for part in value.split(",")] if isinstance(value, str) else [value]
    if fault(members) is None:
        return members
    forms = [words for words, sample in _FORMS.items() if fault(sample) is None]
    if not forms or "text" in forms:
        raise error
    raise UsageError(f"The param `{name}` cannot be `{value}`. It takes {forms[0]}.")


def _as_tree(value: object, label: str) -> Tree:
    span = Text.standalone(str(value), label).span
    if isinstance(value, Mapping):
        entries = entries_at(span)
        entries.update((_as_text(k, label), _as_tree(v, label)) for k, v in value.items())
        return entries
    if isinstance(value, list | tuple | set | frozenset):
        items = items_at(span)
        members = value if isinstance(value, list | tuple) else sorted(value, key=str)
        items.extend(_as_tree(item, label) for item in members)
        return items
    return _as_text(value, label)


def _as_text(value: object, label: str) -> Text:
    match value:
        case None:
            written = ""
        case bool():
            written = str(value).lower()
        case float() | Decimal():
            written = f"{Decimal(str(value)):f}"
        case date():
            written = value.isoformat()
        case timedelta() if not value % timedelta(days=1):
            written = f"{value.days} days"
        case timedelta():
            written = f"{Decimal(str(value.total_seconds())):f} seconds"
        case _:
            written = str(value)
    return Text.standalone(written, label)
