"""Fit a sum of curves, and with it the penalty of each block, from the data alone.

A block's weights have a normal prior. Its variance is updated between Newton steps by the
evidence (the marginal likelihood), without cross-validation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
from scipy.linalg.blas import dtrmm

from featurelift.arrays import Floats
from featurelift.fitting.bases import Basis, Block
from featurelift.fitting.ids import Ids
from featurelift.fitting.levels import LevelEffects
from featurelift.fitting.losses import Loss
from featurelift.fitting.newton import Grams, descended, newton_step
from featurelift.fitting.variances import MAX_VARIANCE, Estimate, Update, likeliest

STRAIGHT = 0.002  # of a term's variance, which its bends may have
SETTLED, UNSETTLED = 0.2, 3.0  # nats of evidence gained in a step


@dataclass(frozen=True, eq=False)
class Fit:
    """Only the blocks in `variances` are in the model. Their weights have a line for each score."""

    loss: Loss
    bases: tuple[Basis, ...]
    variances: dict[Block, float]
    weights: dict[Block, Floats]
    intercept: Floats
    dispersion: float
    freedom: dict[Block, float] = field(default_factory=dict)
    evidence: float = -np.inf
    grams: Grams | None = None
    effects: tuple[LevelEffects, ...] = ()

    @classmethod
    def blank(cls, loss: Loss) -> Self:
        misfit = loss.losses(loss.guess()[:, None] + np.zeros(len(loss.y))).sum()
        return cls(loss, (), {}, {}, loss.guess(), loss.dispersion(misfit, 1))

    @cached_property
    def design(self) -> Floats:
        return np.vstack([np.ones(len(self.loss.y)), *(block.lines for block in self.variances)])

    @cached_property
    def rough_design(self) -> np.ndarray:
        """In single precision, for products that only point the way."""
        return self.design.astype(np.float32)

    @cached_property
    def flat_weights(self) -> Floats:
        return np.hstack([self.intercept[:, None], *(self.weights[b] for b in self.variances)])

    @cached_property
    def penalties(self) -> Floats:
        sizes = [1, *map(len, self.variances)]
        return np.repeat(1 / np.array([MAX_VARIANCE, *self.variances.values()]), sizes)

    @cached_property
    def scores(self) -> Floats:
        apart = sum(each.basis.on_rows(each.values) for each in self.effects)
        return np.asarray(self.flat_weights @ self.design + apart)

    @cached_property
    def losses(self) -> Floats:
        return self.loss.losses(self.scores)

    @property
    def derivatives(self) -> tuple[Floats, Floats]:
        """Those of the loss, in nats."""
        gradient, curvature = self.loss.derivatives(self.scores)
        return gradient / self.dispersion, curvature / self.dispersion

    @property
    def width(self) -> int:
        """How many terms there are to choose from. Ids have a test of their own."""
        return sum(not isinstance(basis, Ids) for basis in self.bases)

    @property
    def apart(self) -> list[Basis]:
        """The categories that are fitted outside the design."""
        return [each.basis for each in self.effects]

    def waiting(self, basis: Basis) -> list[Block]:
        """The term's blocks that could still be taken in."""
        return [] if basis in self.apart else [b for b in basis.blocks if b not in self.variances]

    def curve(self, basis: Basis) -> Floats:
        """A term's values at its knots."""
        parts = [self.weights[b] @ b.table for b in basis.blocks if b in self.variances]
        parts += [each.values for each in self.effects if each.basis is basis]
        return sum(parts, np.zeros((len(self.intercept), len(basis.knots))))

    def sizes(self, basis: Basis) -> tuple[float, float]:
        """The variance of a term over the rows, and the part of it that no straight line has."""
        curve, line = self.curve(basis), basis.knots - basis.knots @ basis.shares
        line /= np.sqrt(np.square(line) @ basis.shares) or 1
        total = float((np.square(curve) @ basis.shares).sum())
        return total, total - float(np.square(curve @ (line * basis.shares)).sum())

    def is_straight(self, basis: Basis) -> bool:
        total, bent = self.sizes(basis)
        return bent <= STRAIGHT * total

    def freedom_of(self, basis: Basis) -> float:
        return sum(self.freedom.get(block, 0.0) for block in basis.blocks)

    def keeping(self, variances: dict[Block, float]) -> Self:
        """With exactly these blocks, the old ones in their order. A new one starts at zero."""
        weights = {
            b: self.weights.get(b, np.zeros((len(self.intercept), len(b)))) for b in variances
        }
        return replace(self, variances=variances, weights=weights)

    def with_terms(self, added: Sequence[Basis] = (), removed: Sequence[Basis] = ()) -> Self:
        kept = {b: v for b, v in self.variances.items() if b.basis not in removed}
        new = {
            b: 1.0 for basis in added for b in basis.blocks if b.kind in ("line", "bend", "levels")
        }
        bases = (*(basis for basis in self.bases if basis not in removed), *added)
        fit = replace(self, bases=bases).keeping(kept | new)
        if not (new and removed):
            return fit
        # A term that replaces another starts as like it as it can, or a sharp rule would be lost.
        lines = np.vstack([block.lines for block in new])
        lost = np.sum([basis.on_rows(self.curve(basis)) for basis in removed], axis=0)
        start = np.linalg.solve(lines @ lines.T + 1e-3 * np.eye(len(lines)), lines @ lost.T).T
        weights = dict(
            zip(new, np.split(start, np.cumsum([len(b) for b in new])[:-1], axis=1), strict=True)
        )
        warm = {
            b: float(np.clip(np.square(w).mean(), 1e-3, MAX_VARIANCE)) for b, w in weights.items()
        }
        return replace(fit, variances=kept | warm, weights=fit.weights | weights)

    def inverse_roots(self, curvature: Floats) -> tuple[list[Floats], Floats]:
        """Those of `Grams`, and the curvature near the given one that they are exact for."""
        known = self.grams if self.grams and len(self.grams.curvature) == len(curvature) else None
        grams = Grams.of(list(self.variances), self.design, curvature, known)
        return grams.inverse_roots(self.penalties, self.dispersion), grams.curvature

    @cached_property
    def left_out_scores(self) -> Floats:
        """Nearly the scores that each row would get from a fit without it."""
        gradient, curvature = self.loss.derivatives(self.scores)
        roots, curvature = self.inverse_roots(curvature)
        seen = (dtrmm(1.0, root, self.design.T, side=1, lower=1, trans_a=1) for root in roots)
        reach = np.array([np.einsum("ij,ij->i", each, each) for each in seen])
        reach += sum(each.basis.on_rows(each.doubts) for each in self.effects)
        reach /= self.dispersion
        return np.asarray(self.scores - gradient * reach / np.maximum(1 - curvature * reach, 0.05))


def refitted(fit: Fit, steps: int, update: Update | None = likeliest) -> Fit:
    """The same blocks after `steps` rounds of new variances and weights, or more if need be.

    With no `update`, the variances stay as they are.
    """
    loss, design, blocks = fit.loss, fit.design, list(fit.variances)
    sizes = np.array([1, *map(len, blocks)])
    kinds = np.array(["intercept", *(block.kind for block in blocks)])
    variances = np.array([MAX_VARIANCE, *fit.variances.values()])
    weights, scores, dispersion = fit.flat_weights, fit.scores, fit.dispersion
    grams, evidence, effects = fit.grams, -np.inf, list(fit.effects)
    for step in count():
        for place, each in enumerate(effects):
            effects[place], scores = each.stepped(loss, scores, dispersion)
        penalties = np.repeat(1 / variances, sizes)
        gradient, curvature = loss.derivatives(scores)
        grams = Grams.of(blocks, design, curvature, grams)
        roots = grams.inverse_roots(penalties, dispersion)
        curving = loss.curving(scores)

        def times_curvature(change: Floats) -> Floats:
            rough = fit.rough_design
            curved = curving(change.astype(np.float32) @ rough).astype(np.float32)  # noqa: B023
            return np.asarray(curved @ rough.T / dispersion + penalties * change)  # noqa: B023

        downhill = gradient @ design.T / dispersion - penalties * weights
        change = newton_step(downhill, roots, times_curvature)
        weights, scores, misfit = descended(
            loss, design, weights, scores, change, penalties * dispersion
        )

        uncertainty = np.array([np.einsum("ij,ij->j", root, root) for root in roots])
        estimate = Estimate(weights, uncertainty, sizes, kinds, variances, loss.caution, step)
        volume = sum(np.log(np.diag(root) * np.sqrt(penalties)).sum() for root in roots)
        penalised = misfit / dispersion + (np.square(weights) @ penalties).sum() / 2
        penalised += sum(each.cost for each in effects)
        before, evidence = evidence, volume - penalised - loss.rows / 2 * np.log(dispersion)
        moved = abs(evidence - before)
        if moved < SETTLED or step >= 2 * steps or (step >= steps - 1 and moved < UNSETTLED):
            break
        freedom = estimate.freedom.sum() + sum(each.freedom for each in effects)
        dispersion = loss.dispersion(misfit, freedom)
        if update:
            variances = np.r_[MAX_VARIANCE, update(estimate)[1:]]
            effects = [each.reconsidered() for each in effects]
    result = replace(
        fit,
        variances=dict(zip(blocks, variances[1:].tolist(), strict=True)),
        weights=dict(zip(blocks, np.split(weights, np.cumsum(sizes), axis=1)[1:-1], strict=True)),
        intercept=weights[:, 0],
        dispersion=dispersion,
        freedom=dict(zip(blocks, estimate.freedom[1:].tolist(), strict=True)),
        evidence=float(evidence),
        grams=grams,
        effects=tuple(effects),
    )
    vars(result).update(design=design, scores=scores)  # already known, and dear to compute
    return result
