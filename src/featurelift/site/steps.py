"""A step of the build: a function, what it needs, and the key under which its outcome is kept.

A step returns either a typed result (a dataclass) or files (a dict of bytes by name).
"""

import dataclasses
import json
import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from featurelift.site.cache import Files, contents, key_of
from featurelift.site.provenance import library_versions, source_files


@dataclass(frozen=True, eq=False)
class Step:
    name: str
    function: str  # "package.module:name", imported only if the step has to run
    needs: Mapping[str, "Step"] = field(default_factory=dict)  # arguments from other steps
    arguments: Mapping[str, Any] = field(default_factory=dict)  # plain JSON values
    reads: tuple[Path, ...] = ()  # files and folders that it opens, besides code
    tool_version: str = ""  # of a program that it runs
    uses_all_cores: bool = False

    def key(self) -> str:
        code = source_files(self.function.partition(":")[0])
        return key_of(
            self.function,
            self.arguments,
            {argument: step.key() for argument, step in self.needs.items()},
            contents([*code, *source_files(__name__), *self.reads]),
            library_versions(),
            self.tool_version,
        )


@dataclass(frozen=True)
class Outcome:
    """What a step left. Pages read only its JSON and files, so they load no heavy library."""

    entry: Files

    @property
    def files(self) -> Files:
        return {
            n.removeprefix("files/"): c for n, c in self.entry.items() if n.startswith("files/")
        }

    @property
    def summary(self) -> Any:
        """The typed result without its arrays and tables."""
        return json.loads(self.entry["summary.json"])

    @property
    def listings(self) -> dict[str, Any]:
        return dict(json.loads(self.entry["listings.json"]))

    @property
    def value(self) -> Any:
        stored = self.entry.get("value.pickle")
        return self.files if stored is None else pickle.loads(stored)


def execute(function: str, arguments: Mapping[str, Any], needs: Mapping[str, Outcome]) -> Outcome:
    from threadpoolctl import threadpool_limits

    from featurelift.site.listings import recording

    module, _, name = function.partition(":")
    call = getattr(import_module(module), name)
    inputs = {argument: outcome.value for argument, outcome in needs.items()}
    # One thread: steps already run side by side, and sums must not depend on the core count.
    with threadpool_limits(1), recording() as listings:
        value = call(**arguments, **inputs)
    entry = {"listings.json": json.dumps(_plain(listings)).encode()}
    if isinstance(value, dict):
        return Outcome(entry | {f"files/{name}": content for name, content in value.items()})
    summary = json.dumps(_plain(value)).encode()
    return Outcome(entry | {"value.pickle": pickle.dumps(value), "summary.json": summary})


_BULK = object()


def _plain(value: Any) -> Any:
    """JSON-ready data. Arrays and tables drop out, and so does what holds nothing else."""
    if dataclasses.is_dataclass(value):
        value = {f.name: getattr(value, f.name) for f in dataclasses.fields(value)}
    if isinstance(value, dict):
        kept = {str(k): plain for k, v in value.items() if (plain := _plain(v)) is not _BULK}
        return kept if not value or any(v is not None for v in kept.values()) else _BULK
    if isinstance(value, list | tuple):
        return [plain for v in value if (plain := _plain(v)) is not _BULK]
    if getattr(value, "ndim", None) == 0:
        return value.item()
    return value if isinstance(value, str | int | float | None) else _BULK
