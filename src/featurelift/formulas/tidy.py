"""Write a fitted formula as a person would: `x - -3` as `x + 3`, `1 * x` as `x`."""

from featurelift.formulas.editing import is_condition
from featurelift.formulas.tree import Formula, apply, number

ZERO, ONE = number(0), number(1)
_OPPOSITE = {"+": "-", "-": "+"}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def tidy(formula: Formula) -> Formula:
    """The same values, from plain numbers and without idle steps."""
    if formula.op == "number":
        return number(formula.value)
    if not formula.args:
        return formula
    return _simplified(formula.op, *map(tidy, formula.args))


def _simplified(op: str, *args: Formula) -> Formula:
    left, right = args[0], args[-1]
    if op in _OPPOSITE:
        if right == ZERO:
            return left
        if left == ZERO:
            return right if op == "+" else apply("neg", right)
        if right.op == "neg":
            return _simplified(_OPPOSITE[op], left, right.args[0])
    if op in _MIRRORED and left.op == "log" and right == ZERO:
        return apply(op, left.args[0], ONE)
    if op in _MIRRORED and left.op == "-" and right.op == "neg" and left.args[1].columns:
        return apply(_MIRRORED[op], apply("-", *left.args[::-1]), right.args[0])
    if op == "*" and left.op == "neg":
        return apply("neg", _simplified(op, left.args[0], right))
    if op == "*" and is_condition(left) and is_condition(right):
        return apply("and", left, right)
    if op in _OPPOSITE and right.op in _OPPOSITE and right.args[1].columns:
        inner = right.op if op == "+" else _OPPOSITE[right.op]
        return _simplified(inner, _simplified(op, left, right.args[0]), right.args[1])
    if op == "*" and right.op == "*":
        return _simplified(op, _simplified(op, left, right.args[0]), right.args[1])
    if op == "*" and left == ONE:
        return right
    if op in ("*", "/", "^") and right == ONE:
        return left
    return Formula(op, args)
