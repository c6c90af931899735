"""What a formula must earn, and how much a reader can be asked to take in."""

import math

from featurelift.fitting.sample import Sample
from featurelift.formulas.editing import walk
from featurelift.formulas.tree import Formula

MAX_COLUMNS = 4
MAX_SIZE = 36
MAX_SHAPES = 2
_CONDITIONS = {"<", ">", "==", "!=", "in", "missing"}
_SHAPES = {"abs", "exp", "log", "max", "min", "sqrt"}


def price_of(formula: Formula, sample: Sample) -> float:
    """The fall in loss, in nats, that a formula must bring to be worth its freedom to fit noise.

    It pays for its weights, its choice of columns, its constants and categories, and most for
    its thresholds, each of which is the best of many.
    """
    nodes = [node for _, node in walk(formula)]
    choice = math.log(math.comb(sample.width, len(formula.columns)))
    details = sum(node.role is not None or node.op == "in" for node in nodes)
    thresholds = sum(node.op in ("<", ">") for node in nodes)
    return 0.5 * len(sample.targets) + 0.6 * (choice + details) + 2 * thresholds + len(nodes) / 50


def is_readable(formula: Formula) -> bool:
    """Whether a formula is one idea: short, in few columns, with no shape inside another."""
    if formula.op in ("<", ">") and not formula.args[1].columns and _is_distance(formula.args[0]):
        return True
    if _is_distance(formula):
        return True
    short = len(formula.columns) <= MAX_COLUMNS and formula.size <= MAX_SIZE
    nodes = [node for _, node in walk(formula)]
    shapes = sum(node.op in _SHAPES for node in nodes)
    return short and shapes <= MAX_SHAPES and not any(map(_nests, nodes))


def _nests(node: Formula) -> bool:
    inside = {part.op for arg in node.args for _, part in walk(arg)}
    if node.op in ("<", ">"):
        return bool(inside & _CONDITIONS) or "exp" in inside
    if node.op == "abs":
        return bool(inside & (_CONDITIONS | _SHAPES - {"log"}))
    if node.op == "^" and "^" in inside:
        return True
    return (node.op in _SHAPES or node.op == "^") and bool(inside & (_CONDITIONS | _SHAPES))


def _is_distance(formula: Formula) -> bool:
    return _is_plain_distance(formula) or _is_nearest_centre(formula)


def _is_plain_distance(formula: Formula) -> bool:
    if formula.op == "+":
        return all(map(_is_plain_distance, formula.args))
    return formula.op == "^" and len(formula.columns) == 1 and formula.size <= 7


def _is_nearest_centre(formula: Formula) -> bool:
    in_a_plane = formula.op == "min" and len(formula.columns) == 2
    return in_a_plane and all(map(_is_plain_distance, formula.args))
