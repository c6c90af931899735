"""How a formula's values move with its fitted constants."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from featurelift.fitting.sample import Sample, filled
from featurelift.formulas.editing import Path
from featurelift.formulas.operators import OPERATORS
from featurelift.formulas.tree import Formula


class Trace(NamedTuple):
    """A formula's values, with those of every part. A `softness` blurs `<` and `>`.

    Blurred, a threshold becomes a ramp that many standard deviations wide, and has a slope.
    """

    node: Formula
    values: Any
    parts: tuple["Trace", ...] = ()
    movable: bool = False  # whether a constant below changes the values smoothly
    steepness: float = 0.0

    @classmethod
    def of(cls, node: Formula, sample: Sample, softness: float = 0.0) -> "Trace":
        if node.op == "number":
            return cls(node, node.value, movable=node.role is not None)
        if not node.args:
            return cls(node, sample.read(node))
        parts = tuple(cls.of(arg, sample, softness) for arg in node.args)
        args = [part.values for part in parts]
        movable = any(part.movable for part in parts)
        if node.op in ("<", ">") and softness and movable:
            gap = args[0] - args[1]
            steepness = (1 if node.op == ">" else -1) / (softness * filled(gap).std())
            return cls(node, np.nan_to_num(expit(steepness * gap)), parts, True, steepness)
        if node.op == "and":
            return cls(node, args[0] * args[1], parts, movable)
        if node.op == "or":
            return cls(node, args[0] + args[1] - args[0] * args[1], parts, movable)
        smooth = node.op not in ("<", ">", "==", "!=", "not")
        return cls(node, OPERATORS[node.op].apply(args), parts, movable and smooth)

    def slopes(self, outer: Any = 1.0, path: Path = ()) -> dict[Path, Any]:
        """The derivative of the whole formula by each constant that moves it."""
        if not self.parts:
            return {path: outer} if self.movable else {}
        found: dict[Path, Any] = {}
        for index, part in enumerate(self.parts):
            if self.movable and part.movable:
                found |= part.slopes(outer * self._partial(index), (*path, index))
        return found

    def _partial(self, index: int) -> Any:
        own, other = self.parts[index].values, self.parts[index - 1].values
        match self.node.op, index:
            case ("+", _) | ("-", 0):
                return 1.0
            case ("-", 1) | ("neg", _):
                return -1.0
            case ("*" | "and", _):
                return other
            case ("or", _):
                return 1 - other
            case ("/", 0):
                return 1 / other
            case ("/", 1):
                return -self.values / own
            case ("^", 0):
                return other * own ** (other - 1)
            case ("^", 1):
                return self.values * np.log(other)
            case ("abs", _):
                return np.sign(own)
            case ("sqrt", _):
                return 0.5 / self.values
            case ("log", _):
                return 1 / own
            case ("exp", _):
                return self.values
            case ("min" | "max", _):
                return (own == self.values) * 1.0
            case ("<" | ">", _):
                return (1 - 2 * index) * self.steepness * self.values * (1 - self.values)
        raise NotImplementedError(self.node.op)
