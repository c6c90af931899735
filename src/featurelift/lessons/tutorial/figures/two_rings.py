"""The figures of task 3."""

from featurelift.lessons import Locale, figure
from featurelift.lessons.tutorial.figures.article import (
    RING_AXES,
    Figures,
    model_planes,
    plane,
    strip,
    thinned,
)
from featurelift.lessons.tutorial.two_rings import TwoRings


@figure("two_rings")
def draw(locale: Locale, two_rings: TwoRings) -> Figures:
    points = two_rings.points
    nearest = locale.text("figures.nearest_centre")
    yield "two-rings", plane(locale, thinned(points, most=120), RING_AXES, size=12)
    yield "two-rings-sq-r", strip(locale, two_rings.sq_r_values, points, "sq_r")
    yield "two-rings-nearest", strip(locale, two_rings.engineered_values, points, nearest)
    yield from model_planes(
        locale, "two-rings", points, two_rings.catboost_regions, two_rings.engineered_regions
    )
