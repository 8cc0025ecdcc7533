"""The bonuses that COMP/CON's data gives as figures, and the arithmetic in them."""

import ast
import math
import operator
import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from scramline.chance.amount import Amount
from scramline.compcon import words
from scramline.compcon.node import Node
from scramline.errors import InputError
from scramline.lancer.equipment import FIGURE

FORMULA_LENGTH = 200
BONUSES = 200  # on one unit

# Each figure of a sheet, and what COMP/CON calls it in frames, in NPCs of v2 and v3, and in bonuses.
SPELLINGS = {
    "max_hp": ("hp",),
    "heat_cap": ("heatcap",),
    "max_repairs": ("repcap",),
    "max_structure": ("structure",),
    "max_stress": ("stress",),
    "armor": ("armor",),
    "evasion": ("evasion", "evade"),
    "e_defense": ("edef",),
    "save_target": ("save", "saveTarget"),
    "speed": ("speed",),
    "sensors": ("sensor_range", "sensor", "sensorRange"),
    "tech_attack": ("tech_attack",),
    "size": ("size", "sizes"),
    "activations": ("activations",),
    "hull": ("hull",),
    "agility": ("agility", "agi"),
    "systems": ("systems", "sys"),
    "engineering": ("engineering", "eng"),
}
FIELDS = {spelling.lower(): field for field, spellings in SPELLINGS.items() for spelling in spellings}
_TARGETS = (
    FIELDS
    | {"limited_bonus": "limited uses", "drone_hp": "drone HP", "deployable_hp": "deployable HP"}
    | {f"pilot_{name}": f"pilot {FIELDS[name]}" for name in ("hp", "armor", "evasion", "edef", "speed")}
)
_LEFT_TO_THE_RULES = {"cheap_struct"}  # the rules know the Everest's trait by its id
_CONDITIONS = ("damage_types", "range_types", "weapon_types", "weapon_sizes", "condition")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def evaluate(formula: str, known: Mapping[str, float]) -> Fraction:
    """Sums, products and brackets over `{grit}` and the like. The formula is parsed, and never run."""

    def figure(match: re.Match[str]) -> str:
        name = match[1].strip().lower()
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


class Bonus(NamedTuple):
    field: str
    amount: float
    mode: str  # "add", "replace" or "overwrite"

    def __str__(self) -> str:
        return f"{self.field} {self.amount:+g}" if self.mode == "add" else f"{self.field} = {self.amount:g}"


class Bonuses:
    """All the bonuses of one unit."""

    def __init__(self, known: Mapping[str, float], tier: int = 0) -> None:
        self.known = known
        self.tier = tier
        self.overcharge_costs: tuple[str, ...] = ()
        self.skipped: list[str] = []
        self._seen = 0
        self._by_field: dict[str, list[Bonus]] = defaultdict(list)

    def add(self, item: str, data: Node) -> list[str]:
        """Count an item's bonuses, and say what they do."""
        listed = list(data["bonuses"])
        for flat, flag in (("bonus", "add"), ("override", "overwrite"), ("replace", "replace")):  # a v2 NPC feature
            listed += [Node({"id": stat, "val": val.value, flag: True}) for stat, val in data[flat].pairs() if val]
        applied = []
        for entry in listed:
            costs = tuple(dice(cost.text) for cost in entry["val"]) if entry.id == "overcharge" else ()
            if isinstance(entry["val"].value, list) and 0 < len(costs) <= 10 and all(costs):
                self.overcharge_costs = tuple(map(str, costs))
                applied.append(words.name("overcharge " + ", ".join(self.overcharge_costs)))
            elif bonus := self.read(item, entry):
                self._by_field[bonus.field].append(bonus)
                applied.append(str(bonus))
        return applied

    def read(self, item: str, entry: Node) -> Bonus | None:
        self._seen += 1
        if self._seen > BONUSES:
            raise InputError(f"it has more than {BONUSES} bonuses, which is the limit")
        field = _TARGETS.get(entry.id.lower())
        if not field or any(entry[condition] for condition in _CONDITIONS):
            if entry.id not in _LEFT_TO_THE_RULES:
                self.skipped.append(f"{entry.id[:40]} on {item}")
            return None
        try:
            amount = evaluate(entry["val"].at_tier(self.tier).text, self.known)
        except InputError as error:
            self.skipped.append(f"{entry.id} on {item} ({error})")
            return None
        mode = "replace" if entry["replace"] else "overwrite" if entry["overwrite"] else "add"
        return Bonus(field, float(amount) if field == "size" else math.ceil(amount), mode)

    def touches(self, field: str) -> bool:
        return field in self._by_field

    def on(self, field: str, base: float = 0) -> float:
        """The highest `overwrite` wins; `replace` values become the base; the rest add."""
        overwrite, replace, add = (
            [bonus.amount for bonus in self._by_field.get(field, ()) if bonus.mode == mode]
            for mode in ("overwrite", "replace", "add")
        )
        if overwrite:
            return max(overwrite)
        base = sum(replace) if replace else base
        if field == "size" and base < 1 <= sum(add):  # sizes run 1/2, 1, 2
            return sum(add)
        return base + sum(add)
