"""One look for every figure, and an SVG that serves the light and the dark theme."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, MaxNLocator

from featurelift.rendering.locale import Locale

PAPER, INK, MUTED, RULE = "#ffffff", "#1f2633", "#5b6575", "#d5dae1"
# After Okabe and Ito's colour-blind-safe palette. A class has a shape as well as a colour.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#b8609a", "#b88400", "#3a9bd0", "#6b5bb5", "#777777"]
MARKERS = ["o", "^", "s", "D", "v", "P", "X", "*"]
_IN_THE_DARK = {
    PAPER: "#161a21",
    INK: "#e4e8ee",
    MUTED: "#a3adbb",
    RULE: "#39414e",
    COLOURS[0]: "#56b4e9",
    COLOURS[1]: "#f5964a",
    COLOURS[2]: "#3ccfa3",
    COLOURS[6]: "#a596ee",
    COLOURS[7]: "#b0b0b0",
}

PANEL = (3.4, 3.3)  # inches: two sit side by side on a desktop, one fills a phone
_BROWSER_FONTS = "system-ui,-apple-system,'Segoe UI',Roboto,'Noto Sans',Arial,sans-serif"
_SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,
    "figure.facecolor": PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "featurelift",
}


@contextmanager
def styled() -> Iterator[None]:
    """Draw and save inside this block (or use it as a decorator). The user's settings return."""
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_SETTINGS)
        # Text stays text, so the browser finds the glyphs that the layout font lacks.
        warnings.filterwarnings(
            "ignore", r"Glyph \d+ .* missing from|Matplotlib currently does not"
        )
        yield


class _LocalNumbers(Formatter):
    def __init__(self, locale: Locale) -> None:
        self.locale = locale

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.locale.number(float(f"{round(x, 12) + 0.0:.10g}"))


def localize_ticks(axes: Axes, locale: Locale, ticks: int = 5) -> None:
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(_LocalNumbers(locale))


def canvas(
    locale: Locale, x_label: str = "", y_label: str = "", size: tuple[float, float] = PANEL
) -> tuple[Figure, Axes]:
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
    localize_ticks(axes, locale)
    return figure, axes


def to_svg(figure: Figure) -> bytes:
    """The figure as SVG. It follows the system's theme, or `#light` or `#dark` in its address."""
    buffer = io.StringIO()
    figure.savefig(
        buffer, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
    )
    svg = buffer.getvalue()
    svg = re.sub(r"<[^>]+>", _shorten_tag, svg[svg.index("<svg") :])
    svg = re.sub(r">\n\s*<", "><", svg)
    opening, rest = svg.split(">", 1)
    return (
        f'{opening}><style>{_theme_rules(svg)}</style><g id="light"/><g id="dark"/>{rest}'.encode()
    )


def _shorten_tag(tag: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", tag[0]).replace(" \n", " ")


def _theme_rules(svg: str) -> str:
    # Overrides, not CSS variables: editors and slide programs still get the light colours.
    overrides = [
        f'[style*="{paint}: {light}"]{{{paint}:{dark}!important}}'
        for light, dark in _IN_THE_DARK.items()
        for paint in ("fill", "stroke")
        if f"{paint}: {light}" in svg
    ]
    chosen = "".join(f"#dark:target~* {rule}" for rule in overrides)
    inherited = "".join(f"#light:not(:target)~* {rule}" for rule in overrides)
    fonts = f"text{{font-family:{_BROWSER_FONTS}!important}}"
    return f"{fonts}{chosen}@media(prefers-color-scheme:dark){{{inherited}}}"
