"""The floor and the cap that a target seems to have. Either may be infinite."""

import numpy as np

from featurelift.arrays import Floats
from featurelift.tables.limits import MIN_CELL

Ends = tuple[float, float]

PILE = 0.02  # the share of rows at an extreme that makes it a bound
WHOLES, NEARLY = (1.0, 100.0), 0.9  # a target that nearly reaches one of them may be a share
_OPEN = -np.inf, np.inf


def ends_of(y: Floats) -> Ends | None:
    """Where many rows pile up, or else those of a share."""
    whole = next((x for x in WHOLES if y.min() >= 0 and NEARLY * x <= y.max() <= x), None)
    return _usable(y, *_piles(y, (0.0, whole) if whole else _OPEN))


def log_ends_of(y: Floats) -> Ends | None:
    """Their logarithms. Terms that multiply come to rest at 0 by themselves."""
    if y.min() <= 0:
        high = _piles(y, _OPEN)[1]
        return (-np.inf, float(np.log(high))) if np.isfinite(high) else None
    logs = np.log(y)
    return _usable(logs, *_piles(logs, _OPEN))


def _piles(y: Floats, otherwise: Ends) -> Ends:
    enough = max(PILE * len(y), MIN_CELL)
    low, high = (
        float(x) + 0.0 if (y == x).sum() >= enough else end
        for x, end in zip((y.min(), y.max()), otherwise, strict=True)
    )
    return low, high


def _usable(y: Floats, low: float, high: float) -> Ends | None:
    if np.isfinite([low, high]).all():
        return (low, high) if low < high else None
    if np.isinf([low, high]).all():
        return None
    # The bend would single out the giants of a tail longer than an exponential one.
    apart = y[y > low] - low if np.isfinite(low) else high - y[y < high]
    is_long = max(apart.std(), apart.max() / (np.log(len(apart)) + 3)) > apart.mean()
    return None if is_long else (low, high)
