"""Imports a project's modules, always from their source as it is now, and blames their lines."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib import machinery, util
from pathlib import Path
from types import CodeType
from typing import Any

from featurelift.errors import FeatureliftError
from featurelift.site.project import Project
from featurelift.site.steps.dependencies import is_library


class _FreshLoader(machinery.SourceFileLoader):
    """Byte code is judged by size and whole seconds, so it can outlive a quick edit."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


@contextmanager
def own_code(project: Project) -> Iterator[None]:
    """Inside the block, the project's modules are imported anew, with whatever they read."""
    code = project.code

    def finder(folder: str) -> Any:
        if not Path(folder).is_relative_to(code):
            raise ImportError
        return machinery.FileFinder(folder, (_FreshLoader, [".py"]))

    for name in _modules_under(code):
        del sys.modules[name]
    for folder in [each for each in sys.path_importer_cache if Path(each).is_relative_to(code)]:
        del sys.path_importer_cache[folder]
    # Last on the path, so that no library gets a project's `random.py` for Python's own.
    if "lessons" not in project.settings.ours and str(code) not in sys.path:
        sys.path.append(str(code))
    sys.path_hooks.insert(0, finder)
    try:
        with chdir(project.root):
            yield
    finally:
        sys.path_hooks.remove(finder)


def loaded_files(project: Project) -> set[Path]:
    """The project's modules, and any others that are the author's and not an installed library."""
    own = set(_modules_under(project.code))
    return {
        Path(file)
        for name, file in _sources().items()
        if name in own or not (name.partition(".")[0] == "featurelift" or is_library(file))
    }


def refuse_taken_names(project: Project) -> None:
    """Importing such a module would silently give the library's."""
    if "lessons" in project.settings.ours:
        return
    for path in [*project.code.glob("[!._]*.py"), *project.code.glob("[!._]*/")]:
        spec = None if "." in path.stem or path.suffix not in ("", ".py") else _spec(path.stem)
        if spec and spec.origin and not Path(spec.origin).is_relative_to(project.code):
            raise FeatureliftError(
                f"{path}: Python or a library already has a module '{path.stem}'. Rename yours."
            )


@contextmanager
def blaming(project: Project) -> Iterator[None]:
    """Turn an error in the author's code into a message with their file and line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        message = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno))
            message = f"{type(error).__name__}: {error.msg}"
        own = [frame for frame in frames if Path(frame[0]).is_relative_to(project.code)]
        if isinstance(error, FeatureliftError):
            if not own or own[-1] == frames[-1]:  # the lesson's own word to whoever builds it
                raise
            message = str(error)
        elif not own:
            raise
        *callers, (file, line) = dict.fromkeys(own)
        trail = "".join(f"\n  called from {f}:{n}" for f, n in reversed(callers[-5:]))
        raise FeatureliftError(f"{file}:{line}: {message.removesuffix(': ')}{trail}") from None


def _spec(name: str) -> machinery.ModuleSpec | None:
    return sys.modules[name].__spec__ if name in sys.modules else util.find_spec(name)


def _sources() -> dict[str, str]:
    # Not getattr: a lazy module would import something to answer.
    files = {n: getattr(m, "__dict__", {}).get("__file__") for n, m in list(sys.modules.items())}
    return {
        n: f for n, f in files.items() if isinstance(f, str) and f.endswith(".py") and n[:2] != "__"
    }


def _modules_under(folder: Path) -> list[str]:
    # A package of lessons keeps its own __init__, which is not part of any of them.
    top = str(folder / "__init__.py")
    inside = top.removesuffix("__init__.py")
    return [name for name, file in _sources().items() if file.startswith(inside) and file != top]
