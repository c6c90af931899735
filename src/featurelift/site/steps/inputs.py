"""The things that a step can depend on, each with a name and a fingerprint.

A name holds no place on this machine unless the thing lies outside the project, so a project
that is moved or cloned still finds its results.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from featurelift import paths
from featurelift.site.cache import files_under, key_of
from featurelift.site.project import Project

Aspect = Literal["file", "listing", "tree", "data", "variable"]


class Input(NamedTuple):
    aspect: Aspect
    root: str
    name: str


@dataclass
class Inputs:
    """Reads each thing once."""

    project: Project
    _known: dict[Input, str] = field(default_factory=dict)

    @cached_property
    def _roots(self) -> dict[str, Path]:
        return {"project": self.project.root, "package": paths.PACKAGE, "bundle": paths.PROJECT}

    def named(self, aspect: Aspect, path: Path) -> Input:
        around = [name for name, root in self._roots.items() if path.is_relative_to(root)]
        if not around:
            return Input(aspect, "", str(path))
        root = max(around, key=lambda name: len(self._roots[name].parts))
        return Input(aspect, root, path.relative_to(self._roots[root]).as_posix())

    def fingerprint(self, thing: Input) -> str:
        if thing not in self._known:
            try:
                self._known[thing] = self._read(thing)
            except (OSError, ValueError) as error:  # a step could not have read it either
                self._known[thing] = type(error).__name__
        return self._known[thing]

    def files_of(self, thing: Input) -> Iterator[Path]:
        """The files whose contents make up the fingerprint."""
        path = self._path(thing)
        if thing.aspect == "file" and os.path.isfile(path):
            yield path
        elif thing.aspect in ("tree", "data"):
            for place in [path] if thing.aspect == "tree" else self.project.own_data(thing.name):
                yield from [place] if place.is_file() else files_under(place)

    def _path(self, thing: Input) -> Path:
        return self._roots[thing.root] / thing.name if thing.root else Path(thing.name)

    def _read(self, thing: Input) -> str:
        path = self._path(thing)
        if thing.aspect == "variable":
            return key_of(os.environ.get(thing.name))
        if thing.aspect == "listing":
            return key_of(sorted({each.name for each in path.iterdir()} - {"__pycache__"}))
        if thing.aspect != "file":
            files = [self.named("file", file) for file in self.files_of(thing)]
            return key_of([(file.name, self.fingerprint(file)) for file in files])
        if not path.is_file():
            return "other" if path.exists() else "absent"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def installed_libraries() -> str:
    """A digest of every library's version: a lesson may import any of them."""
    folders = (Path(entry) for entry in sys.path if entry)
    found = {path.name for folder in folders for path in folder.glob("*.*-info")}
    return key_of(sys.version, sorted(found))
