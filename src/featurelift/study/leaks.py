"""Find columns that give the target away by themselves."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from featurelift.arrays import Ints
from featurelift.evaluation.splits import Rows, make_folds, sample_by_class
from featurelift.study.target import SMALL_CLASS

GIVES_AWAY = 0.98  # balanced accuracy on rows that the rule has not seen
_ROWS = 4_000


def giveaways(X: pd.DataFrame, rows: Rows) -> list[str]:
    chosen = sample_by_class(np.arange(len(X)), rows.y, _ROWS)
    rows = Rows(rows.y, rows.unit).take(chosen)
    counts = np.bincount(rows.y)
    judged = max(2, int((counts >= SMALL_CLASS).sum()))
    folds = make_folds(rows, 5)

    def gives_away(column: pd.Series) -> bool:
        misses = np.zeros(len(counts))
        for train, test in folds:
            wrong = _predict(column, rows.y, train, test) != rows.y[test]
            misses += np.bincount(rows.y[test], wrong, len(counts))
            if (misses / counts)[:judged].mean() > 1 - GIVES_AWAY:
                return False
        return bool(folds)

    return [name for name, column in X.iloc[chosen].items() if gives_away(column)]


def _predict(column: pd.Series, y: Ints, train: Ints, test: Ints) -> Ints:
    """The class by a few thresholds or, for categories, by the commonest class of each."""
    predicted: Ints
    if column.dtype.kind in "if":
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
