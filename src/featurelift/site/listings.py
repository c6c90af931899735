"""Records the code that runs, and what it prints, so that a page can show exactly that."""

import ast
import inspect
import io
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Listing:
    imports: list[str]
    code: str
    output: str


_recorded: ContextVar[dict[str, Listing]] = ContextVar("listings")


@contextmanager
def recording() -> Iterator[dict[str, Listing]]:
    """Collect, by name, the listings that run inside the block."""
    listings: dict[str, Listing] = {}
    token = _recorded.set(listings)
    try:
        yield listings
    finally:
        _recorded.reset(token)


def listing(name: str) -> AbstractContextManager[None]:
    """Make the body of a `with` block a listing."""
    caller = sys._getframe(1)
    return _record_block(name, caller.f_code.co_filename, caller.f_lineno)


def list_functions(name: str, *functions: Callable[..., Any]) -> None:
    """Make the definitions of some functions a listing."""
    code = "\n\n".join(inspect.getsource(function) for function in functions)
    _keep(name, [*map(inspect.getfile, functions)], code, output="")


@contextmanager
def _record_block(name: str, file: str, line: int) -> Iterator[None]:
    lines, tree = _parse(file)
    block = next(n for n in ast.walk(tree) if isinstance(n, ast.With) and n.lineno == line)
    with redirect_stdout(io.StringIO()) as printed:
        yield
    code = textwrap.dedent("\n".join(lines[line : block.end_lineno]))
    _keep(name, [file], code, printed.getvalue())


def _keep(name: str, files: list[str], code: str, output: str) -> None:
    imports = sorted({line for file in files for line in _imports_for(code, file)})
    _recorded.get({})[name] = Listing(imports, code.strip(), output.rstrip())


def _imports_for(code: str, file: str) -> list[str]:
    """The module's imports that the code uses, less our own: a reader has only the listings."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    return [
        ast.unparse(
            ast.Import([alias])
            if isinstance(node, ast.Import)
            else ast.ImportFrom(node.module, [alias], 0)
        )
        for node in _parse(file)[1].body
        if isinstance(node, ast.Import | ast.ImportFrom)
        and not (getattr(node, "module", None) or "").startswith("featurelift.")
        for alias in node.names
        if (alias.asname or alias.name) in used
    ]


@cache
def _parse(file: str) -> tuple[list[str], ast.Module]:
    source = Path(file).read_text(encoding="utf-8")
    return source.splitlines(), ast.parse(source)
