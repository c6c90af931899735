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


def bump(distance: Formula) -> Formula:
    return apply("exp", apply("neg", distance))


def core(formula: Formula) -> Formula:
    """The distance inside a bump; any other formula as it is."""
    return formula.args[0].args[0] if formula.op == "exp" else formula


def multiply(left: Formula, right: Formula) -> Formula:
    """The product of two formulas, as a person would write it."""
    if is_condition(left) and is_condition(right):
        return apply("and", left, right)
    if left.op == right.op == "exp":
        return bump(apply("+", core(left), core(right)))
    if left.op == "*" and is_condition(left.args[1]) and is_condition(right):
        return apply("*", left.args[0], apply("and", left.args[1], right))
    if left.op == "/" and not left.args[0].columns:
        return apply("/", right, left.args[1])
    if right.op == "/" and not right.args[0].columns:
        return apply("/", left, right.args[1])
    return apply("*", left, right)


def reductions(formula: Formula) -> Iterator[Formula]:
    """Every way to leave out one summand, factor, condition, alternative or hinge."""
    for path, node in walk(formula):
        parts = [arg for arg in node.args if arg.columns]
        if len(parts) == 1 and node.op in ("min", "max"):
            yield graft(formula, path, parts[0])
        if len(parts) > 1 and node.op in ("+", "*", "and", "or", "min"):
            for index in range(len(parts)):
                rest = (*parts[:index], *parts[index + 1 :])
                yield graft(formula, path, rest[0] if len(rest) == 1 else Formula(node.op, rest))
