"""The spread of the grid's scores between chance and the best that a line can do."""

import numpy as np
from matplotlib.ticker import FuncFormatter

from featurelift.lessons import Locale, canvas, figure
from featurelift.lessons.tutorial.figures.article import Figures
from featurelift.lessons.tutorial.grid import Grid
from featurelift.rendering.style import COLOURS, INK, MUTED


@figure("grid")
def draw(locale: Locale, grid: Grid) -> Figures:
    figure, axes = canvas(
        locale, locale.text("figures.grid.score"), locale.text("figures.grid.models"), (4.4, 2.9)
    )
    left, right = min(0.45, grid.worst_cv - 0.02), grid.line_ceiling + 0.02
    bins = np.arange(left, right, 0.0025).tolist()
    counts, _, _ = axes.hist(grid.scores, bins, color=COLOURS[2])
    top = 1.4 * np.max(counts)
    marks = [
        ("chance", 0.5, "right", MUTED, "--"),
        ("best", grid.grid_cv.value, "left", INK, ":"),
        ("ceiling", grid.line_ceiling, "right", INK, "-"),
    ]
    for (name, score, side, colour, dashes), height in zip(marks, [1, 0.6, 1], strict=True):
        axes.vlines(score, 0, height * top, color=colour, linestyle=dashes, linewidth=1)
        axes.annotate(
            locale.text(f"figures.grid.{name}", score=locale.percent(score)),
            (score, height * top),
            (4 if side == "left" else -4, 0),
            textcoords="offset points",
            ha=side,
            va="top",
            fontsize=9,
        )
    axes.set(xlim=(left, right), ylim=(0, top))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: locale.percent(share, 0)))
    yield "grid", figure
