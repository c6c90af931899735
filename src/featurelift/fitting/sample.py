"""The rows that the search works on, as plain arrays."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.linalg import helmert

from featurelift.formulas.tree import Formula
from featurelift.tables.columns import finite, labels, numbers
from featurelift.tables.summaries import common_categories, holds_numbers, median, tame_range

MAX_BASE_COLUMNS = 100


@dataclass(eq=False)
class Sample:
    """Arrays run along the rows on their last axis."""

    numbers: dict[str, np.ndarray]  # NaN where missing or wild
    codes: dict[str, np.ndarray]  # positions in `categories`; -1 if rare, -2 if missing
    categories: dict[str, list[str]]
    targets: np.ndarray  # a 0/1 line for each class
    base: np.ndarray  # a line of ones, then the plain model's standardised columns
    base_penalty: float = 1.0  # on the weights of `base`; 1 in the final model
    _leaves: dict[Formula, np.ndarray] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: pd.DataFrame, classes: np.ndarray) -> Self:
        numeric, codes, categories = {}, {}, {}
        for name, column in frame.items():
            if holds_numbers(column):
                values = numbers(column)
                low, high = tame_range(values)
                numeric[name] = np.where((low <= values) & (values <= high), values, np.nan)
            else:
                categories[name] = common_categories(column)
                found = pd.Index(categories[name], dtype="string").get_indexer(labels(column))
                codes[name] = np.where(column.isna(), -2, found).astype(np.int8)
        targets = (classes == np.unique(classes)[:, None]).astype(float)
        return cls(numeric, codes, categories, targets, _base(numeric, codes, targets))

    def __len__(self) -> int:
        return int(self.targets.shape[1])

    @property
    def width(self) -> int:
        return len(self.numbers) + len(self.codes)

    @cached_property
    def contrasts(self) -> np.ndarray:
        """Turns K - 1 free logits into K, under the same penalty as scikit-learn's."""
        classes = len(self.targets)
        return np.array([[-0.5], [0.5]]) if classes == 2 else np.asarray(helmert(classes).T)

    def take(self, rows: np.ndarray | slice) -> "Sample":
        return Sample(
            {name: values[rows] for name, values in self.numbers.items()},
            {name: values[rows] for name, values in self.codes.items()},
            self.categories,
            np.ascontiguousarray(self.targets[:, rows]),
            np.ascontiguousarray(self.base[:, rows]),
            self.base_penalty,
        )

    def read(self, leaf: Formula) -> np.ndarray:
        if leaf.op == "column":
            return self.numbers[leaf.name]
        if leaf not in self._leaves:
            self._leaves[leaf] = self._test(leaf)
        return self._leaves[leaf].astype(float)

    def _test(self, leaf: Formula) -> np.ndarray:
        if leaf.name in self.numbers:
            return np.asarray(np.isnan(self.numbers[leaf.name]))
        wanted = [self.categories[leaf.name].index(category) for category in leaf.categories]
        return np.isin(self.codes[leaf.name], wanted or [-2])


def filled(values: np.ndarray) -> np.ndarray:
    """The values, with their median where one is missing."""
    return values if np.isfinite(values.sum()) else finite(values, median(values))


def standardised(lines: np.ndarray) -> np.ndarray:
    """Each line with mean 0 and variance 1; zeros for a line that is constant or overflows."""
    mean = lines.mean(axis=-1, keepdims=True)
    centred = lines - mean
    spread = np.sqrt(np.vecdot(centred, centred)[..., None] / lines.shape[-1])
    varies = (spread > 1e-12 * np.abs(mean)) & (spread < np.inf)
    centred /= spread
    centred[~varies[..., 0]] = 0
    return np.asarray(centred)


def _base(
    numeric: dict[str, np.ndarray], codes: dict[str, np.ndarray], targets: np.ndarray
) -> np.ndarray:
    """The plain model's columns; of a wide table, those most related to the class."""
    lines = [filled(values) for values in numeric.values()]
    for values in codes.values():
        lines += [values == code for code in np.unique(values) if code != -1]
    classes = standardised(targets)
    relevance = np.array([np.square(classes @ standardised(line * 1.0)).sum() for line in lines])
    kept = np.sort(np.argsort(-relevance, kind="stable")[:MAX_BASE_COLUMNS])
    return np.array([np.ones(targets.shape[1]), *(standardised(lines[i] * 1.0) for i in kept)])
