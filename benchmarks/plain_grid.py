"""The source's grid as plain GridSearchCV, which the tutorial's own search is compared with."""

from collections.abc import Iterable
from typing import Any

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV


def plain_search(candidates: Iterable[dict[str, Any]]) -> GridSearchCV:
    grid = [{name: [value] for name, value in _respelled(**each).items()} for each in candidates]
    return GridSearchCV(LogisticRegression(random_state=0), grid, refit=False)


def _respelled(penalty: str | None, C: float, l1_ratio: float, **others: Any) -> dict[str, Any]:
    """Without `penalty`, which scikit-learn has dropped."""
    # It refused "elasticnet" outside saga even where the ratio made that a plain L1 or L2.
    mixed = l1_ratio if others["solver"] == "saga" else 0.5
    ratio = {"l1": 1.0, "elasticnet": mixed, "l2": 0.0, None: 0.0}[penalty]
    return {"alpha": 1 / C if penalty else 0.0, "l1_ratio": ratio, **others}
