"""The pictures of a report. They show the model and groups of rows, never rows."""

import textwrap
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as PlotAxis
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from featurelift.rendering.locale import Locale
from featurelift.rendering.marks import colour
from featurelift.rendering.style import MUTED, canvas, styled, to_svg
from featurelift.study.drivers import Driver
from featurelift.study.maps import Axis, Map
from featurelift.study.result import Study
from featurelift.study.wording import class_names, short, short_and_distinct

_WIDTH = 3.4  # inches: two sit side by side on a desktop, one fills a phone
# See-through in the middle, so that no effect looks like the page in either theme.
_EFFECTS = LinearSegmentedColormap.from_list(
    "effects",
    [
        (0, to_rgba(colour(0))),
        (0.45, to_rgba(colour(0), 0.16)),
        (0.5, to_rgba(MUTED, 0.12)),
        (0.55, to_rgba(colour(1), 0.16)),
        (1, to_rgba(colour(1))),
    ],
)


def draw_study(study: Study, locale: Locale) -> dict[str, bytes]:
    with styled():
        return {name: to_svg(figure) for name, figure in _figures(study, locale)}


def _figures(study: Study, locale: Locale) -> Iterator[tuple[str, Figure]]:
    classes = short_and_distinct(class_names(study, locale), 22)
    responses = [point.response for driver in study.drivers for point in driver.points]
    for number, driver in enumerate(study.drivers, 1):
        label = short(study.target, 26)
        if driver.subject is not None:
            label = locale.text("study.figure.chance", label=classes[driver.subject])
        if driver.shape not in ("rule", "gaps", "ids"):
            yield f"driver-{number}", _response(driver, label, responses, locale)
        if driver.map:
            yield f"map-{number}", _map(driver.map, driver.subject is not None, locale)
    if len(study.checks.groups) > 1:
        yield "fit", _fit(study, locale)


def _response(driver: Driver, label: str, every: list[float], locale: Locale) -> Figure:
    """Terms share a scale, unless that would flatten this one."""
    own = [point.response for point in driver.points]
    low, high = (
        (min(every), max(every)) if np.ptp(own) > 0.25 * np.ptp(every) else (min(own), max(own))
    )
    room = 0.08 * (high - low) or 1.0
    if driver.shape == "levels":
        points = sorted(driver.points, key=lambda point: point.response)
        figure, axes = canvas(locale, label, "", (_WIDTH + 0.8, 0.75 + 0.24 * len(points)))
        axes.plot([point.response for point in points], range(len(points)), "o", color=colour(0))
        axes.set_yticks(
            range(len(points)), short_and_distinct([str(point.at) for point in points], 22)
        )
        axes.set(xlim=(low - room, high + room), ylim=(-0.6, len(points) - 0.4))
        axes.grid(axis="y", linewidth=0.5)
        _ticks(axes.xaxis, locale, is_share=driver.subject is not None)
        return figure
    name = locale.text("study.figure.formula") if driver.is_formula else _name(driver.name)
    figure, axes = canvas(locale, name, label, (_WIDTH if driver.map else _WIDTH + 0.8, 2.4))
    places = np.array([point.at for point in driver.points], dtype=float)
    axes.plot(places, own, "o-" if len(own) <= 12 else "-", color=colour(0), linewidth=2, ms=5)
    axes.set_ylim(low - room, high + room)
    axes.grid(axis="y", linewidth=0.5)
    _ticks(axes.xaxis, locale, whole=bool((places % 1 == 0).all()))
    _ticks(axes.yaxis, locale, is_share=driver.subject is not None)
    return figure


def _map(cells: Map, is_share: bool, locale: Locale) -> Figure:
    figure, axes = canvas(locale, _name(cells.x.name), _name(cells.y.name), (_WIDTH + 0.3, 2.4))
    reach = np.nanmax(np.abs(cells.effects))
    mesh = axes.pcolormesh(
        cells.x.edges,
        cells.y.edges,
        cells.effects.T,
        cmap=_EFFECTS,
        vmin=-reach,
        vmax=reach,
        linewidth=0,
    )
    bar = figure.colorbar(mesh, aspect=16)
    bar.outline.set_visible(False)
    _ticks(bar.ax.yaxis, locale, is_share=is_share)
    for drawn, axis in ((axes.xaxis, cells.x), (axes.yaxis, cells.y)):
        _bin_ticks(drawn, axis, locale)
    return figure


def _fit(study: Study, locale: Locale) -> Figure:
    across, up = (
        locale.text(f"study.figure.{side}.{study.kind}") for side in ("predicted", "actual")
    )
    figure, axes = canvas(locale, across, up, (_WIDTH, 3.2))
    x, y, low, high = np.array(
        [(g.predicted, g.actual, g.low, g.high) for g in study.checks.groups]
    ).T
    if not study.classes:
        axes.vlines(x, low, high, color=colour(0), alpha=0.3, linewidth=4)
    axes.plot(x, y, "o", color=colour(0), ms=5)
    _diagonal(axes)
    for drawn in (axes.xaxis, axes.yaxis):
        _ticks(drawn, locale, is_share=bool(study.classes))
    return figure


def _diagonal(axes: Axes) -> None:
    ends = (*axes.get_xlim(), *axes.get_ylim())
    span = min(ends), max(ends)
    axes.plot(span, span, color=MUTED, ls=":", lw=1.2, zorder=0)
    axes.set(xlim=span, ylim=span)


def _name(text: str) -> str:
    return "\n".join(textwrap.wrap(short(text, 56), 28))


def _ticks(drawn: PlotAxis, locale: Locale, is_share: bool = False, whole: bool = False) -> None:
    low, high = drawn.get_view_interval()
    crowded = drawn.axis_name == "x" and max(abs(low), abs(high)) >= 1e4  # type: ignore[attr-defined]
    drawn.set_major_locator(MaxNLocator(3 if crowded else 5, steps=[1, 2, 5, 10], integer=whole))

    def label(value: float, _: object) -> str:
        if is_share:
            return locale.percent(value, digits=int(round(value * 100, 6) % 1 != 0))
        return locale.brief(round(value, 12), (high - low) / 5)

    drawn.set_major_formatter(FuncFormatter(label))


def _bin_ticks(drawn: PlotAxis, axis: Axis, locale: Locale) -> None:
    if axis.labels is None:
        _ticks(drawn, locale, whole=bool((axis.edges % 0.5 == 0).all()))
        return
    rest = locale.text("study.figure.others")
    labels = short_and_distinct([rest if label is None else label for label in axis.labels], 14)
    drawn.set_ticks(range(len(labels)), labels)
    if drawn.axis_name == "x" and len(labels) * max(map(len, labels)) > 24:  # type: ignore[attr-defined]
        drawn.set_tick_params(labelrotation=40, labelrotation_mode="xtick")
