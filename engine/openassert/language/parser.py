"""Parses an expression with the Lark grammar."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedCharacters, UnexpectedInput

from openassert.language import limits, syntax
from openassert.language.diagnostics import BookError, Diagnostic, diagnose
from openassert.language.source import Text
from openassert.language.syntax import Name, Place, Syntax
from openassert.resources import shipped

# These take `o in t` with no `for` before it.
ROW_FIRST = frozenset({"any", "count", "first", "last", "previous", "next", "pair"})

_FOREIGN = {
    "==": "=",
    "===": "=",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "null": "blank",
    "empty": "blank",
    "missing": "blank",
}
_KEYWORDS = ("and", "or", "not", "in", "is", "then", "else", "where", "for")


@cache
def _lark() -> Lark:
    grammar = (shipped("grammars") / "expression.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)


# A book is compiled again for each change of params and each mutant.
@lru_cache(maxsize=4096)
def _tree(text: str) -> Tree[Token]:
    return _lark().parse(text)


def parse(scalar: Text, start: int = 0, end: int | None = None) -> Syntax:
    """Parse a scalar, or a stretch of one. Raises `BookError`."""
    text = " " * start + scalar[start:end]
    whole = Place(scalar, start, len(text))
    if len(text) > limits.MAX_EXPRESSION_CHARACTERS:
        limit = limits.MAX_EXPRESSION_CHARACTERS
        raise BookError([diagnose("expression-too-long", whole.span, limit=limit)])
    if not text.strip():
        raise BookError([diagnose("empty-expression", whole.span)])
    try:
        tree = _tree(text)
    except UnexpectedInput as error:
        raise BookError([_syntax_fault(error, scalar, text)]) from None
    node: Syntax = _Builder(scalar).build(tree, 0)
    return node


def _syntax_fault(error: UnexpectedInput, scalar: Text, text: str) -> Diagnostic:
    token = getattr(error, "token", None)
    if not isinstance(error, UnexpectedCharacters) and (token is None or token.type == "$END"):
        return diagnose("unfinished-expression", scalar.span_of(len(text.rstrip()) - 1, len(text)))
    at = error.pos_in_stream or 0
    if text[at] in "\"'" and text[at] not in text[at + 1 :]:
        return diagnose("unclosed-text", scalar.span_of(at, len(text)))
    while at and text[at] in "=<>" and text[at - 1] in "=<>":
        at -= 1
    word = match[0] if (match := re.match(r"\w+|[=<>!&|]+", text[at:])) else text[at]
    span = scalar.span_of(at, at + len(word))
    if word in ("<", "<=", ">", ">=", "=", "!=") and not text[:at].rstrip().endswith("("):
        return diagnose("chained-comparison", span, found=word)
    near = _FOREIGN.get(word.lower()) or (word.lower() if word.lower() in _KEYWORDS else None)
    return diagnose("syntax", span, found=word, near=near if near != word else None)


@dataclass(frozen=True)
class _Argument:
    value: Syntax
    binding: tuple[Name, bool, Syntax] | None
    where: Syntax | None


class _Builder:
    def __init__(self, scalar: Text) -> None:
        self.scalar = scalar

    def name(self, token: Token) -> Name:
        return Name(Place(self.scalar, token.start_pos or 0, token.end_pos or 0), str(token))

    def build(self, tree: Tree[Token], depth: int) -> Any:
        place = Place(self.scalar, tree.meta.start_pos, tree.meta.end_pos)
        if depth > limits.MAX_EXPRESSION_DEPTH:
            limit = limits.MAX_EXPRESSION_DEPTH
            raise BookError([diagnose("expression-too-deep", place.span, limit=limit)])
        built = [self.build(c, depth + 1) if isinstance(c, Tree) else c for c in tree.children]
        return self.node(str(tree.data), place, built)

    def node(self, rule: str, place: Place, parts: list[Any]) -> Any:
        match rule:
            case "number" | "date" | "timestamp" | "boolean" | "duration":
                return syntax.Scalar(place, rule, " ".join(parts))
            case "text":
                # Other escapes stay as written, so that "\d+" is a pattern.
                return syntax.Scalar(place, rule, re.sub(r"""\\(["'\\])""", r"\1", parts[0][1:-1]))
            case "name":
                return self.name(parts[0])
            case "bracketed":
                return parts[0]
            case "member":
                return syntax.Member(place, parts[0], self.name(parts[1]))
            case "index":
                return syntax.Index(place, *parts)
            case "items":
                return syntax.ListLiteral(place, tuple(parts))
            case "negated":
                return syntax.Unary(place, "not", parts[0])
            case "minus":
                operand = parts[1]
                if isinstance(operand, syntax.Scalar) and operand.kind in ("number", "duration"):
                    written = f"-{operand.written}".removeprefix("--")
                    return replace(operand, place=place, written=written)
                return syntax.Unary(place, "-", operand)
            case "binary":
                return syntax.Binary(place, str(parts[1]), parts[0], parts[2])
            case "conjunction" | "disjunction":
                return syntax.Logic(place, "and" if rule == "conjunction" else "or", tuple(parts))
            case "membership":
                return syntax.Membership(place, parts[0], parts[3], bool(parts[1]), bool(parts[2]))
            case "state":
                return syntax.State(place, parts[0], str(parts[2]), bool(parts[1]))
            case "conditional":
                return syntax.Conditional(place, *parts)
            case "ask":
                version = str(parts[1]) if parts[1] else None
                return syntax.Ask(place, self.name(parts[0]), version, tuple(parts[2:]))
            case "input":
                return (self.name(parts[0]), parts[1])
            case "binding":
                return (self.name(parts[0]), bool(parts[1]), parts[2])
            case "argument":
                return _Argument(*parts)
            case "order":
                return tuple(parts)
            case _:
                return _call(place, self.name(parts[0]), parts[1:-1], parts[-1] or ())


def _call(
    place: Place, function: Name, arguments: list[_Argument], order: tuple[Syntax, ...]
) -> Syntax:
    head = next((argument for argument in arguments if argument.binding), None)
    term = head.value if head else None
    if head is None and arguments and function.name in ROW_FIRST:
        match arguments[0].value:
            case syntax.Membership(value=Name() as variable, negated=False) as first:
                head = _Argument(
                    first, (variable, first.other, first.collection), arguments[0].where
                )
                arguments = [head, *arguments[1:]]
    rest = [argument for argument in arguments if argument is not head]
    if any(argument.binding or argument.where for argument in rest) or (order and not head):
        raise BookError([diagnose("rows-form", place.span, name=function.name)])
    values = tuple(argument.value for argument in rest)
    if head is None or head.binding is None:
        return syntax.Call(place, function, values)
    variable, other, source = head.binding
    return syntax.OverRows(
        place, function, term, variable, source, other, head.where, order, values
    )
