"""The picture that social sites show for a link. They take no SVG."""

import io

from matplotlib.figure import Figure

from featurelift.lessons import Locale, files
from featurelift.lessons.tutorial.figures.article import thinned
from featurelift.lessons.tutorial.rings import Rings
from featurelift.rendering import marks
from featurelift.rendering.style import MUTED, styled


@files("cover")
@styled()
def draw(locale: Locale, rings: Rings) -> dict[str, bytes]:
    figure = Figure(figsize=(8, 4.2), dpi=150)
    axes = figure.add_axes((0.52, 0.08, 0.441, 0.84))
    axes.set_axis_off()
    marks.draw_boundary(axes, rings.sq_r_regions)
    marks.draw_points(axes, thinned(rings.points, most=110), size=60)
    lift = f"{locale.percent(rings.raw.value)} → {locale.percent(rings.sq_r.value)}"
    figure.text(0.05, 0.52, locale.text("figures.cover.title"), size=21, weight="bold")
    figure.text(0.05, 0.36, lift, size=24, color=marks.colour(0), weight="bold")
    figure.text(0.05, 0.28, locale.text("figures.cover.note"), size=12, color=MUTED, va="top")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return {f"{locale.code}/figures/cover.png": picture.getvalue()}
