"""Finds a step's outcome in the cache, if all that it depended on is as it was.

What a step reads is known only once it has run. So its recipe leads to the lists of inputs that
past runs had, and the recipe with those inputs' fingerprints leads to an outcome.
"""

import json
from collections.abc import Mapping

from featurelift.site.cache import Cache, key_of
from featurelift.site.project import Project
from featurelift.site.steps.inputs import Input, Inputs, installed_libraries
from featurelift.site.steps.step import Outcome, Step, as_json

_LISTS = 8  # of inputs, for one recipe: branches and other projects take turns


class Store:
    def __init__(self, cache: Cache, project: Project) -> None:
        self._cache = cache
        self._inputs = Inputs(project)
        self._libraries = installed_libraries()

    def recipe(self, step: Step, needs: Mapping[str, Outcome]) -> str:
        return key_of(
            [step.kind, step.name, step.functions, step.language, step.arguments, step.options],
            [step.lesson.name, step.lesson.module, step.lesson.is_front],
            {name: outcome.digest for name, outcome in needs.items()},
            self._libraries,
        )

    def get(self, recipe: str) -> Outcome | None:
        for inputs in self._lists(recipe):
            key = key_of(recipe, [(each, self._inputs.fingerprint(each)) for each in inputs])
            if (entry := self._cache.get(key)) is not None:
                return Outcome(entry)
        return None

    def put(self, recipe: str, fingerprints: Mapping[Input, str], outcome: Outcome) -> None:
        self._cache.put(key_of(recipe, list(fingerprints.items())), outcome.entry)
        inputs = list(fingerprints)
        lists = [inputs, *(each for each in self._lists(recipe) if each != inputs)]
        self._cache.put(recipe, {"inputs.json": as_json(lists[:_LISTS])})

    def _lists(self, recipe: str) -> list[list[Input]]:
        entry = self._cache.get(recipe)
        lists = json.loads(entry["inputs.json"]) if entry else []
        return [[Input(*each) for each in inputs] for inputs in lists]
