"""From rough candidates to a few good ones, by score tests alone."""

from collections.abc import Iterable, Iterator
from itertools import islice

from featurelift.fitting.constants import tuned
from featurelift.fitting.families.growth import changes, simplifications
from featurelift.fitting.families.scene import Scene
from featurelift.fitting.price import Prices, is_nearest_centre
from featurelift.formulas.editing import constants, in_order
from featurelift.formulas.tree import Formula

MAX_TUNED = 12  # constants


def ranked(formulas: Iterable[Formula], scene: Scene, prices: Prices) -> dict[Formula, float]:
    """The readable formulas with their worth, the best first."""
    distinct = dict.fromkeys(in_order(formula, scene.sample.places) for formula in formulas)
    allowed = [formula for formula in distinct if prices.allows(formula)]
    worths = map(prices.worth, allowed, scene.scorer.gains(allowed), strict=True)
    return dict(sorted(zip(allowed, worths, strict=True), key=lambda item: -item[1]))


def best_tuned(
    formulas: Iterable[Formula], scene: Scene, prices: Prices, count: int
) -> dict[Formula, float]:
    """As `ranked`, once the most promising have had their constants fitted."""
    rough = list(ranked(formulas, scene, prices))
    movable = [
        formula for formula in rough[: 3 * count] if 0 < len(constants(formula)) <= MAX_TUNED
    ]
    fitted = [tuned(f, scene.sample, scene.scorer.gains, (0.4, 0.12)) for f in movable[:count]]
    return ranked([*fitted, *rough[: 3 * count], *islice(varied(rough), count)], scene, prices)


def climbed(formula: Formula, scene: Scene, prices: Prices, steps: int) -> list[Formula]:
    """Ever better neighbours of a formula: the best first, and the formula itself last."""
    path, worth = [formula], prices.worth(formula, scene.scorer.gains([formula])[0])
    for _ in range(steps):
        left, effect = scene.scorer.absorbing(path[0])
        neighbours = [*simplifications(path[0], scene), *changes(path[0], effect, left, scene)]
        options = best_tuned(neighbours, scene, prices, 2)
        if not options or max(options.values()) <= worth + 0.1 + 0.02 * abs(worth):
            break
        path.insert(0, next(iter(options)))
        worth = options[path[0]]
    return path


def varied(formulas: Iterable[Formula]) -> Iterator[Formula]:
    """Those that are no variation on an earlier one's columns. Centres are a kind of their own."""
    seen: list[Formula] = []
    for formula in formulas:
        alike = (other for other in seen if is_nearest_centre(other) == is_nearest_centre(formula))
        if not any(set(other.columns) <= set(formula.columns) for other in alike):
            seen.append(formula)
            yield formula
