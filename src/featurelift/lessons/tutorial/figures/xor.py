"""The warm-up's figures."""

from matplotlib.figure import Figure

from featurelift.lessons import Locale, figure
from featurelift.lessons.tutorial.figures.article import Figures, plane, strip
from featurelift.lessons.tutorial.xor import Xor
from featurelift.rendering import marks
from featurelift.rendering.style import MUTED


@figure("xor")
def draw(locale: Locale, xor: Xor) -> Figures:
    yield "xor", plane(locale, xor.points, ("x1", "x2"))
    for name in xor.models:
        yield f"models-{name}", _model_panel(locale, xor, name)
    moved = ("x1", "x1 · x2")
    yield "xor-moved", plane(locale, xor.moved_points, moved)
    yield "xor-boundary", plane(locale, xor.moved_points, moved, xor.moved_regions)
    yield "xor-product", strip(locale, xor.moved_points.y, xor.points, "x1 · x2", threshold=0)


def _model_panel(locale: Locale, xor: Xor, name: str) -> Figure:
    figure = Figure(figsize=(2.25, 2.5))
    axes = figure.add_axes((0.03, 0.02, 0.94, 0.846), xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=MUTED)
    marks.draw_regions(axes, xor.model_regions[name])
    marks.draw_boundary(axes, xor.model_regions[name])
    marks.draw_points(axes, xor.points, size=9)
    axes.set_title(locale.text(f"figures.models.{name}"), fontsize=9.5)
    return figure
