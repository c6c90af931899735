"""Runs the steps that the cache lacks, side by side, each after those it needs."""

import os
import time
from collections.abc import Iterable, Iterator
from typing import Self

from featurelift import progress
from featurelift.errors import FeatureliftError
from featurelift.site.cache import Cache
from featurelift.site.project import Project
from featurelift.site.steps.execution import Call, Execution, execute
from featurelift.site.steps.step import Outcome, Step
from featurelift.site.steps.store import Store

_MOST_WORKERS = 4  # each holds the scientific libraries in memory
_WORKER_START = 2.0  # seconds, about, that a worker takes to import them


class Runner:
    def __init__(self, cache: Cache, project: Project) -> None:
        self.outcomes: dict[Step, Outcome] = {}
        self._project, self._store = project, Store(cache, project)
        self._has_workers = False

    def __enter__(self) -> Self:
        os.environ.setdefault("LOKY_MAX_CPU_COUNT", str(_MOST_WORKERS))
        os.environ["MPLBACKEND"] = "agg"  # a lesson that draws through pyplot opens no window
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_workers:
            from joblib.externals.loky import get_reusable_executor

            get_reusable_executor(reuse=True).shutdown(kill_workers=True)

    def run(self, steps: Iterable[Step]) -> None:
        """The steps that these need must be among them, or have run."""
        waiting = list(steps)
        while ready := self._ready(waiting):
            batch = [step for step in ready if step.options.get("all_cores")][:1] or list(ready)
            with progress.waiting(", ".join(step.label for step in batch)):
                for step, done in self._execute(batch):
                    if done.fingerprints is not None:
                        self._store.put(ready[step], done.fingerprints, done.outcome)
                    self.outcomes[step] = done.outcome
                    progress.done(step.label, done.seconds)

    def _ready(self, steps: list[Step]) -> dict[Step, str]:
        """Take all that the cache has. Returns the recipes of the steps that can run now."""
        ready: dict[Step, str] = {}
        while fresh := [
            step
            for step in steps
            if step not in self.outcomes and step not in ready
            if all(need in self.outcomes for need in step.needs.values())
        ]:
            for step in fresh:
                needs = {name: self.outcomes[need] for name, need in step.needs.items()}
                recipe = self._store.recipe(step, needs)
                if outcome := self._store.get(recipe):
                    self.outcomes[step] = outcome
                else:
                    ready[step] = recipe
        return ready

    def _execute(self, steps: list[Step]) -> Iterator[tuple[Step, Execution]]:
        from joblib import Parallel, delayed, parallel_config
        from joblib.externals.loky import BrokenProcessPool

        started = time.perf_counter()
        # Idle workers leave soon, so a killed build leaves nothing running.
        with parallel_config("loky", idle_worker_timeout=15, inner_max_num_threads=1):
            while steps and self._is_quicker_here(steps, time.perf_counter() - started):
                step, *steps = steps
                self._has_workers |= bool(step.options.get("all_cores"))
                yield step, execute(self._call(step))
            if not steps:
                return
            self._has_workers = True
            parallel = Parallel(n_jobs=-1, batch_size=1, return_as="generator")
            try:
                calls = (delayed(execute)(self._call(step)) for step in steps)
                yield from zip(steps, parallel(calls), strict=True)
            except BrokenProcessPool:
                labels = ", ".join(step.label for step in steps if step not in self.outcomes)
                raise FeatureliftError(
                    f"Python crashed or ran out of memory in: {labels}"
                ) from None

    def _is_quicker_here(self, steps: list[Step], seconds: float) -> bool:
        """A small project is done before workers would have started."""
        if len(steps) == 1 or steps[0].kind in ("outline", "claim"):
            return True
        return steps[0].kind != "experiment" and not self._has_workers and seconds < _WORKER_START

    def _call(self, step: Step) -> Call:
        needs = {name: self.outcomes[n].entry["value.pickle"] for name, n in step.needs.items()}
        return Call(self._project, step, needs)
