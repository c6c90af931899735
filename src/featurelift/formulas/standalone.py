"""Copy functions of this package, with all that they use, into code that runs without it.

That code also runs on Python 3.11, so the functions that are copied keep to it.
"""

import ast
import inspect
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

_PACKAGE = __name__.partition(".")[0]


def source_of(functions: Iterable[Callable[..., object]]) -> tuple[str, str]:
    """The imports and the definitions, each definition after those that it needs."""
    imports = {"import numpy as np", "import pandas as pd"}
    homes: dict[str, str] = {}
    definitions = []

    def copy(module: str, name: str) -> None:
        lines, bindings = _parsed(module)
        match statement := bindings.get(name):
            case ast.ImportFrom(module=str(origin)) if origin.startswith(_PACKAGE):
                copy(origin, name)
            case ast.ImportFrom(module=origin):
                imports.add(f"from {origin} import {name}")
            case ast.Import():
                imports.add(ast.unparse(statement))
            case ast.stmt() if name in homes:
                assert homes[name] == module, f"{name} is defined in {module} and {homes[name]}"
            case ast.stmt():
                homes[name] = module
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name):
                        copy(module, node.id)
                definitions.append("\n".join(lines[statement.lineno - 1 : statement.end_lineno]))

    for function in functions:
        copy(function.__module__, function.__name__)
    outside = sorted(line for line in imports if " as " in line)
    standard = sorted(imports - set(outside), key=lambda line: (line.startswith("from"), line))
    groups = ["\n".join(group) for group in (standard, outside) if group]
    return "\n\n".join(groups), "\n\n\n".join(definitions) + "\n"


@cache
def _parsed(module: str) -> tuple[list[str], dict[str, ast.stmt]]:
    """A module's lines, and the statement that binds each of its names."""
    source = inspect.getsource(import_module(module))
    bindings: dict[str, ast.stmt] = {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
                bindings |= {alias.asname or alias.name: statement for alias in aliases}
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
            ):
                bindings[name] = statement
    return source.split("\n"), bindings
