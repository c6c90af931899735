"""Pictures of a model's terms, for matplotlib users."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_ACROSS = 3
_LEVELS = 12
_SCALES = {
    "identity": "effect",
    "log": "effect on the logarithm",
    "logit": "effect on the log odds of “{1}”",
    "softmax": "effect on each class's score",
}


def plot_curves(model: Any, max_terms: int = 9) -> Figure:
    """A panel for each of a fitted pipeline's most important terms, all on one scale."""
    from matplotlib import pyplot

    curves = list(model.curves().items())[:max_terms]
    across = max(1, min(_ACROSS, len(curves)))
    down = max(1, math.ceil(len(curves) / across))
    figure, grid = pyplot.subplots(
        down,
        across,
        figsize=(3.6 * across, 2.8 * down),
        sharey=True,
        squeeze=False,
        layout="constrained",
    )
    for axes, (name, curve) in zip(grid.flat, curves, strict=False):
        _draw(axes, curve[curve.index.notna()])
        axes.set_xlabel(textwrap.fill(name, 42), parse_math=False)
    for axes in grid.flat[len(curves) :]:
        axes.set_axis_off()
    label = _SCALES[model.additive_.link].format(*getattr(model, "classes_", ()))
    figure.supylabel(label, size="medium", parse_math=False)
    if curves and curves[0][1].shape[1] > 1:
        figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside right upper")
    return figure


def _draw(axes: Axes, curve: pd.DataFrame) -> None:
    axes.axhline(0, color="0.8", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    if curve.index.dtype.kind == "f":
        for label, values in curve.items():
            axes.plot(curve.index, values, label=str(label))
        axes.locator_params(axis="x", nbins=4)
        return
    curve = curve[:_LEVELS].sort_values(curve.columns[0])
    for label, values in curve.items():
        axes.plot(np.arange(len(curve)), values, "o", label=str(label))
    names = [textwrap.shorten(level, 20, placeholder="…") for level in curve.index]
    axes.set_xticks(range(len(curve)), names, rotation=40, ha="right", parse_math=False)
