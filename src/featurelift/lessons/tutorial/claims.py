"""Every qualitative statement of the article, as a named check on the results.

A template cites a check with `claim("name")` beside the sentence that it backs.
"""

from collections.abc import Callable
from typing import Any

from featurelift.errors import FeatureliftError


def _no_better_than_chance(score: Any) -> bool:
    return bool(score.low <= 0.5)


def _perfect(*scores: Any) -> bool:
    return all(score.correct == score.rows for score in scores)


def _overlap(first: Any, second: Any) -> bool:
    return bool(first.low <= second.high and second.low <= first.high)


CLAIMS: dict[str, Callable[[Any], bool]] = {
    "xor.flexible_models_cope": lambda r: all(
        getattr(r.xor.models, name).low > 0.75 for name in ("neighbours", "svm", "tree", "forest")
    ),
    "xor.bayes_fails": lambda r: r.xor.models.bayes.high < r.xor.models.neighbours.low,
    "xor.tree_beats_forest_here": lambda r: (
        r.xor.models.tree.value > r.xor.models.forest.value
        and _overlap(r.xor.models.tree, r.xor.models.forest)
    ),
    "xor.raw_is_chance": lambda r: _no_better_than_chance(r.xor.raw),
    "xor.product_is_perfect": lambda r: _perfect(r.xor.replaced, r.xor.product),
    "xor.boundary_is_level": lambda r: r.xor.boundary_drift < 0.03,
    "samples.forest_wins_more_often": lambda r: r.samples.forest_wins > r.samples.tree_wins,
    "samples.penalty_spoils_perfection": lambda r: (
        r.samples.perfect_with_penalty < r.samples.perfect_without_penalty
    ),
    "rings.raw_is_chance": lambda r: _no_better_than_chance(r.rings.raw),
    "rings.classes_are_balanced": lambda r: abs(r.rings.classes.A.share - 0.5) < 0.01,
    "rings.are_concentric": lambda r: (
        r.rings.classes.A.farthest < r.rings.classes.B.nearest
        and all(c.farthest - c.nearest < c.radius / 10 for c in vars(r.rings.classes).values())
    ),
    "rings.third_column_is_noise": lambda r: r.rings.noise_p_value > 0.01,
    "rings.radius_is_perfect": lambda r: _perfect(r.rings.sq_r),
    "rings.catboost_is_perfect": lambda r: _perfect(r.rings.catboost),
    "rings.catboost_costs_more": lambda r: (
        r.rings.catboost_cost.fit_seconds > 10 * r.rings.sq_r_cost.fit_seconds
        and r.rings.catboost_cost.kilobytes > 100 * r.rings.sq_r_cost.kilobytes
    ),
    "grid.tuning_does_not_help": lambda r: _no_better_than_chance(r.grid.grid_test),
    "grid.stays_under_ceiling": lambda r: r.grid.grid_cv.value < r.grid.line_ceiling,
    "two_rings.sq_r_is_chance": lambda r: (
        _no_better_than_chance(r.two_rings.sq_r) and _no_better_than_chance(r.two_rings.raw)
    ),
    "two_rings.far_pair_overlaps": lambda r: (
        r.two_rings.pair_gaps[0] > 0 > r.two_rings.pair_gaps[1]
    ),
    "two_rings.nearest_centre_is_perfect": lambda r: _perfect(r.two_rings.engineered),
    "two_rings.noise_misleads_kmeans": lambda r: (
        _no_better_than_chance(r.two_rings.noisy_centres) and r.two_rings.noise_range_ratio > 3
    ),
    "two_rings.catboost_matches": lambda r: _overlap(r.two_rings.catboost, r.two_rings.engineered),
    "search.finds_all_three": lambda r: (
        all(len(formulas) == 1 for formulas in vars(r.search.formulas).values())
        and min(vars(r.search.agreement).values()) > 0.99
        and min(r.search.xor.value, r.search.rings.value, r.search.two_rings.value) >= 0.99
    ),
    "search.ignores_noise": lambda r: not r.search.uses_noise,
}


def verify(results: Any) -> None:
    if failed := [name for name, holds in CLAIMS.items() if not holds(results)]:
        raise FeatureliftError(
            "The results contradict the article, so the site was left as it was. Failed claims:\n"
            + "\n".join(f"  {name}" for name in failed)
            + f"\nThe checks are in {__file__}."
        )
