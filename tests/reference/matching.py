"""Finds the rows that a condition over rows is about."""

from reference.arithmetic import clash, currencies
from reference.values import MISSING, Row, bare, doubt, every, is_unknown, meet


def same_key(theirs, ours):
    """Say whether two keys match. An unknown part matches nothing; amounts match as numbers."""
    pairs = [meet(a, b) for a, b in zip(theirs, ours, strict=True)]
    return doubt(*theirs, *ours) is None and all(bare(a) == bare(b) for a, b in pairs)


def with_currencies(key, priced):
    """In a link or a pairing, where both amounts have a currency, it is part of the key."""
    amounts = [part for part, both in zip(key, priced, strict=True) if both]
    codes = [a.currency.code if currencies([a]) else "" for a in amounts]
    return [*key, *codes]


def items(scope, form):
    """Return what the form's variable takes, or an unknown."""
    table = scope.names.source(form)
    if table is None:
        members = scope.value(form.source)
        return doubt(members) if is_unknown(members) else members
    if not table.supplied:
        return MISSING
    records = scope.record.members if form.source.name == "members" else table.records
    if is_unknown(records):
        return records
    return [Row(record, True) for record in records if not (form.other and record is scope.record)]


def matched(scope, form):
    """Return (scope, condition) for each matched row that is not ruled out, or an unknown."""
    keys, rest = scope.names.split(form)
    candidates = items(scope, form)
    unbound = scope.binding(form, None)
    ours = [unbound.value(g) for _, g in keys]
    lacking = [MISSING for f, _ in keys if not unbound.names.supplied(f)]
    if (unknown := doubt(candidates, *ours, *lacking)) is not None:
        return unknown
    found = []
    for item in candidates:
        inner = scope.binding(form, item)
        theirs = [inner.value(f) for f, _ in keys]
        if same_key(theirs, ours):
            mixes = [unknown for unknown in map(clash, theirs, ours) if unknown is not None]
            condition = every([*mixes, *map(inner.value, rest)])
            if condition is not False:
                found.append((inner, condition))
    return found
