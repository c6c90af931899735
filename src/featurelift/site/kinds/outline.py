"""What a lesson declares. It is cached like any step, so a prose edit imports no lesson."""

import graphlib
import pkgutil
import re
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from featurelift.site.cache import Files
from featurelift.site.declarations import Declaration, declared_in
from featurelift.site.steps.execution import Call
from featurelift.site.steps.step import as_json

_OFFERED = {"experiment": ["data"], "figure": ["r", "locale"], "files": ["r", "locale"]}


def carry_out(call: Call) -> Files:
    found = [
        (module.__name__, each)
        for module in _modules(str(call.step.lesson.module))
        for each in declared_in(module)
    ]
    _check([each for _, each in found])
    outline = [
        {"module": module, "parameters": each.parameters}
        | {"kind": each.kind, "name": each.name, "options": each.options}
        for module, each in found
    ]
    return {"outline.json": as_json(outline)}


def _modules(name: str) -> Iterator[ModuleType]:
    yield (module := import_module(name))
    for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
        yield from _modules(f"{name}.{inner.name}")


def _check(declarations: list[Declaration]) -> None:
    experiments = {each.name: each for each in declarations if each.kind == "experiment"}
    first: dict[tuple[str, str], Declaration] = {}
    for each in declarations:
        if (other := first.setdefault((each.kind, each.name), each)) is not each:
            raise each.error(f"has the name of another, at {other.place}.")
        if not re.fullmatch(r"\w[\w.-]*", each.name):
            raise each.error("needs a name of letters, digits, - and _.")
        if each.kind == "experiment" and each.name in ("r", "locale", "data"):
            raise each.error("needs another name: this one is kept for a parameter.")
        offered = [*_OFFERED.get(each.kind, ["r"]), *experiments]
        if unknown := [name for name in each.parameters if name not in offered]:
            raise each.error(f"asks for '{unknown[0]}', but can have only: {', '.join(offered)}.")
    try:
        graphlib.TopologicalSorter({n: e.parameters for n, e in experiments.items()}).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1]
        raise experiments[circle[0]].error(f"needs itself: {' -> '.join(circle)}.") from None
