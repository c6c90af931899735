"""Write formulas as standalone pandas and numpy code."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce

import numpy as np

from featurelift.formulas.operators import ATOM, OPERATORS, POWER, SIGN, Precedence
from featurelift.formulas.standalone import source_of
from featurelift.formulas.tree import Formula
from featurelift.tables.columns import finite, labels, numbers
from featurelift.tables.dates import date_part
from featurelift.tables.names import pick_columns
from featurelift.tables.schema import Column, Schema

_MODULE = '''\
"""Features found by featurelift. `add_features(df)` adds them to a table like the one studied."""

{imports}


def add_features(df: pd.DataFrame) -> pd.DataFrame:
    """A copy of df with a new column for each feature, named by its formula."""
    table = read_columns(df)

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


def read_columns(df: pd.DataFrame) -> pd.DataFrame:
    """The columns that the features use, read as in training, or a ValueError that names one."""
    table = pick_columns(df, {sources!r}, trimmed={trimmed})
{reading}    return table


{more}# The rest reads cells however they are spelled, and is the same for every table.


{helpers}'''

_FEATURE = """\
        features[{text!r}] = finite(
            {code},
            fill={fill!r},
        )"""


def module_source(
    formulas: Sequence[Formula],
    fills: Sequence[float],
    schema: Schema,
    date_parts: Mapping[str, tuple[str, str]] | None = None,
    more: str = "",
    more_uses: Iterable[Callable[..., object]] = (),
) -> str:
    """The source of a module that defines `add_features(df)`.

    `date_parts` gives the date column and the part behind each derived name. `more` is further
    source for the module, which calls the functions in `more_uses`.
    """
    used = list(dict.fromkeys(name for formula in formulas for name in formula.columns))
    parts = {name: part for name, part in (date_parts or {}).items() if name in used}
    sources = list(dict.fromkeys(parts[name][0] if name in parts else name for name in used))
    columns = schema.only(sources).columns
    reading = [f"table[{name!r}] = {reader_call(name, column)}" for name, column in columns.items()]
    reading += [
        f"table[{name!r}] = date_part(table[{source!r}], {part!r})"
        for name, (source, part) in parts.items()
    ]
    readers = [type(column).reader for column in columns.values()] + [date_part] * bool(parts)
    imports, helpers = source_of([finite, numbers, labels, pick_columns, *readers, *more_uses])
    features = [
        _FEATURE.format(text=str(formula), code=_code(formula), fill=float(fill))
        for formula, fill in zip(formulas, fills, strict=True)
    ]
    return _MODULE.format(
        imports=imports,
        features="\n".join(features) or "        pass",
        sources=sources,
        trimmed=schema.trimmed,
        reading="".join(f"    {line}\n" for line in reading),
        more=more,
        helpers=helpers,
    )


def reader_call(name: str, column: Column) -> str:
    options = "".join(f", {key}={value!r}" for key, value in column.options().items())
    return f"{type(column).reader.__name__}(table[{name!r}]{options})"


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
