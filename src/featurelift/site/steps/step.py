"""A step of the build, and what it leaves."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from featurelift.site.cache import Files, key_of
from featurelift.site.project import Lesson

FILES = "files/"


@dataclass(frozen=True, eq=False)
class Step:
    kind: str  # the module under site/kinds that carries it out
    lesson: Lesson
    name: str
    functions: tuple[tuple[str, str], ...] = ()  # the module and the declared name of each
    needs: Mapping[str, Step] = field(default_factory=dict)  # experiments, by name
    language: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)  # from outside the lesson's code
    options: Mapping[str, Any] = field(default_factory=dict)  # of its decorator

    @property
    def label(self) -> str:
        language = f" ({self.language})" if self.language else ""
        return f"{self.kind} {self.lesson.qualified(self.name)}{language}"


@dataclass(frozen=True)
class Outcome:
    entry: Files

    @cached_property
    def digest(self) -> str:
        return key_of(self.entry)

    @property
    def files(self) -> Files:
        """What goes into the site, by address."""
        return {n.removeprefix(FILES): c for n, c in self.entry.items() if n.startswith(FILES)}

    def json(self, name: str) -> Any:
        return json.loads(self.entry[f"{name}.json"])


def as_json(value: Any) -> bytes:
    return json.dumps(value, allow_nan=False, separators=(",", ":")).encode()
