"""Let in the blocks that did not stand out alone, since together they may hold much."""

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.bases import Block
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.selecting import MAX_WEIGHTS
from featurelift.fitting.variances import Estimate, shared

WORK = 2e9  # multiplications in a step
CROWD_CELLS = 5e6  # of the matrices that a step inverts
FIRM = 0.9  # the share of its freedom with which a line keeps its own penalty in a crowd
WORTH = 3.0  # nats


def widened(fit: Fit) -> Fit:
    """Kind by kind, while there is room."""
    room = min(MAX_WEIGHTS, np.sqrt(WORK / fit.scores.size))
    for kinds in (("line", "levels"), ("bend",), ("wiggle",)):
        wider = fit.variances | dict.fromkeys(_waiting(fit, kinds), 1e-3 * fit.dispersion)
        if sum(map(len, wider)) <= room:
            fit = fit.keeping(wider)
        elif "line" in kinds:
            fit = _with_crowd(fit)
    return fit


def _waiting(fit: Fit, kinds: tuple[str, ...]) -> list[Block]:
    return [block for basis in fit.bases for block in fit.waiting(basis) if block.kind in kinds]


def _with_crowd(fit: Fit) -> Fit:
    """With hundreds of lines under one penalty if each holds a little, as in an embedding.

    Otherwise with only the firm ones.
    """
    room = int(np.sqrt(CROWD_CELLS / len(fit.intercept))) - sum(map(len, fit.variances))
    waiting = _waiting(fit, ("line",))
    if room <= 0 or not waiting:
        return fit
    # Evenly, if not all fit: the best of them would pass for a crowd by luck.
    places = np.linspace(0, len(waiting) - 1, min(room, len(waiting))).round().astype(int)
    # The lines that are in by luck would hide the crowd, so they join it.
    least = FIRM * max(len(fit.intercept) - 1, 1)
    firm = {b: v for b, v in fit.variances.items() if b.kind != "line" or fit.freedom[b] > least}
    crowd = [*(waiting[place] for place in places), *(b for b in fit.variances if b not in firm)]

    def alike(estimate: Estimate) -> Floats:
        variances, members = estimate.variances.copy(), slice(-len(crowd), None)
        variances[members] = shared(estimate.weights[:, members], estimate.freedom[members].sum())
        return variances

    start = dict.fromkeys(crowd, fit.dispersion / len(crowd))
    wide = refitted(fit.keeping(firm | start), 4, alike)
    narrow = refitted(fit.keeping(firm), 4, None)
    return wide if wide.evidence > narrow.evidence + WORTH else narrow
