"""A formula as SQL that PostgreSQL, DuckDB and SQLite compute alike. NULL stands for NaN."""

from collections.abc import Callable
from functools import reduce

from featurelift.formulas.operators import Precedence
from featurelift.formulas.tree import Formula

Leaf = Callable[[Formula], str]  # SQL for a column's number, or for a test of it

_EITHER = "CASE WHEN {0} {op} {1} THEN {0} WHEN {1} {op} {0} THEN {1} END"
# Each guard is there because some engine raises an error where numpy gives NaN or zero.
_FUNCTIONS = {
    "neg": "(-{0})",
    "/": "({0} / NULLIF({1}, 0))",
    "abs": "ABS({0})",
    "sqrt": "CASE WHEN {0} >= 0 THEN SQRT({0}) END",
    "log": "CASE WHEN {0} > 0 THEN LN({0}) END",
    "exp": "CASE WHEN {0} < -300 THEN 0 WHEN {0} < 709 THEN EXP({0}) END",
    "sin": "SIN({0})",
    "cos": "COS({0})",
    "atan2": "ATAN2({0}, {1})",
    "^": "CASE WHEN {0} > 0 OR ({0} < 0 AND {1} = FLOOR({1})) OR ({0} = 0 AND {1} >= 0) "
    "THEN POWER({0}, {1}) END",
    "min": _EITHER.replace("{op}", "<="),
    "max": _EITHER.replace("{op}", ">="),
}


def value(node: Formula, leaf: Leaf) -> str:
    if node.op == "number":
        return number(node.value)
    if node.op == "column":
        return leaf(node)
    if node.op == "missing" or node.precedence < Precedence.SUM:
        return f"CASE WHEN {condition(node, leaf)} THEN 1.0 ELSE 0.0 END"
    args = [value(arg, leaf) for arg in node.args]
    if node.op == "^" and node.args[1].op == "number" and node.args[1].value in (2, 3, 4):
        return f"POWER({args[0]}, {node.args[1]})"
    form = _FUNCTIONS.get(node.op) or f"({{0}} {node.op} {{1}})"
    return form.format(*args) if len(args) == 1 else reduce(form.format, args)


def condition(node: Formula, leaf: Leaf) -> str:
    """True where the node is; false or NULL elsewhere."""
    if node.op in ("in", "missing"):
        return leaf(node)
    if node.op == "and":
        return " AND ".join(condition(arg, leaf) for arg in node.args)
    if node.op == "or":
        return f"({' OR '.join(condition(arg, leaf) for arg in node.args)})"
    if node.op == "not":
        return f"NOT COALESCE({condition(node.args[0], leaf)}, FALSE)"
    if node.op == "!=":
        return condition(Formula("not", (Formula("==", node.args),)), leaf)
    if node.precedence == Precedence.COMPARISON:
        return f" {node.op.replace('==', '=')} ".join(value(arg, leaf) for arg in node.args)
    return f"{value(node, leaf)} <> 0"


def number(x: float) -> str:
    """Never an integer, which would divide as one; and a minus never meets another."""
    return f"({float(x)!r})" if x < 0 else repr(float(x))


def text(words: str) -> str:
    return "'" + words.replace("\0", "").replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace("\0", "").replace('"', '""') + '"'
