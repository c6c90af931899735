"""What the article's figure modules share: classes A and B, on a plane or along a line."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from featurelift.arrays import Floats
from featurelift.evaluation.plane import Points, Regions
from featurelift.lessons import Locale, canvas
from featurelift.rendering import marks
from featurelift.rendering.style import INK, PANEL

Figures = Iterator[tuple[str, Figure]]
RING_AXES = ("features_1", "features_2")


def class_names(locale: Locale) -> list[str]:
    return [locale.text("figures.class", name=name) for name in "AB"]


def plane(
    locale: Locale,
    points: Points,
    labels: tuple[str, str],
    regions: Regions | None = None,
    title: str = "",
    size: float = 16,
) -> Figure:
    """The points on their plane, over a model's regions if given."""
    figure, axes = canvas(locale, *labels, size=(PANEL[0], PANEL[0] + (0.3 if title else 0.1)))
    if regions:
        marks.draw_regions(axes, regions)
        marks.draw_boundary(axes, regions)
    marks.draw_points(axes, points, size)
    axes.set_box_aspect(1)
    axes.set_title(title)
    held_out = locale.text("figures.test") if points.held_out.any() else ""
    marks.add_legend(figure, marks.class_keys(class_names(locale), held_out), below=bool(title))
    return figure


def strip(
    locale: Locale, values: Floats, points: Points, label: str, threshold: float | None = None
) -> Figure:
    """The points along one feature."""
    figure, axes = canvas(locale, label, size=(4.2, 1.7))
    marks.draw_strip(axes, values, points, class_names(locale))
    if threshold is not None:
        axes.axvline(threshold, color=INK, linewidth=0.9)
    return figure


def thinned(points: Points, most: int) -> Points:
    """Evenly spaced rows: all of a ring's points would merge into a line and hide their shape."""
    kept = slice(None, None, max(1, len(points.x) // most))
    return Points(points.x[kept], points.y[kept], points.label[kept], points.held_out[kept])


def model_planes(
    locale: Locale, name: str, points: Points, boosting: Regions, logistic: Regions
) -> Figures:
    """CatBoost beside the one-feature model, on a ring table."""
    few = thinned(points, most=110)
    for model, regions in [("catboost", boosting), ("one_feature", logistic)]:
        title = locale.text(f"figures.models.{model}")
        yield f"{name}-{model}", plane(locale, few, RING_AXES, regions, title, size=14)
