"""Three columns that matter together, although no two of them do."""

from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from featurelift.fitting.families.scene import Scene
from featurelift.formulas.editing import is_condition, multiply
from featurelift.formulas.tree import Formula, apply

BUDGET = 3e9  # multiplications in one scan
ROWS = 2_000


def triples(scene: Scene) -> Iterator[Formula]:
    owned = [
        (name, place, line[:ROWS])
        for name in scene.ranking
        for place, line in enumerate(scene.columns.plain[name])
    ][: int(np.cbrt(3 * BUDGET / ROWS))]
    if len(owned) < 3:
        return
    lines = np.array([line for *_, line in owned], dtype=np.float32)
    lines = (lines - lines.mean(axis=1, keepdims=True)) / (lines.std(axis=1, keepdims=True) + 0.1)
    codes = np.unique([name for name, *_ in owned], return_inverse=True)[1]
    found = []
    for first in range(len(lines) - 2):
        rest = first + 1 + np.flatnonzero(codes[first + 1 :] != codes[first])
        pulls = (lines[rest] * (lines[first] * scene.scorer.residuals[0, :ROWS])) @ lines[rest].T
        if (rough := np.abs(pulls) * (codes[rest, None] < codes[rest])).any():
            found.append(
                (rough.max(), first, *sorted(rest[list(divmod(rough.argmax(), len(rest)))]))
            )
    for _, *members in sorted(found, reverse=True)[:2]:
        forms = [scene.columns.factors(owned[m][0]).items[owned[m][1]].forms() for m in members]
        if all(is_condition(form[0]) for form in forms):
            yield reduce(partial(apply, "!="), [form[0] for form in forms])
        for side in (0, -1):
            yield reduce(multiply, [form[side] for form in forms])
