"""Reads a condition. It is apart from `conditions` so that a file with none never loads the parser."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from msgspec import inspect as types

from scramline import limits
from scramline.errors import InputError
from scramline.game import Scope, fold, quote
from scramline.game.values import can_be, whole_number
from scramline.game.words import STRAIGHT
from scramline.scenario.conditions import Comparison, Condition, Joined, Not, Reading, Term, Truth

GRAMMAR = r"""
?either: both (_OR both)*
?both: negation (_AND negation)*
?negation: _NOT negation -> negated | "(" either ")" -> bracketed
    | sum COMPARISON sum -> comparison | field -> truth
sum: SIGN? term (SIGN term)*
?term: NUMBER | field
field: ((WORD | QUOTED | NUMBER) ".")? WORD
_OR: "or"i
_AND: "and"i
_NOT: "not"i
COMPARISON: /[<>=!]\s*=|[<>=]/
SIGN: /[-+]/
NUMBER.2: /\d+(?!\w)/
WORD: /\w[\w']*/
QUOTED: /"([^"]|"")*"|'[^']+'/
%ignore /\s+/
"""
CONSTANTS = {"true": 1, "false": 0, "null": None}
EXAMPLE = "write it like `heat >= 5` or `not Hornet.destroyed`"


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="either", parser="lalr", lexer="basic")


def parse_condition(text: str, scope: Scope) -> Condition:
    if len(text) > limits.LINE_LENGTH:
        raise InputError(f"the condition is too long: it may have {limits.LINE_LENGTH:,} characters")
    plain = _quote_names(text.translate(STRAIGHT), scope).replace("≥", ">=").replace("≤", "<=").replace("≠", "!=")
    try:
        return _condition(_parser().parse(plain), scope, 0)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        where = "ends too soon" if ended else f"goes wrong at {plain[error.pos_in_stream :][:20]!r}"
        raise InputError(f"the condition {text.strip()!r} {where}: {EXAMPLE}") from None


def parse_number_field(text: str, scope: Scope) -> Reading:
    """A field that is a number, named as in a condition: `Atlas.heat`."""
    try:
        tree = _parser().parse(_quote_names(text[: limits.LINE_LENGTH].translate(STRAIGHT), scope))
    except UnexpectedInput:
        tree = None
    reading = _reading(tree.children[0], scope) if tree and tree.data == "truth" else None  # type: ignore[arg-type]
    if not reading or not reading.field or not can_be(reading.field.kind, types.IntType, types.FloatType):
        raise InputError("name one field that is a number, such as Atlas.heat")
    return reading


def _quote_names(text: str, scope: Scope) -> str:
    """`Hornet-2.hp` is a name if there is such a unit, and otherwise a subtraction."""
    names = {fold(unit.name) for unit in scope.world.units}

    def quoted(found: re.Match[str]) -> str:
        word = found[1] or ""
        for start in (0, *(sign.end() for sign in re.finditer("[-+<>=]", word))):
            if fold(word[start:]) in names and not word[start:].isalnum():
                return f'{word[:start]}"{word[start:]}"'
        return found[0]

    return re.sub(r""""(?:[^"]|"")*"|(?<![^\s(])'[^']+'|(?<![^\s(])([^\s("]+?)(?=\s*\.)""", quoted, text)


def _condition(tree: Tree[Token], scope: Scope, depth: int) -> Condition:
    """`depth` counts the brackets and the `not`s around it."""
    if depth > limits.NESTING:
        raise InputError(f"the condition is nested too deeply: it may have {limits.NESTING} levels")
    parts: list[Any] = tree.children
    match tree.data:
        case "either" | "both":
            return Joined([_condition(part, scope, depth) for part in parts], decided_by=tree.data == "either")
        case "bracketed":
            return _condition(parts[0], scope, depth + 1)
        case "negated":
            return Not(_condition(parts[0], scope, depth + 1))
        case "comparison":
            symbol = "".join(parts[1].split())
            return Comparison(_sum(parts[0], scope), "==" if symbol == "=" else symbol, _sum(parts[2], scope))
    reading = _reading(parts[0], scope)
    if not reading.field or not can_be(reading.field.kind, types.BoolType):
        name = parts[0].children[-1]
        raise InputError(f"{name} is not true or false: compare it, as in `{name} >= 1`")
    return Truth(reading)


def _sum(tree: Tree[Any], scope: Scope) -> list[Term]:
    terms: list[Term] = []
    sign = 1
    for item in tree.children:
        if isinstance(item, Token):
            if item.type == "SIGN":
                sign = int(f"{item}1")
            else:
                terms.append((sign, whole_number(str(item))))
        elif len(item.children) == 1 and fold(item.children[0]) in CONSTANTS:
            terms.append((sign, CONSTANTS[fold(item.children[0])]))
        else:
            reading = _reading(item, scope)
            if reading.field and not can_be(reading.field.kind, types.IntType, types.FloatType, types.BoolType):
                raise InputError(f"{reading.field.name} is not a number, so it cannot be compared")
            terms.append((sign, reading))
    return terms


def _reading(tree: Tree[Any], scope: Scope) -> Reading:
    tokens: list[Any] = tree.children
    *owner, name = tokens
    if owner:
        unit = scope.world.unit(owner[0][1:-1].replace('""', '"') if owner[0].type == "QUOTED" else str(owner[0]))
    elif fold(name) == "round":
        return Reading("", None)
    else:
        leaders = [unit for unit in scope.world.units if unit.part_of is None]
        unit = scope.unit or (leaders[0] if len(leaders) == 1 else None)
        if not unit:
            field = scope.game.field(str(name))
            raise InputError(f"whose {field.name}? Write {quote(leaders[0].name) if leaders else 'UNIT'}.{field.name}")
    return Reading(unit.name, scope.game.field(str(name), unit))
