"""From a table to its formulas."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from featurelift.fitting.bases import Basis
from featurelift.fitting.families.laws import power_law
from featurelift.fitting.families.scene import Columns
from featurelift.fitting.greedy import Search
from featurelift.fitting.ids import Ids
from featurelift.fitting.judge import Judge
from featurelift.fitting.losses import Loss
from featurelift.fitting.luck import could_be_luck
from featurelift.fitting.penalised import STRAIGHT, Fit
from featurelift.fitting.price import Prices, count_constants
from featurelift.fitting.rows import Rows
from featurelift.fitting.sample import Sample
from featurelift.fitting.scales import best_fit, fits_by_scale, left_out_errors
from featurelift.fitting.state import State
from featurelift.formulas.tree import Formula

MIN_ROWS = 20
LAWLIKE = 0.3  # the share of the loss of guessing that the curves explain


def find_formulas(
    sample: Sample,
    losses: Sequence[Loss],
    rows: Rows,
    held: np.ndarray,
    given: Sequence[Formula],
    limit: int,
    max_length: int | None,
) -> dict[Formula, float]:
    """The given formulas, then at most `limit` more, the most useful first.

    With each comes the share of the loss of guessing that the model would gain without it.
    """
    terms = {formula: Basis.of_numbers(sample.values(formula)) for formula in given}
    fits = fits_by_scale(losses, [*sample.bases, *terms.values()], rows.groups, held)
    columns, best = Columns(sample), best_fit(fits)
    sample.set_aside(best.apart)
    state = start = State(sample, best, terms)
    if limit and (~held).sum() >= MIN_ROWS:
        judge = Judge(Prices(sample, max_length), held)
        plain = start if best is fits[0] else State(sample, fits[0], terms)
        search = Search(columns, judge, given)
        if not given and (alone := _without_curves(columns, judge, plain)):
            if law := _law(alone, judge, plain, start):
                state, start = law, plain
            elif not count_constants(alone.newest):
                # A rough law may still earn its place, though the curves hide it from the search.
                state = search.with_formula(start, alone.newest) or start
        state = search.finished([state, *search.steps(state, limit)][-1])
        if could_be_luck(state.fit, sum(map(judge.prices.of, search.found(state)))):
            state = start

    def share(formula: Formula) -> float:
        lost = state.without([formula]).fit.losses.sum() - state.fit.losses.sum()
        return float(lost) / state.guessing

    shares = {formula: share(formula) for formula in state.terms}
    return {f: shares[f] for f in (*given, *sorted(shares, key=lambda f: -shares[f]))}


def _without_curves(columns: Columns, judge: Judge, plain: State) -> State | None:
    """One formula that does most of the curves' work, found before they can take it over.

    Rings are a parabola in each column, and on a log scale a power law is a curve in each.
    """
    explained = plain.guessing - plain.fit.losses.sum()
    if explained < LAWLIKE * plain.guessing:
        return None
    search = Search(columns, judge, given=(), aim=plain.guessing - 0.6 * explained)
    return next(search.steps(plain.without_curves(), 1), None)


def _law(alone: State, judge: Judge, plain: State, curves: State) -> State | None:
    if law := _in_place_of_curves(alone, judge, plain, curves):
        return law
    read = power_law(curves.sample, curves.fit)
    if read is None or read == alone.newest or not judge.prices.allows(read):
        return None
    return _in_place_of_curves(plain.without_curves().changed([read]), judge, plain, curves)


def _in_place_of_curves(alone: State, judge: Judge, plain: State, curves: State) -> State | None:
    """The model of one formula with the other columns' curves, if it is the better one to read."""
    law = replace(alone, fit=replace(alone.fit, bases=(*plain.fit.bases, *alone.fit.bases)))
    law = law.settled().settled()
    own = [
        basis
        for basis, name in law.sample.bases.items()
        if name in law.newest.columns and not isinstance(basis, Ids)
    ]
    size = law.fit.sizes(law.terms[law.newest])[0]
    if sum(law.fit.sizes(basis)[1] for basis in own) > STRAIGHT * size:
        return None
    gain = law.fit.evidence - plain.fit.evidence
    as_good = gain > -5 if curves is plain else _is_nearly_as_good(law.fit, curves.fit)
    # Straight lines need no formula, and nor does one column with a trace of another.
    # A weighted sum under a curve may be straight lines too, on the other scale.
    is_sum = curves is not plain and law.newest.op in ("+", "-")
    sizes, bends = np.transpose(
        [(curves if is_sum else plain).fit.sizes(basis) for basis in own if len(basis.knots) > 2]
        or [(0, 0)]
    )
    spares_curves = min(sizes.min(), bends.sum()) > 5 * STRAIGHT * sizes.sum()
    is_needed = spares_curves or (
        not is_sum and gain > 3 * judge.prices.of(law.newest) and judge.holds(plain, law)
    )
    return law if as_good and is_needed else None


def _is_nearly_as_good(fit: Fit, other: Fit) -> bool:
    return bool(left_out_errors(fit).sum() < 1.03 * left_out_errors(other).sum())
