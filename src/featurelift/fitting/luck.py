"""Tell a real gain from one that a few odd rows, or a random target, could give."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp, ndtri
from scipy.stats import rankdata

from featurelift.arrays import Floats
from featurelift.fitting.bases import Block
from featurelift.fitting.losses import Loss
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.selecting import MAX_WEIGHTS

BEYOND_DOUBT, A_TERM = 15, 0.3  # nats
ODDS = 10  # to one on an effect, which a few random targets in a thousand reach
TUNED = 1.5  # times their price, since formulas were grown and tuned on these very rows
# What an effect is expected to look like: one block of some kind, or a little of every column.
_ALONE = {("line", "levels"): 0.3, ("bend",): 0.35, ("wiggle",): 0.05}
_TOGETHER = 0.3
_STRENGTHS = np.array([5, 15, 45, 135])  # squared standard scores


def could_be_luck(fit: Fit, price: float = 0.0) -> bool:
    """Whether a random target might have been fitted as well, with formulas of this price."""
    if fit.effects:  # they got in by a test of their own
        return False
    blank, freedom = refitted(Fit.blank(fit.loss), 2), sum(fit.freedom.values())
    # The fit chose its own blocks and penalties, so its evidence flatters it.
    gain = min(fit.evidence - blank.evidence, steady_gain(blank, fit) - freedom)
    if gain - price >= BEYOND_DOUBT + A_TERM * fit.width:
        return False
    blocks = [block for basis in fit.bases for block in basis.blocks]
    return not fit.variances or _log_odds(blank, blocks) - TUNED * price < math.log(ODDS)


def steady_gain(before: Fit, after: Fit) -> float:
    """The gain in nats that the spread of the rows' gains bears out. A few odd rows earn little."""
    gains = before.losses - after.losses
    return float(2 * max(gains.sum(), 0) ** 2 / (len(gains) * gains.var() + 1e-300))


def tamed_gain(before: Fit, after: Fit) -> float:
    """The gain in nats if the noise had long tails, so that no row counts for much."""
    old, new = (np.log1p(fit.losses / (2 * after.dispersion)).sum() for fit in (before, after))
    return float(2 * (old - new))


def _log_odds(blank: Fit, blocks: Sequence[Block]) -> float:
    """The Bayes factor of some effect against none. Nothing is fitted, so nothing flatters it."""
    loss = blank.loss
    roots, targets = np.sqrt(loss.weights), _normal_scores(loss, blank.scores)
    # A few heavy rows are worth fewer than their weights add up to.
    rows = min(loss.rows * loss.tempering, loss.rows**2 / np.square(loss.weights).sum())

    def odds(together: Sequence[Block]) -> float:
        # Not `block.lines`, which would keep every block's rows in memory.
        lines = np.vstack([block.basis.on_rows(block.table) for block in together])
        lines = (lines - np.average(lines, axis=1, weights=loss.weights)[:, None]) * roots
        masses, axes = np.linalg.eigh(lines @ lines.T)
        variances = _STRENGTHS[:, None] / (len(targets) * masses.sum() + 1e-300)
        spreads = 1 + masses * variances
        explained = np.square(targets @ lines.T @ axes) @ (variances / spreads).T
        gains = -(rows - 1) * np.log(np.maximum(1 - explained, 1e-9)) - np.log(spreads).sum(1)
        return float(logsumexp(gains.sum(axis=0) / 2, b=1 / len(_STRENGTHS)))

    bets = []
    for kinds, share in _ALONE.items():
        alike = [block for block in blocks if block.kind in kinds]
        bets += [odds([block]) + np.log(share / len(alike)) for block in alike]
    plain = [block for block in blocks if block.kind in ("line", "levels")]
    count = math.ceil(sum(map(len, plain)) / MAX_WEIGHTS)
    bets += [odds(plain[start::count]) + np.log(_TOGETHER / count) for start in range(count)]
    return float(logsumexp(bets))


def _normal_scores(loss: Loss, guess: Floats) -> Floats:
    """The target without its tail, times root weights, as orthonormal lines."""
    # Rounding keeps equal targets tied, whatever their weights.
    ranks = rankdata((loss.derivatives(guess)[0] / loss.weights).round(9), axis=1)
    scores = ndtri((ranks - 0.5) / len(loss.y))
    scores -= np.average(scores, axis=1, weights=loss.weights)[:, None]
    _, sizes, lines = np.linalg.svd(scores * np.sqrt(loss.weights), full_matrices=False)
    return np.asarray(lines[sizes > 1e-6])
