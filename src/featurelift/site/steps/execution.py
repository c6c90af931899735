"""Carries out one step, in whichever process, and notes what it depended on."""

import dataclasses
import os
import pickle
import time
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from featurelift.site import values
from featurelift.site.declarations import Declaration, declared_in
from featurelift.site.listings import recording
from featurelift.site.project import Project
from featurelift.site.steps.dependencies import dependencies
from featurelift.site.steps.inputs import Input, Inputs
from featurelift.site.steps.own_code import blaming, loaded_files, own_code
from featurelift.site.steps.step import Outcome, Step, as_json
from featurelift.site.steps.tracing import Trace, tracing

_CLOCK_TICK = 0.02  # a file's time is taken from a coarser clock than ours


@dataclass(frozen=True)
class Call:
    """A step, with all that its functions may ask for."""

    project: Project
    step: Step
    needs: Mapping[str, bytes]  # pickled results

    def declarations(self) -> list[Declaration]:
        modules = map(import_module, dict(self.step.functions))
        return [
            each
            for module in modules
            for each in declared_in(module)
            if each.kind == self.step.kind and (module.__name__, each.name) in self.step.functions
        ]

    def fixtures(self) -> dict[str, Any]:
        """The value for each name that a function's parameter may have."""
        results = {name: pickle.loads(pickled) for name, pickled in self.needs.items()}
        locale = self.step.language and self.project.locale(self.step.language)
        r = values.of_lesson(self.step.lesson.name, results)
        return results | {"r": r, "locale": locale, "data": self.step.arguments.get("data")}

    def run(self) -> tuple[Declaration, Any]:
        """Call the step's only function."""
        (declaration,) = self.declarations()
        return declaration, called(declaration, self.fixtures())


def called(declaration: Declaration, fixtures: Mapping[str, Any]) -> Any:
    return declaration.function(**{name: fixtures[name] for name in declaration.parameters})


@dataclass(frozen=True)
class Execution:
    outcome: Outcome
    fingerprints: dict[Input, str] | None  # None if nothing could show it to be current
    seconds: float


def execute(call: Call) -> Execution:
    from threadpoolctl import threadpool_limits

    project, started = call.project, time.time()
    kind = import_module(f"featurelift.site.kinds.{call.step.kind}")
    with own_code(project), tracing() as trace, recording() as listings, blaming(project):
        call.declarations()  # the limit below holds only for libraries that are loaded
        # One thread: steps already run side by side, and sums must not depend on the core count.
        with threadpool_limits(1):
            entry = kind.carry_out(call)
    shown = {name: dataclasses.asdict(listing) for name, listing in listings.items()}
    modules = loaded_files(project) | {Path(__file__), Path(str(kind.__file__))}
    inputs = Inputs(project)
    found = {
        each: inputs.fingerprint(each) for each in dependencies(call.step, trace, modules, inputs)
    }
    files = {file for each in found for file in inputs.files_of(each)}
    repeatable = not trace.online and not _edited_since(started, files, trace)
    outcome = Outcome(entry | {"listings.json": as_json(shown)})
    return Execution(outcome, found if repeatable else None, time.time() - started)


def _edited_since(started: float, files: set[Path], trace: Trace) -> bool:
    """If so, the step may have seen either version."""
    times = (os.stat(file).st_mtime for file in set(map(str, files)) - trace.written)
    return any(started - _CLOCK_TICK <= moment <= time.time() for moment in times)
