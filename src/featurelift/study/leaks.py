"""Find columns that give the target away, for all rows or for a telling part of them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from featurelift.arrays import Ints
from featurelift.evaluation.splits import Fold, Rows, make_folds, sample_by_class
from featurelift.study.outcomes import Numbers, Outcome, sizeable_classes

GIVES_AWAY = 0.97  # balanced accuracy on rows that the rule has not seen
NEARLY_ALWAYS = 0.985  # accuracy, if that is also far better than guessing
SAME_ORDER = 0.998  # rank correlation with a target of numbers
_PURE = 0.995
_BY_CHANCE = 1e-9
_ROWS = 4_000


def giveaways(frame: pd.DataFrame, outcome: Outcome, rows: Rows) -> list[str]:
    """`frame` has the columns as they were read, with dates whole."""
    chosen = sample_by_class(np.arange(len(frame)), rows.y, _ROWS)
    if isinstance(outcome, Numbers):
        ranks = pd.Series(outcome.y[chosen], frame.index[chosen]).rank()
        return [name for name, column in frame.iloc[chosen].items() if _orders(column, ranks)]
    shares = np.bincount(rows.y) / len(rows.y)
    rows = Rows(rows.y, rows.unit).take(chosen)
    folds = make_folds(rows, 5)
    return [
        name
        for name, column in frame.iloc[chosen].items()
        if _marks_one_class(column, rows) or _predicts(column, rows.y, folds, shares)
    ]


def _orders(column: pd.Series, ranks: pd.Series) -> bool:
    """Whether the column puts the rows in the target's own order, as a copy in other units does."""
    filled = column.notna()
    if (
        column.dtype.kind not in "if"
        or filled.mean() < 0.5
        or min(column.nunique(), ranks[filled].nunique()) < 2
    ):
        return False
    return bool(abs(column[filled].rank().corr(ranks[filled].rank())) >= SAME_ORDER)


def _predicts(column: pd.Series, y: Ints, folds: list[Fold], shares: np.ndarray) -> bool:
    counts = np.bincount(y)
    judged = sizeable_classes(counts)
    allowed = min(1 - NEARLY_ALWAYS, (1 - shares.max()) / 3)
    misses = np.zeros(len(counts))
    for train, test in folds:
        wrong = _predict(column, y, train, test) != y[test]
        misses += np.bincount(y[test], wrong, len(counts)) / counts
        if misses[:judged].mean() > 1 - GIVES_AWAY and misses @ shares > allowed:
            return False
    return bool(folds)


def _marks_one_class(column: pd.Series, rows: Rows) -> bool:
    totals = np.bincount(rows.y)
    for marked, covering in _marked_rows(column, rows.y):
        counts = np.bincount(rows.y[marked], minlength=len(totals))
        label = counts.argmax()
        chance = (totals[label] / len(rows.y)) ** len(np.unique(rows.unit[marked]))
        pure = counts[label] >= _PURE * counts.sum()
        if pure and counts[label] >= covering * totals[label] and chance < _BY_CHANCE:
            return True
    return False


def _marked_rows(column: pd.Series, y: Ints) -> Iterator[tuple[np.ndarray, float]]:
    """Rows that the way of recording sets apart, with the share of a class that they must cover."""
    filled = column.notna().to_numpy()
    yield filled, 0.2
    yield ~filled, 0.5
    if column.dtype.kind in "if":
        yield filled & (column != 0).to_numpy(), 0.6
    elif column.dtype.kind == "M" and filled.any():
        for end, beyond in ((column.idxmax(), np.greater), (column.idxmin(), np.less)):
            others = column[y != y[column.index.get_loc(end)]]
            edge = others.max() if beyond is np.greater else others.min()
            yield np.asarray(beyond(column, edge)), 0.3


def _predict(column: pd.Series, y: Ints, train: Ints, test: Ints) -> Ints:
    """The class by a few thresholds or, for categories, by the commonest class of each."""
    from sklearn.tree import DecisionTreeClassifier

    predicted: Ints
    if column.dtype.kind in "ifM":
        ranks = column.rank(method="dense").fillna(0).to_numpy()[:, None]
        tree = DecisionTreeClassifier(
            max_leaf_nodes=2 * int(y.max() + 1), class_weight="balanced", random_state=0
        )
        predicted = tree.fit(ranks[train], y[train]).predict(ranks[test])
    else:
        codes = column.factorize(use_na_sentinel=False)[0]
        tally = np.zeros((codes.max() + 1, y.max() + 1))
        np.add.at(tally, (codes[train], y[train]), 1 / np.bincount(y[train])[y[train]])
        predicted = tally.argmax(axis=1)[codes[test]]
    return predicted
