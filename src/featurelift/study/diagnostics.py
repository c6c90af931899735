"""How the model behaves on the held-out rows. Everything is counted in groups, never by row."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from featurelift.arrays import Floats, Ints
from featurelift.study.outcomes import Outcome
from featurelift.tables.limits import MIN_CELL

THRESHOLDS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
_LISTED_CLASSES = 12
_ROWS_A_GROUP, _GROUPS = 25, 12
_DRIFT = 0.2  # standard deviations of the target


@dataclass(frozen=True)
class Group:
    """Rows with like predictions. Four fifths of their actual values lie between the ends."""

    rows: int
    predicted: float
    actual: float
    low: float
    high: float


@dataclass(frozen=True)
class Threshold:
    """What follows from flagging the rows whose chance of the positive class is at least this."""

    chance: float
    caught: int
    missed: int
    false_alarms: int


@dataclass(frozen=True)
class Checks:
    groups: list[Group]
    typical_error: float  # the median gap between a row's prediction and its actual value
    thresholds: list[Threshold]  # these two are empty for a target of numbers
    confusion: list[list[int]]  # [true class][predicted class]


@dataclass(frozen=True)
class Drift:
    """The target's mean, or the share of the class that moved most, in earlier and later rows."""

    before: float
    after: float
    label: int | None


def checks(outcome: Outcome, y: np.ndarray, predicted: Floats) -> Checks:
    watched, actual = outcome.watched(predicted), outcome.actual(y)
    error = float(np.median(np.abs(watched - actual)))
    if not outcome.names:
        return Checks(_groups(watched, actual), error, [], [])
    confusion = np.zeros((len(outcome.names),) * 2, dtype=int)
    np.add.at(confusion, (y, predicted.argmax(axis=1)), 1)
    return Checks(
        _groups(watched, actual), error, _thresholds(watched, actual > 0), confusion.tolist()
    )


def drift(outcome: Outcome, earlier: Ints, later: Ints) -> Drift | None:
    y = outcome.y
    lines = y == np.arange(len(outcome.names))[:, None] if outcome.names else y[None]
    before, after = lines[:, earlier].mean(axis=1), lines[:, later].mean(axis=1)
    shifts = np.abs(after - before) / (lines.std(axis=1) + 1e-300)
    place = (
        outcome.positive
        if len(lines) == 2 and outcome.positive is not None
        else int(shifts.argmax())
    )
    if shifts[place] < max(_DRIFT, 3.5 * np.sqrt(1 / len(earlier) + 1 / len(later))):
        return None
    return Drift(float(before[place]), float(after[place]), place if outcome.names else None)


def _groups(predicted: Floats, actual: Floats) -> list[Group]:
    count = int(np.clip(len(actual) // _ROWS_A_GROUP, 2, _GROUPS))
    bands = np.ceil(pd.Series(predicted).rank(pct=True).to_numpy() * count)
    return [
        Group(
            int(rows.sum()),
            float(predicted[rows].mean()),
            float(actual[rows].mean()),
            *np.quantile(actual[rows], [0.1, 0.9]).tolist(),
        )
        for rows in (bands == band for band in np.unique(bands))
        if rows.sum() >= MIN_CELL
    ]


def _thresholds(chances: Floats, positive: np.ndarray) -> list[Threshold]:
    """Those that flag some rows but not all, each a different number."""
    found = {}
    for chance in sorted(THRESHOLDS, key=lambda chance: -abs(chance - 0.5)):
        flagged = chances >= chance
        if chance == 0.5 or 0 < flagged.sum() < len(flagged):
            counts = (flagged & positive, ~flagged & positive, flagged & ~positive)
            found[flagged.sum()] = Threshold(chance, *(int(rows.sum()) for rows in counts))
    return sorted(found.values(), key=lambda threshold: threshold.chance)


@dataclass(frozen=True)
class ConfusionRow:
    """`wrong` counts predictions of a class that has no column, and is not the true one."""

    named: list[int]
    right: int
    wrong: int

    @property
    def rows(self) -> int:
        return sum(self.named) + self.right + self.wrong


def confusion_rows(confusion: list[list[int]]) -> list[ConfusionRow]:
    """A row for each class, or past twelve for the commonest eleven and one for all the rest."""
    counts = np.array(confusion)
    named = len(counts) if len(counts) <= _LISTED_CLASSES else _LISTED_CLASSES - 1
    rows = [ConfusionRow(row[:named].tolist(), 0, int(row[named:].sum())) for row in counts[:named]]
    if len(rest := counts[named:]):
        right = int(np.trace(rest[:, named:]))
        wrong = int(rest[:, named:].sum()) - right
        rows.append(ConfusionRow(rest[:, :named].sum(axis=0).tolist(), right, wrong))
    return rows
