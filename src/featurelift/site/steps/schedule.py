"""From the outline of a lesson to its steps."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from featurelift.site.project import Lesson
from featurelift.site.steps.step import Step


@dataclass(frozen=True)
class Schedule:
    lesson: Lesson
    experiments: dict[str, Step]
    claims: list[Step]  # one for all of them, or none
    products: list[Step]  # figures, exercises and other files

    @property
    def steps(self) -> list[Step]:
        return [*self.experiments.values(), *self.claims, *self.products]

    def named(self, kind: str) -> set[str]:
        return {name for step in self.steps if step.kind == kind for _, name in step.functions}


def make_schedule(
    lesson: Lesson,
    outline: list[dict[str, Any]],
    languages: list[str],
    data: str | None,
    quarto: str,
) -> Schedule:
    """`quarto` tells one Quarto from another: a function that makes files may render pages."""
    declared = {part["name"]: part for part in outline if part["kind"] == "experiment"}

    def step(name: str, parts: list[dict[str, Any]], language: str | None = None) -> Step:
        kind, wanted = parts[0]["kind"], {each for part in parts for each in part["parameters"]}
        needs = {each: experiment(each) for each in declared if wanted & {each, "r"}}
        arguments: Mapping[str, Any] = {
            **({"data": data} if "data" in wanted else {}),
            **({"quarto": quarto} if kind == "files" else {}),
        }
        functions = tuple((part["module"], part["name"]) for part in parts)
        return Step(kind, lesson, name, functions, needs, language, arguments, parts[0]["options"])

    @cache
    def experiment(name: str) -> Step:
        return step(name, [declared[name]])

    def products() -> Iterator[Step]:
        for part in outline:
            if part["kind"] not in ("experiment", "claim"):
                translated = part["kind"] == "figure" or "locale" in part["parameters"]
                for language in [*languages] if translated else [None]:
                    yield step(part["name"], [part], language)

    claims = [part for part in outline if part["kind"] == "claim"]
    return Schedule(
        lesson,
        {name: experiment(name) for name in declared},
        [step(lesson.name, claims)] if claims else [],
        list(products()),
    )
