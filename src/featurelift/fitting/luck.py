"""Tell a real gain from one that a few odd rows, or a random target, could give."""

import numpy as np
from scipy.stats import rankdata

from featurelift.fitting.penalised import Fit, refitted


def could_be_luck(fit: Fit, price: float = 0.0) -> bool:
    """Whether a random target might have been fitted as well, with formulas of this price."""
    blank = refitted(Fit.blank(fit.loss), 2)
    least = 3 + 2 * np.log1p(len(fit.bases)) + price
    if fit.evidence - blank.evidence < least:
        return True
    freedom = sum(fit.freedom.values())
    if steady_gain(blank, fit) - freedom >= least:
        return False
    # With a long-tailed target, a few rows hold most of a real gain too. Ranks have no tail.
    # A left-out row has still helped to choose the blocks, so some of the freedom counts.
    return bool(_gain_in_ranks(blank, fit) - freedom / 8 < least)


def steady_gain(before: Fit, after: Fit) -> float:
    """The gain in nats that the spread of the rows' gains bears out. A few odd rows earn little."""
    gains = before.losses - after.losses
    return float(2 * max(gains.sum(), 0) ** 2 / (len(gains) * gains.var() + 1e-300))


def _gain_in_ranks(blank: Fit, fit: Fit) -> float:
    """The nats by which the scores of left-out rows order them better than chance would."""
    loss = fit.loss
    # Rounding keeps equal targets tied, whatever their weights.
    targets = (loss.derivatives(blank.scores)[0] / loss.weights).round(9)
    agreements = []
    for pair in zip(targets, fit.left_out_scores(), strict=True):
        spread = np.cov(rankdata(pair, axis=1), aweights=loss.weights)
        agreements.append(spread[0, 1] / np.sqrt(spread[0, 0] * spread[1, 1] + 1e-300))
    # Each pair of rows counts twice, as either predicts the other, so this is half the usual.
    return float(loss.rows * max(np.mean(agreements), 0) ** 2 / 4)
