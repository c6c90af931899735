"""Write formulas as standalone pandas and numpy code."""

import inspect
from collections.abc import Sequence
from functools import reduce

import numpy as np

from featurelift.formulas.operators import ATOM, OPERATORS, POWER, SIGN, Precedence
from featurelift.formulas.tree import Formula
from featurelift.tables import columns

_MODULE = '''\
"""Features found by featurelift."""

import numpy as np
import pandas as pd


def add_features(df: pd.DataFrame) -> pd.DataFrame:
    """A copy of df with a new column for each feature, named by its formula."""
    table = named(df)

    def col(name):
        return numbers(table[name])

    def among(name, *categories):
        return labels(table[name]).isin(categories).to_numpy(float)

    def missing(name):
        return table[name].isna().to_numpy(float)

    features = {{}}
    # Where a formula has no finite value, `fill` stands in: its median in training.
    with np.errstate(all="ignore"):
{features}
    return pd.concat([df, pd.DataFrame(features, index=df.index)], axis="columns")


{helpers}'''

_FEATURE = """\
        features[{text!r}] = finite(
            {code},
            fill={fill!r},
        )"""


def module_source(formulas: Sequence[Formula], fills: Sequence[float]) -> str:
    """The source of a module that defines `add_features(df)`."""
    features = [
        _FEATURE.format(text=str(formula), code=_code(formula), fill=float(fill))
        for formula, fill in zip(formulas, fills, strict=True)
    ]
    helpers = (columns.unique_names, columns.named, columns.numbers, columns.labels, columns.finite)
    return _MODULE.format(
        features="\n".join(features) or "        pass",
        helpers="\n\n".join(map(inspect.getsource, helpers)),
    )


def _code(node: Formula) -> str:
    """Names and categories enter only through `repr`, so they stay text."""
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
        return f"np.where({_condition(node)}, 1.0, 0.0)"
    if node.precedence == POWER:
        return node.layout(_code, _rank, power=" ** ")
    if node.precedence <= SIGN:
        return node.layout(_code, _rank)
    function, args = f"np.{OPERATORS[node.op].function.__name__}", list(map(_code, node.args))
    if len(args) == 1:
        return f"{function}({args[0]})"
    return reduce(lambda left, right: f"{function}({left}, {right})", args)


def _condition(node: Formula) -> str:
    """Code for the boolean array that says where the node is true."""
    if node.op in ("in", "missing"):
        return f"{_code(node)} > 0"
    if not node.columns or not node.args or node.precedence >= Precedence.SUM:
        return f"np.abs({_code(node)}) > 0"
    if node.precedence == Precedence.COMPARISON:
        return f" {node.op} ".join(map(_code, node.args))
    parts = [f"({_condition(arg)})" for arg in node.args]
    return f"~{parts[0]}" if node.op == "not" else {"and": " & ", "or": " | "}[node.op].join(parts)


def _rank(node: Formula) -> int:
    """In code, whatever is not arithmetic on columns is a call."""
    return node.precedence if node.columns and node.precedence >= Precedence.SUM else ATOM
