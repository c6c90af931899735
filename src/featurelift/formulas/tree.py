"""A formula: one tree that yields a feature's values, its text and its code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from featurelift.formulas.operators import (
    ATOM,
    KEYWORDS,
    OPERATORS,
    POWER,
    SIGN,
    UNBOUNDED,
    Precedence,
)
from featurelift.tables.columns import finite, labels, named, numbers

WORD = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True, repr=False)
class Formula:
    """An operator with its arguments, or a leaf.

    The leaves are "number" (never negative), "column", "missing" and "in". The last three
    name a column, and "in" also lists the `categories` that make it true. While a formula
    is being fitted, a number with a `role` is free to move, and to be negative.
    """

    op: str
    args: tuple[Formula, ...] = ()
    value: float = 0.0
    name: str = ""
    categories: tuple[str, ...] = ()
    role: Literal["offset", "scale"] | None = None

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.args, self.value, self.name, self.categories, self.role))

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the cached hash, which holds only in the process that computed it."""
        return Formula, (self.op, self.args, self.value, self.name, self.categories, self.role)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The raw columns used, in order of appearance."""
        if not self.args:
            return () if self.op == "number" else (self.name,)
        return tuple(dict.fromkeys(name for arg in self.args for name in arg.columns))

    @property
    def nodes(self) -> tuple[Formula, ...]:
        """Itself and all its parts."""
        return (self, *self._parts)

    @cached_property
    def _parts(self) -> tuple[Formula, ...]:
        # A search makes formulas by the thousand, and one that held itself would wait for the GC.
        return sum((arg.nodes for arg in self.args), ())

    @cached_property
    def depth(self) -> int:
        return 1 + max((arg.depth for arg in self.args), default=0)

    @cached_property
    def size(self) -> int:
        """How much there is to read: operators, columns, numbers and categories."""
        return 1 + len(self.categories) + sum(arg.size for arg in self.args)

    def evaluate(self, frame: pd.DataFrame, strict: bool = False) -> np.ndarray:
        """One float a row: NaN where the formula has no finite value.

        With `strict`, a part that has no finite value is NaN at once, as it is NULL in SQL.
        """
        table = (
            frame
            if all(name in frame for name in self.columns) and frame.columns.is_unique
            else named(frame)
        )
        values = self.compute(lambda leaf: read_leaf(leaf, table[leaf.name]), strict)
        return finite(np.broadcast_to(values, len(table)))

    def compute(self, read: Callable[[Formula], np.ndarray], strict: bool = False) -> Any:
        """The raw floating-point result, given the values of the leaves that name a column."""
        with np.errstate(all="ignore"):
            return self._computed(read, strict)

    def _computed(self, read: Callable[[Formula], np.ndarray], strict: bool) -> Any:
        if not self.args:
            return np.float64(self.value) if self.op == "number" else read(self)
        values = OPERATORS[self.op].apply([arg._computed(read, strict) for arg in self.args])
        return finite(values) if strict and self.op in UNBOUNDED else values

    @property
    def precedence(self) -> int:
        if self.args:
            return OPERATORS[self.op].precedence
        return Precedence.COMPARISON if self.op == "in" else ATOM

    def layout(
        self, show: Callable[[Formula], str], rank: Callable[[Formula], int], power: str = "^"
    ) -> str:
        """Write a prefix or infix operator, with only the brackets that its arguments need."""
        own = self.precedence

        def part(arg: Formula, least: int) -> str:
            return show(arg) if rank(arg) >= least else f"({show(arg)})"

        if len(self.args) == 1:
            return ("-" if own == SIGN else "not ") + part(self.args[0], own)
        left, right = self.args
        if own == POWER:
            return f"{part(left, ATOM)}{power}{part(right, SIGN)}"
        chains = own != Precedence.COMPARISON
        return f"{part(left, own if chains else own + 1)} {self.op} {part(right, own + 1)}"

    def __str__(self) -> str:
        match self.op:
            case "number":
                return repr(self.value).removesuffix(".0")
            case "column":
                return _name_text(self.name)
            case "missing":
                return f"missing({_name_text(self.name)})"
            case "in":
                listed = ", ".join(_quoted(category, '"') for category in self.categories)
                test = f"== {listed}" if len(self.categories) == 1 else f"in ({listed})"
                return f"{_name_text(self.name)} {test}"
            case "not" if self.args[0].op == "in" and len(self.args[0].categories) == 1:
                leaf = self.args[0]
                return _name_text(leaf.name) + " != " + _quoted(leaf.categories[0], '"')
        if self.precedence == ATOM:
            return f"{self.op}({', '.join(map(str, self.args))})"
        return self.layout(str, lambda arg: arg.precedence)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"


def read_leaf(leaf: Formula, source: pd.Series) -> np.ndarray:
    """The values of a leaf, from the column that it names."""
    if leaf.op == "column":
        return numbers(source)
    found = source.isna() if leaf.op == "missing" else labels(source).isin(leaf.categories)
    return np.asarray(found, dtype=float)


def number(value: float) -> Formula:
    magnitude = Formula("number", value=abs(float(value)))
    return Formula("neg", (magnitude,)) if value < 0 else magnitude


def column(name: str) -> Formula:
    return Formula("column", name=name)


def among(name: str, *categories: str) -> Formula:
    return Formula("in", name=name, categories=categories)


def apply(op: str, *args: Formula | float) -> Formula:
    return Formula(op, tuple(arg if isinstance(arg, Formula) else number(arg) for arg in args))


def _name_text(name: str) -> str:
    bare = name.isidentifier() and WORD.fullmatch(name) and name not in KEYWORDS
    return name if bare else _quoted(name, "`")


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark * 2) + mark
