"""A formula as a numpy expression over `col(name)`, `among(name, ...)` and `missing(name)`."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from featurelift.formulas.operators import ATOM, OPERATORS, POWER, SIGN, UNBOUNDED, Precedence
from featurelift.formulas.tree import Formula

ACCESSORS = """\
    def col(name):
        return numbers(table[name])

    def among(name, *categories):
        return labels(table[name]).isin(categories).to_numpy(float)

    def missing(name):
        return table[name].isna().to_numpy(float)
"""


def expression(node: Formula, strict: bool = False) -> str:
    """Names and categories enter only through `repr`, so they stay text."""
    code, rank = partial(_part, strict=strict), partial(_rank, strict=strict)
    match node.op:
        case "number":
            return repr(node.value)
        case "column":
            return f"col({node.name!r})"
        case "missing":
            return f"missing({node.name!r})"
        case "in":
            return f"among({', '.join(map(repr, (node.name, *node.categories)))})"
    if not node.columns:
        # Python's own floats raise on 1 / 0, where numpy's follow IEEE 754.
        return f"np.float64({str(float(node.compute(read=np.asarray)))!r})"
    if node.precedence < Precedence.SUM:
        return f"np.where({_condition(node, code)}, 1.0, 0.0)"
    if node.precedence == POWER:
        return node.layout(code, rank, power=" ** ")
    if node.precedence <= SIGN:
        return node.layout(code, rank)
    function, args = f"np.{OPERATORS[node.op].function.__name__}", list(map(code, node.args))
    if len(args) == 1:
        return f"{function}({args[0]})"
    return reduce(lambda left, right: f"{function}({left}, {right})", args)


def _condition(node: Formula, code: Callable[[Formula], str]) -> str:
    """Code for the boolean array that says where the node is true."""
    if node.op in ("in", "missing"):
        return f"{code(node)} > 0"
    if not node.columns or not node.args or node.precedence >= Precedence.SUM:
        return f"np.abs({code(node)}) > 0"
    if node.precedence == Precedence.COMPARISON:
        return f" {node.op} ".join(map(code, node.args))
    parts = [f"({_condition(arg, code)})" for arg in node.args]
    return f"~{parts[0]}" if node.op == "not" else {"and": " & ", "or": " | "}[node.op].join(parts)


def _rank(node: Formula, strict: bool) -> int:
    """In code, whatever is not arithmetic on columns is a call."""
    if strict and node.op in UNBOUNDED:
        return ATOM
    return node.precedence if node.columns and node.precedence >= Precedence.SUM else ATOM


def _part(node: Formula, strict: bool) -> str:
    code = expression(node, strict)
    return f"finite({code})" if strict and node.op in UNBOUNDED else code
