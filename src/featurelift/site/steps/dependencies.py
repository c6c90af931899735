"""All that a step's outcome depends on, from what it did and from what its code says."""

import os
import re
import site
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from featurelift import paths
from featurelift.site.project import Project
from featurelift.site.steps.imports import files_behind, texts_in
from featurelift.site.steps.inputs import Input, Inputs
from featurelift.site.steps.step import Step
from featurelift.site.steps.tracing import Trace

# Editing prose, a style or another lesson must not count just because the folder was named.
_NO_DATA = {"templates", "report", "docs", "src"}
_GENERATED = (".featurelift-build.json", "pyvenv.cfg")
_FONT_CACHE = re.compile(r"matplotlib[/\\](fontlist.*)?$")
_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
_FILE_NAME = re.compile(r".{0,300}(/.{0,200}|\w\.\w+)")


def dependencies(step: Step, trace: Trace, modules: set[Path], inputs: Inputs) -> list[Input]:
    """`modules` are the files of the code that ran, less the libraries'."""
    project = inputs.project
    code = files_behind(modules, [project.code, paths.PACKAGE.parent])
    code = {file for file in code if not is_library(file)}
    found = {inputs.named("file", file) for file in code}

    mentioned = set(trace.mentioned)
    if step.kind != "outline":
        # What a compiled library or another process reads is known only by its name in the code.
        own = [file for file in code if file.is_relative_to(project.code)]
        texts = {text for file in own for text in texts_in(file)}
        mentioned |= {path for text in texts for path in _paths_in(text, project)}
        found |= {Input("variable", "", text) for text in texts if _VARIABLE.fullmatch(text)}
        found.add(Input("data", "", step.lesson.name))

    for path in map(Path, trace.read | (mentioned - trace.written)):
        if is_library(path):
            continue
        if _holds_data(path, project):
            found.add(inputs.named("tree", path))
        elif not _is_above_a_library(path):
            found.add(inputs.named("file", path))
    listed = (Path(path) for path in trace.listed)
    found |= {inputs.named("listing", path) for path in listed if not is_library(path)}
    return sorted(found)


def is_library(path: str | Path) -> bool:
    """Whether a file is covered by the libraries' versions, or is the machine's own state."""
    text = str(path) + os.sep
    if text.startswith(f"{paths.PACKAGE}{os.sep}"):
        return False
    return text.startswith(_library_folders()) or bool(_FONT_CACHE.search(text))


def _is_above_a_library(path: Path) -> bool:
    """Some libraries walk up from their own files, through folders that a moved project lacks."""
    return any(Path(folder).is_relative_to(path) for folder in _library_folders())


@cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib", "scripts")]
    folders += [*(each for each in site.getsitepackages() if each.endswith("-packages"))]
    folders += [site.getusersitepackages(), "/proc", "/sys"]
    return (*(folder + os.sep for folder in folders), str(paths.user_cache() / "quarto"))


def _paths_in(text: str, project: Project) -> Iterator[str]:
    """What a text may name: a file, a folder, or the folder at the start of a pattern."""
    if "\0" in text:
        return
    for name in [text, *re.findall(r"""['"]([^'"]+)['"]""", text), *text.split()[1:]]:
        path = os.path.normpath(project.root / os.path.expanduser(name))
        if os.path.exists(path):
            if name == text or _FILE_NAME.fullmatch(name):
                yield path
        elif _FILE_NAME.fullmatch(name):
            if name == text:  # the code may be asking whether it exists
                yield path
            if "/" in name:
                yield str(next(each for each in Path(path).parents if os.path.isdir(each)))


def _holds_data(path: Path, project: Project) -> bool:
    if project.root not in path.parents or not os.path.isdir(path):
        return False
    top = path.relative_to(project.root).parts[0]
    generated = any((project.root / top / mark).exists() for mark in _GENERATED)
    return top not in _NO_DATA and not top.startswith(".") and not generated
