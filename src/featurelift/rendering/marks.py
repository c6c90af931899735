"""The marks that the article and the report share: points, regions, strips, legends, pairs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from featurelift.arrays import Floats
from featurelift.evaluation.plane import Points, Regions
from featurelift.rendering.locale import Locale
from featurelift.rendering.style import COLOURS, INK, MARKERS, MUTED, localize_ticks

_FAINT = 0.35


def colour(label: int) -> str:
    return COLOURS[label % len(COLOURS)]


def marker(label: int) -> str:
    # The shift gives classes past the palette a new pair of colour and shape.
    return MARKERS[(label + label // len(MARKERS)) % len(MARKERS)]


def draw_points(axes: Axes, points: Points, size: float = 16) -> None:
    """Training points solid, test points faint."""
    for label in np.unique(points.label).tolist():
        for held_out in (False, True):
            chosen = (points.label == label) & (points.held_out == held_out)
            if not chosen.any():
                continue
            axes.scatter(
                points.x[chosen],
                points.y[chosen],
                s=size,
                color=colour(label),
                marker=marker(label),
                alpha=_FAINT if held_out else None,
                linewidths=0,
            )


def draw_regions(axes: Axes, regions: Regions) -> None:
    """Tint the plane by predicted class, the stronger the more confident."""
    levels = [0, 0.25, 0.5, 0.75, 1.001]
    for label in range(regions.probability.shape[-1]):
        rival = np.delete(regions.probability, label, axis=-1).max(axis=-1)
        lead = regions.probability[..., label] - rival
        if lead.max() > 0:
            tints = [to_rgba(colour(label), alpha) for alpha in (0.08, 0.16, 0.24, 0.32)]
            axes.contourf(regions.x, regions.y, lead, levels, colors=tints)
    axes.set(xlim=regions.x[[0, -1]], ylim=regions.y[[0, -1]])


def draw_boundary(axes: Axes, regions: Regions) -> None:
    """The line where a two-class model changes its mind."""
    second = regions.probability[..., 1]
    if second.min() < 0.5 < second.max():
        axes.contour(regions.x, regions.y, second, [0.5], colors=INK, linewidths=0.9)


def draw_strip(axes: Axes, values: Floats, points: Points, classes: Sequence[str]) -> None:
    """The points along one feature, a band for each class."""
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(values))
    draw_points(axes, Points(values, points.label + jitter, points.label, points.held_out), size=9)
    axes.set_yticks(range(len(classes)), classes)
    axes.set_ylim(len(classes) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines.left.set_visible(False)


def class_keys(classes: Sequence[str], held_out: str = "") -> list[Artist]:
    """Legend entries for the classes and, if named, the faint test points."""
    keys: list[Artist] = [
        Line2D([], [], ls="", marker=marker(i), color=colour(i), mew=0, label=name)
        for i, name in enumerate(classes)
    ]
    if held_out:
        keys.append(
            Line2D([], [], ls="", marker="o", color=MUTED, alpha=_FAINT, mew=0, label=held_out)
        )
    return keys


def add_legend(
    figure: Figure, keys: Sequence[Artist], columns: int = 3, below: bool = False
) -> None:
    """A legend outside the plot, where it hides nothing."""
    figure.legend(
        keys,
        [str(key.get_label()) for key in keys],
        loc="outside lower center" if below else "outside upper center",
        ncols=columns,
        handletextpad=0.1,
        columnspacing=0.9,
        borderpad=0,
    )


def finish_pairs(pairs: Any, classes: Sequence[str], locale: Locale) -> Figure:
    """Give a seaborn corner pair plot our size, ticks and legend."""
    figure: Figure = pairs.figure
    side = 0.8 + 1.15 * len(pairs.x_vars)
    figure.set_size_inches(side, side)
    figure.legends.clear()
    figure.legend(class_keys(classes), list(classes), loc="upper right", handletextpad=0.1)
    for axes in filter(None, pairs.axes.flat):
        localize_ticks(axes, locale, ticks=3)
    # The density curves widen the x axes, which would squash a circle into an ellipse.
    for name, axes in zip(pairs.x_vars, pairs.axes[-1], strict=True):
        low, high = pairs.data[name].min(), pairs.data[name].max()
        if low < high:
            axes.set_xlim(low - 0.08 * (high - low), high + 0.08 * (high - low))
    margin = 0.62 / side
    figure.subplots_adjust(margin, margin, 0.98, 0.98, wspace=0.14, hspace=0.14)
    figure.align_labels()
    figure.set_layout_engine(None)  # seaborn leaves an idle one, for which saving draws twice
    return figure
