"""Every qualitative statement of the article, as a named check on the results.

A template cites a check with `claim("name")` beside the sentence that it backs.
"""

from typing import Any

from featurelift.lessons import Results, claim


def _no_better_than_chance(score: Any) -> bool:
    return bool(score.low <= 0.5)


def _perfect(*scores: Any) -> bool:
    return all(score.correct == score.rows for score in scores)


def _overlap(first: Any, second: Any) -> bool:
    return bool(first.low <= second.high and second.low <= first.high)


@claim("xor.flexible_models_cope")
def xor_flexible_models_cope(r: Results) -> bool:
    return all(r.xor.models[name].low > 0.75 for name in ("neighbours", "svm", "tree", "forest"))


@claim("xor.bayes_fails")
def xor_bayes_fails(r: Results) -> bool:
    return bool(r.xor.models["bayes"].high < r.xor.models["neighbours"].low)


@claim("xor.tree_beats_forest_here")
def xor_tree_beats_forest_here(r: Results) -> bool:
    return bool(
        r.xor.models["tree"].value > r.xor.models["forest"].value
        and _overlap(r.xor.models["tree"], r.xor.models["forest"])
    )


@claim("xor.raw_is_chance")
def xor_raw_is_chance(r: Results) -> bool:
    return _no_better_than_chance(r.xor.raw)


@claim("xor.product_is_perfect")
def xor_product_is_perfect(r: Results) -> bool:
    return _perfect(r.xor.replaced, r.xor.product)


@claim("xor.boundary_is_level")
def xor_boundary_is_level(r: Results) -> bool:
    return bool(r.xor.boundary_drift < 0.03)


@claim("samples.forest_wins_more_often")
def samples_forest_wins_more_often(r: Results) -> bool:
    return bool(r.samples.forest_wins > r.samples.tree_wins)


@claim("samples.penalty_spoils_perfection")
def samples_penalty_spoils_perfection(r: Results) -> bool:
    return bool(r.samples.perfect_with_penalty < r.samples.perfect_without_penalty)


@claim("rings.raw_is_chance")
def rings_raw_is_chance(r: Results) -> bool:
    return _no_better_than_chance(r.rings.raw)


@claim("rings.classes_are_balanced")
def rings_classes_are_balanced(r: Results) -> bool:
    return bool(abs(r.rings.classes["A"].share - 0.5) < 0.01)


@claim("rings.are_concentric")
def rings_are_concentric(r: Results) -> bool:
    return bool(
        r.rings.classes["A"].farthest < r.rings.classes["B"].nearest
        and all(c.farthest - c.nearest < c.radius / 10 for c in r.rings.classes.values())
    )


@claim("rings.third_column_is_noise")
def rings_third_column_is_noise(r: Results) -> bool:
    return bool(r.rings.noise_p_value > 0.01)


@claim("rings.radius_is_perfect")
def rings_radius_is_perfect(r: Results) -> bool:
    return _perfect(r.rings.sq_r)


@claim("rings.catboost_is_perfect")
def rings_catboost_is_perfect(r: Results) -> bool:
    return _perfect(r.rings.catboost)


@claim("rings.catboost_costs_more")
def rings_catboost_costs_more(r: Results) -> bool:
    return bool(
        r.rings.catboost_cost.fit_seconds > 10 * r.rings.sq_r_cost.fit_seconds
        and r.rings.catboost_cost.kilobytes > 100 * r.rings.sq_r_cost.kilobytes
    )


@claim("grid.tuning_does_not_help")
def grid_tuning_does_not_help(r: Results) -> bool:
    return _no_better_than_chance(r.grid.grid_test)


@claim("grid.stays_under_ceiling")
def grid_stays_under_ceiling(r: Results) -> bool:
    return bool(r.grid.grid_cv.value < r.grid.line_ceiling)


@claim("two_rings.sq_r_is_chance")
def two_rings_sq_r_is_chance(r: Results) -> bool:
    return _no_better_than_chance(r.two_rings.sq_r) and _no_better_than_chance(r.two_rings.raw)


@claim("two_rings.far_pair_overlaps")
def two_rings_far_pair_overlaps(r: Results) -> bool:
    return bool(r.two_rings.pair_gaps[0] > 0 > r.two_rings.pair_gaps[1])


@claim("two_rings.nearest_centre_is_perfect")
def two_rings_nearest_centre_is_perfect(r: Results) -> bool:
    return _perfect(r.two_rings.engineered)


@claim("two_rings.noise_misleads_kmeans")
def two_rings_noise_misleads_kmeans(r: Results) -> bool:
    return bool(
        _no_better_than_chance(r.two_rings.noisy_centres) and r.two_rings.noise_range_ratio > 3
    )


@claim("two_rings.catboost_matches")
def two_rings_catboost_matches(r: Results) -> bool:
    return _overlap(r.two_rings.catboost, r.two_rings.engineered)


@claim("search.finds_all_three")
def search_finds_all_three(r: Results) -> bool:
    return bool(
        all(len(formulas) == 1 for formulas in r.search.formulas.values())
        and min(r.search.agreement.values()) > 0.99
        and (min(r.search.xor.value, r.search.rings.value, r.search.two_rings.value) >= 0.99)
    )


@claim("search.ignores_noise")
def search_ignores_noise(r: Results) -> bool:
    return not r.search.uses_noise
