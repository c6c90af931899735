"""What a formula must earn, and how much a reader can be asked to take in."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from featurelift.fitting.sample import Sample
from featurelift.formulas.editing import constants, is_condition, is_plain_sum
from featurelift.formulas.tree import Formula

MAX_CONSTANTS = 3
MAX_COLUMNS = 4
MAX_SIZE = 22
DISCOUNT = 0.9  # what is left of a gain for each further thing to read
A_CURVE = 1.3  # things to read
_BENDS = {"abs", "exp", "log", "max", "min", "sqrt", "cos"}
_OPERATIONS = dict.fromkeys(_BENDS, 0.5) | {"^": 0.1, "!=": 1.0, "not": 0.2}


@dataclass(frozen=True)
class Prices:
    sample: Sample
    max_length: int | None

    def worth(
        self, formula: Formula, gain: float, extra: float = 0, replaced: Collection[Formula] = ()
    ) -> float:
        """A gain in nats, less the formula's freedom to fit noise and the burden of reading it."""
        burden = _burden(formula) + extra - sum(2 + _burden(part) for part in replaced)
        return (
            gain * DISCOUNT ** (burden if gain > 0 else 0)
            - self.of(formula)
            + sum(map(self.of, replaced))
        )

    def of(self, formula: Formula) -> float:
        choice = math.log(math.perm(self.sample.width + 1, min(len(formula.columns), 5)))
        return 3 + choice + 1.5 * _choices(formula) + formula.size / 10

    def allows(self, formula: Formula) -> bool:
        return (
            formula.size <= (self.max_length or math.inf)
            and _is_readable(formula)
            and self._adds_like_to_like(formula)
            and not self._hides_a_division_by_zero(formula)
            and not self._may_root_a_negative(formula)
        )

    def _may_root_a_negative(self, formula: Formula) -> bool:
        """A sum with a negative part may be negative in a new row, and then has no root."""

        def may_be_negative(node: Formula) -> bool:
            if node.op == "+":
                return any(map(may_be_negative, node.args))
            return bool(self.sample.values(node).min() < 0)

        return any(may_be_negative(node.args[0]) for node in formula.nodes if node.op == "sqrt")

    def _hides_a_division_by_zero(self, formula: Formula) -> bool:
        """In `a / b > 5` an infinity would count as an answer, and SQL has none."""
        if not any(node.op in ("<", ">", "min", "max", "exp") for node in formula.nodes):
            return False
        divisors = (
            node.args[1] for node in formula.nodes if node.op == "/" and node.args[1].columns
        )
        return any((self.sample.values(divisor) == 0).any() for divisor in divisors)

    def _adds_like_to_like(self, formula: Formula) -> bool:
        known = self.sample.quantities
        sums = (node.columns for node in formula.nodes if node.args and is_plain_sum(node))
        return all(
            x in known and y in known and known[x].is_like(known[y])
            for names in sums
            for x, y in combinations(names, 2)
        )


def count_constants(formula: Formula) -> int:
    """Exponents and zeros aside."""
    if formula.op == "number":
        return int(formula.value != 0 or formula.role is not None)
    return sum(map(count_constants, formula.args[:1] if formula.op == "^" else formula.args))


@lru_cache(maxsize=4096)
def _choices(formula: Formula) -> float:
    levels = sum(len(node.categories) for node in formula.nodes)
    # Squares and roots are the stuff of laws. Higher powers are mostly curve fitting.
    odd = sum(
        abs(node.args[1].value - 2) + 0.3
        for node in formula.nodes
        if node.op == "^" and node.args[0].op == "column"
    )
    return sum(node.role is not None for node in formula.nodes) + levels / 3 + odd


@lru_cache(maxsize=4096)
def _burden(formula: Formula) -> float:
    if is_nearest_centre(formula) or (_is_distance(formula) and len(formula.columns) > 2):
        return 3 + len(constants(formula)) / 20
    summed = len(formula.columns) - _columns(formula)
    bends = sum(_OPERATIONS.get(node.op, 0) for node in formula.nodes)
    bends += (
        sum(node.op in ("min", "max") and bool(node.args[1].columns) for node in formula.nodes) / 2
    )
    weights = sum(node.op == "*" and node.args[0].role is not None for node in formula.nodes)
    details = 0.3 * summed + 0.7 * _choices(formula) + bends + weights + formula.size / 20
    # A rule is read a clause at a time.
    return max(_columns(formula) - 2 + details, 0) * (0.5 if formula.op == "and" else 1)


def _columns(formula: Formula) -> int:
    """A plain sum reads as one column."""
    if is_plain_sum(formula) or not formula.args:
        return bool(formula.columns)
    return min(sum(map(_columns, formula.args)), len(formula.columns))


@lru_cache(maxsize=4096)
def _is_readable(formula: Formula) -> bool:
    """Whether a formula is one idea: short, in few columns, with no shape inside another."""
    inner = formula.args[0] if formula.op in ("<", ">", "sqrt") else formula
    if (
        _is_distance(formula)
        or is_nearest_centre(formula)
        or (_is_distance(inner) and not constants(inner))
    ):
        return len(formula.columns) > 1
    nodes = formula.nodes
    leaves = sum(not node.args and bool(node.columns) for node in nodes)
    return (
        1 < len(formula.columns) == leaves
        and _columns(formula) <= MAX_COLUMNS
        and formula.size <= MAX_SIZE
        and count_constants(formula) <= MAX_CONSTANTS
        and sum(node.op in _BENDS for node in nodes) <= 2
        and not any(map(_nests, nodes))
    )


def _nests(node: Formula) -> bool:
    if node.op not in _BENDS | {"^", "<", ">", "+", "-", "/"}:
        return False
    inside = [part for arg in node.args for part in arg.nodes]
    if any(map(is_condition, inside)):
        return True
    if node.op in ("+", "-") and all(arg.columns for arg in node.args):
        # Only things of one build can be in one unit.
        return len({_build(arg) for arg in node.args}) > 1
    if node.op in ("<", ">") and node.args[0].op in ("+", "-") and node.args[0].args[1].role:
        return True
    barred = _BENDS | {"^"} if node.op == "^" else _BENDS
    if node.op in ("<", ">", "/"):
        barred = _BENDS - {"abs", "sqrt"}
    return any(part.op in barred for part in inside)


def _is_distance(formula: Formula) -> bool:
    if formula.op == "+":
        return all(map(_is_distance, formula.args))
    is_square = formula.op == "^" and formula.args[1].value == 2
    return is_square and len(formula.columns) == 1 and formula.size <= 7 and not _nests(formula)


def is_nearest_centre(formula: Formula) -> bool:
    in_a_plane = formula.op == "min" and len(formula.columns) == 2
    return in_a_plane and all(arg.op == "+" and _is_distance(arg) for arg in formula.args)


def _build(formula: Formula) -> str:
    """A formula's operations, with its weights and sums left out."""
    parts = [arg for arg in formula.args if arg.columns]
    if formula.op in ("+", "-") or (formula.op == "*" and len(parts) == 1):
        return _build(parts[0])
    return f"{formula.op}({', '.join(map(_build, parts))})"
