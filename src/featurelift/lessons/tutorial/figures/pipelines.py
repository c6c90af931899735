"""The diagram of classical machine learning beside deep learning."""

from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from featurelift.lessons import Locale, figure
from featurelift.lessons.tutorial.figures.article import Figures
from featurelift.rendering.style import COLOURS, MUTED

# A stage's name in the catalogue, and its top and bottom edge.
_PIPELINES = {
    "classical": [
        ("data", 10, 8.7),
        ("features", 8, 5.2),
        ("model", 4.5, 2.6),
        ("answer", 1.9, 0.6),
    ],
    "deep": [("data", 10, 8.7), ("network", 8, 2.6), ("answer", 1.9, 0.6)],
}
_DECISIVE = {"features", "network"}


@figure("pipelines")
def draw(locale: Locale) -> Figures:
    figure = Figure(figsize=(4.5, 3.5))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 13), ylim=(0.4, 11.2))
    axes.set_axis_off()
    for centre, (pipeline, stages) in zip((3.2, 9.8), _PIPELINES.items(), strict=True):
        title = locale.text(f"figures.pipelines.{pipeline}")
        axes.text(centre, 10.6, title, ha="center", va="center", weight="bold")
        for stage, top, bottom in stages:
            decisive = stage in _DECISIVE
            edge = COLOURS[2] if decisive else MUTED
            box = FancyBboxPatch(
                (centre - 2.9, bottom),
                5.8,
                top - bottom,
                boxstyle="round,pad=0,rounding_size=0.25",
                facecolor=to_rgba(edge, 0.14 if decisive else 0.05),
                edgecolor=edge,
                linewidth=2 if decisive else 0.7,
            )
            axes.add_patch(box)
            label = locale.text(f"figures.pipelines.{stage}")
            axes.text(centre, (top + bottom) / 2, label, ha="center", va="center", linespacing=1.4)
            if stage != "answer":
                arrow = {"arrowstyle": "-|>", "color": MUTED, "shrinkA": 1, "shrinkB": 1}
                axes.annotate("", (centre, bottom - 0.7), (centre, bottom), arrowprops=arrow)
    yield "pipelines", figure
