import numpy as np
import pytest
from scipy.optimize import approx_fprime

from featurelift.fitting.bases import Basis
from featurelift.fitting.losses import losses_for_classes, losses_for_numbers
from featurelift.fitting.newton import Grams
from featurelift.fitting.penalised import refitted
from featurelift.fitting.selecting import fit_terms

RNG = np.random.default_rng(0)
X, WEIGHTS = RNG.normal(size=(2, 300)), RNG.uniform(0.5, 1.5, 300)
LOSSES = [
    *losses_for_numbers(np.exp(X[0] + 0.3 * RNG.normal(size=300)), WEIGHTS),
    losses_for_numbers(np.exp(X[0] + RNG.normal(size=300)) * (RNG.random(300) < 0.8), WEIGHTS)[1],
    *losses_for_classes((X[0] + RNG.logistic(size=300) > 0) * 1, WEIGHTS, 2),
    *losses_for_classes(np.digitize(X[0] + RNG.logistic(size=300), [-1, 1]), WEIGHTS, 3),
]


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: type(loss).__name__)
def test_a_loss_and_its_derivatives_agree(loss):
    scores = RNG.normal(size=(len(loss.guess()), 300))
    gradient = loss.derivatives(scores)[0]
    slope = approx_fprime(
        scores.ravel(), lambda s: loss.losses(s.reshape(scores.shape)).sum(), 1e-6
    )
    np.testing.assert_allclose(-gradient.ravel(), slope, atol=1e-4)
    step = 1e-6 * RNG.normal(size=scores.shape)
    change = gradient - loss.derivatives(scores + step)[0]
    np.testing.assert_allclose(loss.curving(scores)(step), change, atol=1e-9)


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: type(loss).__name__)
def test_the_weights_minimise_the_penalised_loss(loss):
    fit = fit_terms(loss, [Basis.of_numbers(line) for line in X])
    for _ in range(8):
        fit = refitted(fit, 0)
    pull = loss.derivatives(fit.scores)[0] @ fit.design.T / fit.dispersion
    np.testing.assert_allclose(pull, fit.penalties * fit.flat_weights, atol=0.02)


@pytest.mark.parametrize("moved", [50, 2000])
def test_products_follow_the_rows_whose_curvature_moves(moved):
    rng = np.random.default_rng(0)
    old, new = (Basis.of_numbers(rng.normal(size=2000)).blocks[:2] for _ in range(2))

    def design(blocks):
        return np.vstack([np.ones(2000), *(block.lines for block in blocks)])

    curvature = rng.exponential(size=(2, 2000))
    known = Grams.of(old, design(old), curvature)
    curvature = curvature * np.r_[rng.choice([0.01, 30], moved), np.ones(2000 - moved)]
    lines = design(blocks := [old[1], *new])
    grams = Grams.of(blocks, lines, curvature, known)
    assert np.abs(grams.curvature - curvature).sum() < 0.01 * curvature.sum()
    for matrix, line in zip(grams.matrices, grams.curvature, strict=True):
        assert np.allclose(np.tril(matrix), np.tril((lines * line) @ lines.T))
