"""The model that a report hands over. model.json, model.py and model.sql are all made from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from featurelift.arrays import Floats
from featurelift.formulas.additive import Additive, name_of
from featurelift.formulas.bounds import within
from featurelift.tables.dates import date_part
from featurelift.tables.schema import Category, Schema


@dataclass(frozen=True, eq=False)
class Model:
    target: str
    classes: tuple[str, ...]  # none for a target of numbers
    schema: Schema  # of the columns that the terms use
    date_parts: dict[str, tuple[str, str]]  # the date column and the part behind a derived name
    ranges: dict[str, tuple[float, float]]  # of the numbers in training, rounded outwards
    additive: Additive

    @property
    def outputs(self) -> list[str]:
        return ["prediction", *(f"probability_{name}" for name in self.classes)]

    def predict(self, table: Any, reasons: int = 0) -> pd.DataFrame:
        """`prediction` and, for classes, `probability_CLASS`, for each row of a later table.

        With `reasons`, also that many terms that move each row most, and their effects. The
        frame's `attrs` count the rows with an `unseen_level`, those `out_of_range`, and those
        `capped` at the ceiling of a model whose terms multiply.
        """
        frame = self.schema.apply(table)
        for name, (source, part) in self.date_parts.items():
            frame[name] = date_part(frame[source], part)
        scores = self.additive.scores(frame)
        answers = self.additive.respond(scores)
        columns: list[Any] = [answers]
        if self.classes:
            columns = [pd.Index(self.classes, dtype="str")[answers.argmax(axis=1)], *answers.T]
        result = pd.DataFrame(dict(zip(self.outputs, columns, strict=True)), index=frame.index)
        if reasons > 0:
            result = result.assign(**self._reasons(frame, answers, reasons))
        capped = int((within(self.additive.bounds, scores)[:, 0] > self.additive.ceiling).sum())
        result.attrs = self._novelties(frame) | {"capped": {"rows": capped, "columns": []}}
        return result

    def _reasons(self, frame: pd.DataFrame, answers: Floats, count: int) -> dict[str, Any]:
        """Effects are on the model's own scale; for classes, in favour of the predicted one."""
        terms, rows = self.additive.terms, np.arange(len(frame))
        chosen = answers.argmax(axis=1) if self.classes else np.ones(len(rows), dtype=int)
        best, effects = np.zeros((len(rows), 0), dtype=int), np.zeros((len(rows), 0))
        for place, term in enumerate(terms):
            each = term.of(frame)
            effect = each[rows, chosen] if each.shape[1] > 1 else each[:, 0] * (2 * chosen - 1)
            best, effects = np.c_[best, np.full(len(rows), place)], np.c_[effects, effect]
            order = np.argsort(-np.abs(effects), axis=1, kind="stable")[:, :count]
            best, effects = (np.take_along_axis(x, order, axis=1) for x in (best, effects))
        names, columns = pd.Index(list(map(name_of, terms)), dtype="str"), {}
        for rank in range(best.shape[1]):
            columns[f"reason_{rank + 1}"] = names[best[:, rank]]
            columns[f"effect_{rank + 1}"] = effects[:, rank].round(10)
        return columns

    def _novelties(self, frame: pd.DataFrame) -> dict[str, Any]:
        unseen = {
            name: frame[name].notna() & ~frame[name].isin(column.levels)
            for name, column in self.schema.columns.items()
            if isinstance(column, Category)
        }
        outside = {
            n: (frame[n] < low) | (frame[n] > high) for n, (low, high) in self.ranges.items()
        }
        return {
            kind: {
                "rows": int(np.any(list(marks.values()), axis=0).sum()),
                "columns": [name for name, marked in marks.items() if marked.any()],
            }
            for kind, marks in (("unseen_level", unseen), ("out_of_range", outside))
        }
