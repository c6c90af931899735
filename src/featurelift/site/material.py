"""Computes every lesson, and gathers what its pages can show."""

import pickle
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from featurelift.errors import FeatureliftError
from featurelift.rendering import quarto
from featurelift.site import values
from featurelift.site.cache import Cache, Files, key_of
from featurelift.site.project import Project
from featurelift.site.steps.own_code import refuse_taken_names
from featurelift.site.steps.runner import Runner
from featurelift.site.steps.schedule import Schedule, make_schedule
from featurelift.site.steps.step import Outcome, Step


@dataclass(frozen=True)
class Material:
    schedules: list[Schedule]
    outcomes: Mapping[Step, Outcome]

    @property
    def steps(self) -> list[Step]:
        return [step for schedule in self.schedules for step in schedule.steps]

    def digest(self) -> str:
        return key_of(
            [(step.label, step.options, self.outcomes[step].digest) for step in self.steps]
        )

    def files(self) -> Files:
        return without_clashes("file", ((s.label, self.outcomes[s].files) for s in self.steps))

    def results(self, schedule: Schedule) -> values.Results:
        views = {
            name: pickle.loads(self.outcomes[step].entry["view.pickle"])
            for name, step in schedule.experiments.items()
        }
        return values.of_lesson(schedule.lesson.name, views)

    def listings(self, schedule: Schedule, language: str) -> dict[str, Any]:
        steps = (step for step in schedule.steps if step.language in (None, language))
        parts = ((step.label, self.outcomes[step].json("listings")) for step in steps)
        return without_clashes("listing", parts)


def compute(project: Project, cache: Cache, data: str | None) -> Material:
    refuse_taken_names(project)
    if data is not None and Path(data).exists():
        data = str(Path(data).resolve())  # lessons run in the project's folder
    outlines = {each: Step("outline", each, each.name) for each in project.lessons if each.module}
    with Runner(cache, project) as runner:
        runner.run(outlines.values())
        found = {lesson: runner.outcomes[step].json("outline") for lesson, step in outlines.items()}
        renderer = quarto.identity()
        schedules = [
            make_schedule(lesson, found.get(lesson, []), project.languages, data, renderer)
            for lesson in project.lessons
        ]
        experiments = [step for each in schedules for step in each.experiments.values()]
        if data is not None and not any("data" in step.arguments for step in experiments):
            raise FeatureliftError("No lesson here takes --data: each reads its own from data/.")
        runner.run(experiments)
        runner.run(step for each in schedules for step in each.claims)
        runner.run(step for each in schedules for step in each.products)
    return Material(schedules, runner.outcomes)


def without_clashes[T](what: str, parts: Iterable[tuple[str, Mapping[str, T]]]) -> dict[str, T]:
    """Join what several makers gave. Nothing is silently replaced by something else."""
    joined: dict[str, T] = {}
    makers: dict[str, str] = {}
    for maker, part in parts:
        for name, value in part.items():
            if joined.setdefault(name, value) != value:
                raise FeatureliftError(f"Both {makers[name]} and {maker} make the {what} '{name}'.")
            makers[name] = maker
    return joined
