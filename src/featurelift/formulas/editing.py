"""Walk and edit formulas. A path lists the argument to take at each level."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from featurelift.formulas.operators import Precedence
from featurelift.formulas.tree import Formula, apply

Path = tuple[int, ...]


def offset(value: float) -> Formula:
    """A fitted centre or threshold."""
    return Formula("number", value=float(value), role="offset")


def scale(value: float) -> Formula:
    """A fitted weight, width or power. It keeps its sign."""
    return Formula("number", value=float(value), role="scale")


def walk(formula: Formula, path: Path = ()) -> Iterator[tuple[Path, Formula]]:
    yield path, formula
    for index, arg in enumerate(formula.args):
        yield from walk(arg, (*path, index))


def constants(formula: Formula) -> dict[Path, Formula]:
    """The fitted numbers."""
    return {path: node for path, node in walk(formula) if node.role}


def node_at(formula: Formula, path: Path) -> Formula:
    return node_at(formula.args[path[0]], path[1:]) if path else formula


def graft(formula: Formula, path: Path, branch: Formula) -> Formula:
    """The formula with `branch` in place of the node at `path`."""
    if not path:
        return branch
    args = list(formula.args)
    args[path[0]] = graft(args[path[0]], path[1:], branch)
    return Formula(formula.op, tuple(args))


def with_values(formula: Formula, values: Mapping[Path, float]) -> Formula:
    for path, value in values.items():
        formula = graft(formula, path, replace(node_at(formula, path), value=float(value)))
    return formula


def is_condition(formula: Formula) -> bool:
    return formula.op == "missing" or formula.precedence < Precedence.SUM


def multiply(left: Formula, right: Formula) -> Formula:
    """The product of two formulas, as a person would write it."""
    if is_condition(left):
        return apply("and", left, right) if is_condition(right) else multiply(right, left)
    if left.op == "*" and is_condition(left.args[1]):
        value, condition = left.args
        if is_condition(right):
            return apply("*", value, apply("and", condition, right))
        return apply("*", multiply(value, right), condition)
    if left.op == "/" and left.args[1].columns and not is_condition(right):
        return apply("/", multiply(left.args[0], right), left.args[1])
    if right.op in ("*", "/") and right.args[1].columns:
        return apply(right.op, multiply(left, right.args[0]), right.args[1])
    return apply("*", left, right)


def reductions(formula: Formula) -> Iterator[Formula]:
    """Every way to leave out one summand, factor, condition, alternative, hinge or power."""
    for path, node in walk(formula):
        parts = [arg for arg in node.args if arg.columns]
        if len(parts) == 1 and node.op in ("min", "max", "^", "sqrt", "abs"):
            yield graft(formula, path, parts[0])
        if len(parts) > 1 and node.op in ("+", "-", "*", "/", "and", "or", "min"):
            for index in range(len(parts)):
                rest = (*parts[:index], *parts[index + 1 :])
                yield graft(formula, path, rest[0] if len(rest) == 1 else Formula(node.op, rest))


def is_plain_sum(formula: Formula) -> bool:
    return formula.op == "column" or (
        formula.op in ("+", "-") and all(map(is_plain_sum, formula.args))
    )


def in_order(formula: Formula, places: Mapping[str, int]) -> Formula:
    """With the columns of each plain sum in the table's order, those added before those taken."""
    if len(formula.columns) < 2:
        return formula
    if not is_plain_sum(formula):
        args = tuple(in_order(arg, places) for arg in formula.args)
        return formula if args == formula.args else Formula(formula.op, args)
    (_, total), *others = sorted(
        _summands(formula, "+"), key=lambda each: (each[0], places[each[1].name])
    )
    for sign, summand in others:
        total = apply(sign, total, summand)
    return total


def _summands(formula: Formula, sign: str) -> list[tuple[str, Formula]]:
    if not formula.args:
        return [(sign, formula)]
    inner = "+" if formula.op == sign else "-"
    return _summands(formula.args[0], sign) + _summands(formula.args[1], inner)
