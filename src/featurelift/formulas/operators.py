"""The operators of the formula language: how each binds and what it computes."""

from collections.abc import Callable
from enum import IntEnum
from functools import reduce
from typing import Any, NamedTuple

import numpy as np


class Precedence(IntEnum):
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    SIGN = 7
    POWER = 8
    ATOM = 9


SIGN, POWER, ATOM = Precedence.SIGN, Precedence.POWER, Precedence.ATOM
UNBOUNDED = frozenset({"/", "^", "log", "exp"})  # may make an infinity of finite numbers
KEYWORDS = frozenset({"and", "or", "not", "in"})


class Operator(NamedTuple):
    precedence: Precedence
    function: Callable[..., Any]
    arity: int | None = 2  # None: two or more

    def apply(self, args: list[Any]) -> Any:
        return self.function(args[0]) if len(args) == 1 else reduce(self.function, args)


def _truth(values: Any) -> Any:
    return np.abs(values) > 0


def _comparison(test: np.ufunc) -> Operator:
    return Operator(Precedence.COMPARISON, lambda a, b: test(a, b) * 1.0)


OPERATORS = {
    "or": Operator(Precedence.OR, lambda a, b: (_truth(a) | _truth(b)) * 1.0),
    "and": Operator(Precedence.AND, lambda a, b: (_truth(a) & _truth(b)) * 1.0),
    "not": Operator(Precedence.NOT, lambda a: 1.0 - _truth(a), 1),
    "<": _comparison(np.less),
    "<=": _comparison(np.less_equal),
    ">": _comparison(np.greater),
    ">=": _comparison(np.greater_equal),
    "==": _comparison(np.equal),
    "!=": _comparison(np.not_equal),
    "+": Operator(Precedence.SUM, np.add),
    "-": Operator(Precedence.SUM, np.subtract),
    "*": Operator(Precedence.PRODUCT, np.multiply),
    "/": Operator(Precedence.PRODUCT, np.divide),
    "neg": Operator(SIGN, np.negative, 1),
    "^": Operator(POWER, pow),
    "abs": Operator(ATOM, np.abs, 1),
    "sqrt": Operator(ATOM, np.sqrt, 1),
    "log": Operator(ATOM, np.log, 1),
    "exp": Operator(ATOM, np.exp, 1),
    "sin": Operator(ATOM, np.sin, 1),
    "cos": Operator(ATOM, np.cos, 1),
    "atan2": Operator(ATOM, np.arctan2),
    "min": Operator(ATOM, np.minimum, None),
    "max": Operator(ATOM, np.maximum, None),
}
