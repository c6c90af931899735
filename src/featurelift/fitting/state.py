"""A fit with the formulas that are in it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from featurelift.arrays import Floats
from featurelift.fitting.bases import Basis
from featurelift.fitting.bending import rebent
from featurelift.fitting.constants import Gains
from featurelift.fitting.penalised import Fit, refitted
from featurelift.fitting.sample import Sample
from featurelift.fitting.selecting import reviewed
from featurelift.formulas.editing import is_condition
from featurelift.formulas.tree import Formula

MAJOR = 0.08  # of the remaining loss; a formula that removes so much is worth more work


def is_major_step(before: Fit, after: Fit) -> bool:
    return bool(after.losses.sum() < (1 - MAJOR) * before.losses.sum())


@dataclass(frozen=True, eq=False)
class State:
    sample: Sample
    fit: Fit
    terms: dict[Formula, Basis]

    @property
    def newest(self) -> Formula:
        return next(reversed(self.terms))

    @cached_property
    def guessing(self) -> float:
        return float(Fit.blank(self.fit.loss).losses.sum()) + 1e-300

    @property
    def has_curves(self) -> bool:
        return len(self.fit.bases) > len(self.terms)

    def without_curves(self) -> Self:
        """With the formulas alone."""
        return replace(
            self, fit=refitted(Fit.blank(self.fit.loss).with_terms(list(self.terms.values())), 6)
        )

    def ending_with(self, formula: Formula) -> Self:
        others = {each: basis for each, basis in self.terms.items() if each != formula}
        return replace(self, terms=others | {formula: self.terms[formula]})

    def effect_of(self, formula: Formula) -> Callable[[Floats], np.ndarray]:
        """The formula's curve, for the score that it moves most."""
        basis = self.terms[formula]
        line = max(self.fit.curve(basis), key=np.ptp)
        return lambda values: np.interp(values, basis.knots, line).astype(np.float32)

    def changed(self, added: Sequence[Formula] = (), removed: Collection[Formula] = ()) -> Self:
        new = {formula: Basis.of_numbers(self.sample.values(formula)) for formula in added}
        fit = self.fit.with_terms(list(new.values()), [self.terms[f] for f in removed])
        fit = refitted(fit, 2)
        if not all(map(is_condition, added)):
            fuller = reviewed(fit, list(new.values()))
            if is_major_step(self.fit, fit) or fuller.variances.keys() - fit.variances.keys():
                fit = refitted(fuller, 2)
        kept = {formula: basis for formula, basis in self.terms.items() if formula not in removed}
        return replace(self, fit=fit, terms=kept | new)

    def without(self, formulas: Collection[Formula]) -> Self:
        """The curves that these formulas had taken over come back, or they would get the credit."""
        less = self.changed(removed=formulas)
        return less.settled() if is_major_step(less.fit, self.fit) else less

    def settled(self) -> Self:
        """With every curve reconsidered, since a new formula may take over or uncover others."""
        return replace(self, fit=rebent(refitted(reviewed(self.fit, self.fit.bases), 6)))

    def gains_in_place_of(self, formula: Formula) -> Gains:
        """The true fall in loss with a slightly different formula under the same curve."""
        fit, basis = self.fit, self.terms[formula]
        curve, own = fit.curve(basis), self.sample.values(formula)
        rest = fit.scores - basis.on_rows(curve)
        # Zero means something in a condition or a hinge. Elsewhere a curve undoes shift and scale.
        is_smooth = not any(
            node.op in ("<", ">", "max", "in", "==", "missing") for node in formula.nodes
        )
        mean, spread = own.mean(), own.std()

        def gain(other: Formula) -> float:
            values = self.sample.values(other)
            if is_smooth:
                values = mean + (values - values.mean()) * (spread / (values.std() or 1))
            scores = rest + [np.interp(values, basis.knots, line) for line in curve]
            return (
                float(np.nan_to_num(-fit.loss.losses(scores).sum(), nan=-np.inf)) / fit.dispersion
            )

        def gains(formulas: Sequence[Formula]) -> Floats:
            return np.array([gain(other) for other in formulas])

        return gains
