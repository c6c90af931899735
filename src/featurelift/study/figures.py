"""The pictures of a report on a user's table. They show counts in cells, never rows."""

import textwrap
from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as PlotAxis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from featurelift.evaluation.plane import Points
from featurelift.rendering.locale import Locale
from featurelift.rendering.marks import add_legend, class_keys, colour, draw_points, marker
from featurelift.rendering.style import MUTED, PANEL, canvas, styled, to_svg
from featurelift.study.aggregates import SHOWN_CLASSES, Axis, Grid, Profile
from featurelift.study.result import Study
from featurelift.study.wording import class_names, short, short_and_distinct

_STRIP = (4.4, 2.5)
_DOT_SIZES = 6


def draw_study(study: Study, locale: Locale) -> dict[str, bytes]:
    with styled():
        return {name: to_svg(figure) for name, figure in _figures(study, locale)}


def _figures(study: Study, locale: Locale) -> Iterator[tuple[str, Figure]]:
    classes = class_names(study, locale)
    if len(classes) > SHOWN_CLASSES:
        classes[SHOWN_CLASSES - 1 :] = [locale.text("study.figure.others")]
    classes = short_and_distinct(classes, 20)
    if study.trials:
        yield "tuning", _tuning(study, locale)
    for number, pair in enumerate(study.pairs, 1):
        yield f"pair-{number}", _pair(pair, classes, locale)
    if study.lone_column:
        yield "column", _profile(study.lone_column, study.lone_column.x.name, classes, locale)
    for number, feature in enumerate(study.features, 1):
        if feature.profile:
            label = locale.text("study.figure.feature", number=number)
            yield f"feature-{number}", _profile(feature.profile, label, classes, locale)
    if len(study.curve) > 1:
        yield "curve", _curve(study, locale)


def _name(text: str) -> str:
    return "\n".join(textwrap.wrap(short(text, 56), 30))


def _legend(figure: Figure, classes: list[str]) -> None:
    columns = max(1, int(13 * figure.get_figwidth() // (max(map(len, classes)) + 5)))
    figure.set_figheight(figure.get_figheight() + 0.19 * ((len(classes) - 1) // columns))
    add_legend(figure, class_keys(classes), columns)


def _line_legend(figure: Figure, axes: Axes) -> None:
    for line in axes.get_lines():
        line.set_label(f"\u00a0{line.get_label()}")  # The shared legend is spaced for markers.
    add_legend(figure, axes.get_lines())


def _ticks(drawn: PlotAxis, axis: Axis, locale: Locale) -> None:
    if axis.labels is not None:
        rest = locale.text("study.figure.others")
        labels = short_and_distinct([rest if label is None else label for label in axis.labels], 14)
        drawn.set_ticks(axis.centres, labels)
        if drawn.axis_name == "x" and len(labels) * max(map(len, labels)) > 26:  # type: ignore[attr-defined]
            drawn.set_tick_params(labelrotation=40, labelrotation_mode="xtick")
        return
    largest = np.abs(axis.centres).max()
    whole = bool((axis.centres % 1 == 0).all())
    drawn.set_major_locator(
        MaxNLocator(3 if largest >= 1e4 else 5, steps=[1, 2, 5, 10], integer=whole)
    )
    if largest >= 1e9 or 0 < largest < 1e-4:
        drawn.set_major_formatter(FuncFormatter(lambda x, _: _brief(x, locale)))


def _brief(value: float, locale: Locale) -> str:
    text = f"{value + 0.0:.5g}"
    return text.replace(".", locale.number(0.5)[1]) if "e" in text else locale.number(float(text))


def _percent_ticks(axes: Axes, locale: Locale) -> None:
    def label(share: float, _: object) -> str:
        return locale.percent(share, digits=int(round(share * 100, 6) % 1 != 0))

    axes.yaxis.set_major_formatter(FuncFormatter(label))


def _pair(grid: Grid, classes: list[str], locale: Locale) -> Figure:
    """In each cell, a dot for each class; its area is the share of that class that lies there."""
    figure, axes = canvas(locale, _name(grid.x.name), _name(grid.y.name), PANEL)
    across, up, label = np.nonzero(grid.counts)
    share = grid.counts[across, up, label] / grid.counts.sum(axis=(0, 1))[label]
    level = np.ceil(_DOT_SIZES * np.sqrt(np.minimum(share / np.quantile(share, 0.95), 1)))
    turn = np.pi * (0.75 + 2 * label / len(classes))
    shifts = [np.cos(turn), np.sin(turn)]
    # Wide cells have room for a few classes side by side.
    if min(grid.counts.shape[:2]) <= 4 and len(classes) <= 3:
        in_a_row = 2.4 * ((label + 0.5) / len(classes) - 0.5)
        shifts = [in_a_row * (side == np.argmin(grid.counts.shape[:2])) for side in (0, 1)]
    places, cells = [], 1.0
    for axis, index, shift, limit in (
        (grid.x, across, shifts[0], axes.set_xlim),
        (grid.y, up, shifts[1], axes.set_ylim),
    ):
        shown = axis.centres[np.unique(index)]
        step = np.diff(axis.centres).min() if len(axis.centres) > 1 else 1.0
        step = max(step, np.ptp(shown) / 16)
        places.append(axis.centres[index] + 0.23 * step * shift)
        limit(shown[0] - 0.7 * step, shown[-1] + 0.7 * step)
        cells = max(cells, np.ptp(shown) / step + 1.4)
    widest = min(14.0, 125 / cells / max(1, len(classes) / 3) ** 0.5)
    for size in np.unique(level):
        chosen = level == size
        dots = Points(places[0][chosen], places[1][chosen], label[chosen], label[chosen] < 0)
        draw_points(axes, dots, size=max(2.0, (widest * size / _DOT_SIZES) ** 2))
    _ticks(axes.xaxis, grid.x, locale)
    _ticks(axes.yaxis, grid.y, locale)
    _legend(figure, classes)
    return figure


def _profile(profile: Profile, label: str, classes: list[str], locale: Locale) -> Figure:
    figure, axes = canvas(locale, _name(label), locale.text("study.figure.share"), _STRIP)
    rows = profile.counts.sum(axis=1)
    x, shares = profile.x.centres[rows > 0], profile.counts[rows > 0] / rows[rows > 0, None]
    bins = Axis(label, x, profile.x.labels)
    if bins.labels is None and len(x) > 4:
        for index, share in enumerate(shares.T):
            axes.plot(x, share, lw=1.2, color=colour(index), marker=marker(index), ms=5, mew=0)
    else:  # A line between a few separate values would suggest that there are others.
        names = bins.labels or [_brief(value, locale) for value in profile.x.centres]
        kept = [name for name, count in zip(names, rows, strict=True) if count]
        bins = Axis(label, np.arange(len(x), dtype=float), kept)
        for index, share in enumerate(shares.T):
            places = bins.centres + 0.5 * ((index + 0.5) / len(classes) - 0.5)
            axes.vlines(places, 0, share, color=colour(index), linewidth=2)
            axes.plot(places, share, ls="", color=colour(index), marker=marker(index), ms=7, mew=0)
        axes.set_xlim(-0.6, len(x) - 0.4)
    axes.set(ylim=(-0.05, 1.05), yticks=[0, 0.5, 1])
    axes.grid(axis="y", linewidth=0.5)
    _percent_ticks(axes, locale)
    _ticks(axes.xaxis, bins, locale)
    _legend(figure, classes)
    return figure


def _tuning(study: Study, locale: Locale) -> Figure:
    labels = locale.text("study.figure.strength"), locale.text("study.metric.log_loss")
    figure, axes = canvas(locale, *labels, _STRIP)
    for index, penalty in enumerate(dict.fromkeys(trial.penalty for trial in study.trials)):
        x, y = zip(*((t.C, t.log_loss) for t in study.trials if t.penalty == penalty), strict=True)
        axes.plot(
            np.log10(x), y, color=colour(index), marker=marker(index), ms=4, label=penalty.upper()
        )
    chosen = study.chosen["tuned"]
    name = locale.text("study.figure.chosen")
    axes.axvline(np.log10(chosen.C), color=MUTED, ls=":", lw=1.2, label=name)
    powers = range(-3, 3)
    axes.set_xticks(powers, [locale.number(10.0**power) for power in powers])
    # From zero, so that a trifling difference looks like one.
    axes.set_ylim(0, 1.15 * max(trial.log_loss for trial in study.trials))
    _line_legend(figure, axes)
    return figure


def _curve(study: Study, locale: Locale) -> Figure:
    labels = locale.text("study.figure.features"), locale.text(f"study.metric.{study.judge}")
    figure, axes = canvas(locale, *labels, (4.4, 3.0))
    counts = range(len(study.curve))
    value, low, high = np.array([(s.value, s.low, s.high) for s in study.curve]).T
    axes.fill_between(counts, low, high, color=colour(0), alpha=0.15, linewidth=0)
    axes.plot(counts, value, "o-", ms=4, color=colour(0), label=locale.text("study.figure.linear"))
    for model, tint, dashes in (("catboost", colour(1), "--"), ("majority", MUTED, ":")):
        level, name = study.scores[model][study.judge].value, locale.text(f"study.figure.{model}")
        # Guessing is left out where it lies so far off that it would flatten the curve.
        if model == "catboost" or abs(level - value[0]) < 2 * (high.max() - low.min()):
            axes.axhline(level, color=tint, ls=dashes, lw=1.4, label=name)
    axes.set_xticks(counts)
    if study.judge == "accuracy":
        _percent_ticks(axes, locale)
    _line_legend(figure, axes)
    return figure
