"""The forms over rows that give a row."""

from reference.matching import items, matched, same_key, with_currencies
from reference.reading import RECORD
from reference.values import (
    AMBIGUOUS,
    MISSING,
    NO_ROW,
    Row,
    bare,
    doubt,
    every,
    is_unknown,
    some,
)


def _order(scope, terms):
    values = [scope.value(term) for term in terms]
    unknown = doubt(*values)
    return tuple(map(bare, values)) if unknown is None else unknown


def _end(form, rows, pick):
    """Return the least or greatest of the rows that are not ruled out."""
    if not rows:
        return NO_ROW
    conditions = [condition for _, condition in rows]
    orders = [_order(inner, form.order) for inner, condition in rows if condition is True]
    if (unknown := doubt(*conditions, *orders)) is not None:
        return Row(unknown, some(conditions))
    best = pick(orders)
    if orders.count(best) > 1:
        return Row(AMBIGUOUS, True)
    return rows[orders.index(best)][0].variables[form.variable.name]


def first_row(scope, form, pick=min):
    rows = matched(scope, form)
    return Row(rows, rows) if is_unknown(rows) else _end(form, rows, pick)


def last_row(scope, form):
    return first_row(scope, form, max)


def previous_row(scope, form, pick=max):
    rows = matched(scope, form)
    if is_unknown(rows):
        return Row(rows, rows)
    ours = _order(scope.binding(form, Row(scope.record, True)), form.order)
    beyond, ties = [], []
    for inner, condition in rows:
        if inner.variables[form.variable.name].record is scope.record:
            continue
        theirs = _order(inner, form.order)
        if (unknown := doubt(ours, theirs)) is not None:
            ties.append(doubt(unknown, condition))
            beyond.append((inner, ties[-1]))
        elif theirs == ours:
            ties.append(condition)
        elif pick(ours, theirs) == ours:
            beyond.append((inner, condition))
    found = _end(form, beyond, pick)
    if not ties:
        return found
    tie = AMBIGUOUS if some(ties) is True else some(ties)
    return Row(doubt(tie, found.record if beyond else None), some([found.present, tie]))


def next_row(scope, form):
    return previous_row(scope, form, min)


def _queue(scopes, conditions, order):
    """Return (scope, condition, order) for those of one side that are not ruled out."""
    queue = [(s, every(map(s.value, conditions)), _order(s, order)) for s in scopes]
    return [entry for entry in queue if entry[1] is not False]


def pair_row(scope, form):
    variable, scope = form.variable.name, scope.binding(form, None)
    keys, rest = scope.names.split(form)

    def of_row(node):
        read = scope.names.rows_read(node)
        return variable in read and RECORD not in read

    def sides(nodes):
        return [n for n in nodes if not of_row(n)], [n for n in nodes if of_row(n)]

    (our_conditions, their_conditions), (our_order, their_order) = sides(rest), sides(form.order)
    candidates = items(scope, form)
    priced = [all("currency" in scope.names.rests_on(side) for side in key) for key in keys]

    def key_of(scope, side):
        return with_currencies([scope.value(key[side]) for key in keys], priced)

    ours = key_of(scope, 1)
    lacking = [MISSING for key in keys if not all(map(scope.names.supplied, key))]
    if (unknown := doubt(candidates, *ours, *lacking)) is not None:
        return Row(unknown, unknown)
    if every(map(scope.value, our_conditions)) is False:
        return NO_ROW

    records = [scope.moved_to(record) for record in scope.record.table.records]
    records = [s for s in records if same_key(key_of(s, 1), ours)]
    rows = [scope.binding(form, item) for item in candidates]
    rows = [s for s in rows if same_key(key_of(s, 0), ours)]
    records = _queue(records, our_conditions, our_order)
    rows = _queue(rows, their_conditions, their_order)
    unknown = doubt(*(part for _, *parts in records + rows for part in parts))
    if unknown is not None:
        return Row(unknown, unknown)

    rank = _order(scope, our_order)
    ahead = sum(order < rank for _, _, order in records)
    tied = sum(order == rank for _, _, order in records)
    if ahead >= len(rows):
        return NO_ROW
    if tied > 1:
        return Row(AMBIGUOUS, True if ahead + tied <= len(rows) else AMBIGUOUS)
    partner, _, place = sorted(rows, key=lambda entry: entry[2])[ahead]
    if sum(order == place for _, _, order in rows) > 1:
        return Row(AMBIGUOUS, True)
    return partner.variables[variable]
