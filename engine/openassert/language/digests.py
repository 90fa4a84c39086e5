"""Digests of definitions.

Stored decisions are keyed by these, so they follow what a book says and not how this version of the
engine represents it. Spacing, brackets and a row variable's name change nothing.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from decimal import Decimal

from openassert.language import syntax
from openassert.language.literals import EXACT


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def spelling(node: syntax.Syntax | None, variables: Mapping[str, str] | None = None) -> str:
    """Write an expression in one canonical way."""
    names = variables or {}

    def form(head: str, *parts: syntax.Syntax | None, names: Mapping[str, str] = names) -> str:
        return f"({' '.join([head, *(spelling(part, names) for part in parts)])})"

    match node:
        case syntax.Scalar(kind="number") if not node.written.startswith("0"):
            return f"{Decimal(node.written).normalize(EXACT):f}"
        case syntax.Scalar():
            return json.dumps(node.written) if node.kind == "text" else node.written
        case syntax.Name():
            return names.get(node.name, node.name)
        case syntax.Member():
            return form(f".{node.name.name}", node.owner)
        case syntax.Index():
            return form("[]", node.owner, node.key)
        case syntax.ListLiteral():
            # As written, since a member may be read as text.
            members = (
                i.place.text if isinstance(i, syntax.Scalar) else form("", i) for i in node.items
            )
            return json.dumps(list(members))
        case syntax.Unary():
            return form(node.operator, node.operand)
        case syntax.Binary():
            return form(node.operator, node.left, node.right)
        case syntax.Logic():
            return form(node.operator, *node.operands)
        case syntax.Membership():
            return form("not-in" if node.negated else "in", node.value, node.collection)
        case syntax.State():
            return form(f"is-{'not-' * node.negated}{node.state}", node.value)
        case syntax.Conditional():
            return form("if", node.condition, node.then, node.otherwise)
        case syntax.Call() if node.function.name == "doubt":
            return "(doubt)"  # Its words are a message.
        case syntax.Call():
            return form(node.function.name, *node.arguments)
        case syntax.Ask():
            inputs = sorted(form(name.name, value) for name, value in node.inputs)
            return f"(ask {node.question.name}@{node.version} {' '.join(inputs)})"
        case syntax.OverRows():
            head = f"{node.function.name}-over{'-other' * node.other}"
            inner = {**names, node.variable.name: f"${len(names)}"}
            parts = (node.source, node.term, node.where, *node.order, *node.arguments)
            return form(head, *parts, names=inner)
        case _:
            return "_"
