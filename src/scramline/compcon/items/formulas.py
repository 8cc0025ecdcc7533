"""The arithmetic and the dice that COMP/CON's data may give in place of a number."""

import ast
import operator
import re
from collections.abc import Mapping
from fractions import Fraction

from scramline.chance.amount import Amount
from scramline.compcon.items.stats import FIELDS, squashed
from scramline.errors import InputError
from scramline.lancer.model.equipment import FIGURE

FORMULA_LENGTH = 200
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def evaluate(formula: str, known: Mapping[str, float]) -> Fraction:
    """Sums, products and brackets over `{grit}` and the like. The formula is parsed, and never run."""

    def figure(match: re.Match[str]) -> str:
        name = re.sub(r"^(self|mech)\.|^pilot\.(?=grit|ll)", "", squashed(match[1]))
        return f"({known[FIELDS.get(name, name)]})"

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(value=int() | float() as number):
                return Fraction(str(number))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return -value(operand) if isinstance(sign, ast.USub) else value(operand)
            case ast.BinOp(left=left, op=sign, right=right):
                return Fraction(_OPERATORS[type(sign)](value(left), value(right)))
        raise ValueError

    try:
        digits = re.sub(r"\{([^{}]*)\}", figure, formula[: FORMULA_LENGTH + 1].replace("−", "-")).strip()
        if len(formula) <= FORMULA_LENGTH and re.fullmatch(r"[-+*/(). 0-9]+", digits):
            result = value(ast.parse(digits, mode="eval").body)
            if abs(result) <= FIGURE:
                return result
    except (KeyError, ValueError, SyntaxError, ZeroDivisionError, MemoryError):  # MemoryError: the parser's stack
        pass
    raise InputError(f"{formula[:40]!r} is not arithmetic that comes to at most {FIGURE}")


def dice(text: str) -> Amount | None:
    """`text` as an amount of the rules, if it is one."""
    try:
        amount = Amount.parse(text)
    except InputError:
        return None
    return amount if abs(amount.bonus) <= FIGURE else None
