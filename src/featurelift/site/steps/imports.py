"""What source code refers to: the modules that it imports and the texts that it spells out."""

import ast
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class _Source:
    imports: list[tuple[int, str, list[str]]]  # leading dots, module, names
    texts: set[str]
    homes: dict[str, str]  # of a package that imports each of its names on first use


def files_behind(files: Iterable[Path], folders: list[Path]) -> set[Path]:
    """These files, and all under `folders` that they import, however indirectly."""
    everywhere = tuple(map(str, folders))
    source, file_of = cache(_source), cache(_file_of)

    def homes(module: str, roots: tuple[str, ...]) -> dict[str, str]:
        return source(file).homes if (file := file_of(module, roots)) else {}

    def imported_by(file: Path) -> Iterator[Path | None]:
        # A lazy package's own imports are for type checkers.
        for dots, module, names in [] if source(file).homes else source(file).imports:
            roots = (str(file.parents[dots - 1]),) if 0 < dots <= len(file.parents) else everywhere
            named = [f"{module}.{name}".strip(".*") for name in names or [""]]
            named += [home for each in named for home in homes(each, roots).values()]
            named += [home for name, home in homes(module, roots).items() if name in names]
            for parts in (each.split(".") for each in named):
                yield from (file_of(".".join(parts[: n + 1]), roots) for n in range(len(parts)))

    seen: set[Path] = set()
    waiting = set(files)
    while waiting:
        seen.add(file := waiting.pop())
        waiting |= set(filter(None, imported_by(file))) - seen
    return seen


def _file_of(module: str, roots: tuple[str, ...]) -> Path | None:
    name = module.replace(".", "/")
    places = (f"{root}/{name}{end}" for root in roots for end in ("/__init__.py", ".py"))
    return next((Path(place) for place in places if name and os.path.isfile(place)), None)


def texts_in(file: Path) -> set[str]:
    return _source(file).texts


def _source(file: Path) -> _Source:
    return _parsed(file.read_bytes())


@cache
def _parsed(code: bytes) -> _Source:
    source = _Source([], set(), {})
    try:
        tree = ast.parse(code)
    except SyntaxError, ValueError:  # the step did not import it, or it would have failed
        return source
    docstrings = set()
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant() as docstring):
                docstrings.add(docstring)
            case ast.Import(names):
                source.imports.extend((0, alias.name, []) for alias in names)
            case ast.ImportFrom(module, names, dots):
                source.imports.append((dots, module or "", [alias.name for alias in names]))
            case ast.Constant(str(text)) if node not in docstrings:
                source.texts.add(text)
            case ast.Assign([ast.Name("_LAZY_HOMES")], value):
                source.homes.update(ast.literal_eval(value))
    return source
