"""What each term of the model does, in the user's units.

A term's response at a value is the mean prediction if every row had that value. A column's
includes the formulas that use it, or it would tell only a part of what the column does.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from featurelift.arrays import Floats
from featurelift.formulas.additive import Curve, Effects, Spikes, Term, interpolated, name_of
from featurelift.formulas.editing import is_condition
from featurelift.formulas.model import Model
from featurelift.study.maps import Map, effect_map
from featurelift.study.outcomes import Outcome
from featurelift.tables.limits import MIN_CELL

Shape = Literal["rises", "falls", "step", "peak", "dip", "varies", "levels", "ids", "rule", "gaps"]

SHOWN_TERMS = 8
_SHOWN_LEVELS = 10
_POINTS = 40
_AVERAGED_ROWS = 1_000


@dataclass(frozen=True)
class Point:
    at: float | str
    response: float


@dataclass(frozen=True)
class Driver:
    name: str
    is_formula: bool
    unit: str  # of its values
    is_weekday: bool
    share: float  # of the summed importance of all terms
    shape: Shape
    subject: int | None  # the class whose chance is the response
    points: list[Point]
    # What the sentence quotes: the two ends of a slope, otherwise the lowest and the highest.
    first: Point
    second: Point
    missing: float | None  # the response to a missing value, if that stands out
    holds: float | None  # the share of rows for which a rule is true
    elsewhere: float | None  # the response where the condition in `x * (condition)` fails
    map: Map | None


def describe_terms(model: Model, X: pd.DataFrame, outcome: Outcome) -> list[Driver]:
    additive = model.additive
    scores, total = additive.scores(X), sum(term.importance for term in additive.terms)
    return [
        _described(term, total, model, X, scores, outcome) for term in additive.terms[:SHOWN_TERMS]
    ]


def _described(
    term: Term, total: float, model: Model, X: pd.DataFrame, scores: Floats, outcome: Outcome
) -> Driver:
    own, formula, additive = term.of(X), term.formula, model.additive
    places, effects, gaps = _places(term, X)
    some, base = (
        X.iloc[:: len(X) // _AVERAGED_ROWS + 1],
        (scores - own)[:: len(X) // _AVERAGED_ROWS + 1],
    )
    users = [
        t for t in additive.terms if t.formula.op != "column" and name_of(term) in t.formula.columns
    ]
    base = base - sum(user.of(some) for user in users)

    def mean_response(effect: Floats, value: float | str | None = None) -> Floats:
        changed = some if value is None or not users else some.assign(**{formula.name: value})
        total = base + effect + sum(user.of(changed) for user in users)
        return np.atleast_1d(additive.respond(total).mean(axis=0))

    table = np.array(
        [*map(mean_response, effects, places, strict=True), mean_response(term.missing, np.nan)]
    )
    subject = None
    if model.classes:
        # Of many classes, the one that the term moves most.
        moved = model.classes[int(np.ptp(table[:-1], axis=0).argmax())]
        subject = outcome.positive if len(model.classes) == 2 else outcome.names.index(moved)
    line = 0 if subject is None else model.classes.index(outcome.names[subject])
    *response, when_missing = table[:, line].tolist()
    points = list(map(Point, places, response, strict=True))
    shape = _shape(term, np.array(response), when_missing if gaps >= MIN_CELL else None)
    ends = [points[0], points[-1]]
    if shape == "step":
        last_before = int(np.abs(np.diff(response)).argmax())
        ends = points[last_before : last_before + 2]
    elif shape not in ("rises", "falls", "rule"):
        ends = [pick(points, key=lambda point: point.response) for pick in (min, max)]
    usual = mean_response(np.median(own, axis=0))[line]
    stands_out = gaps >= MIN_CELL and abs(when_missing - usual) > 0.2 * np.ptp(response)

    where = elsewhere = None
    if isinstance(term, Curve) and _is_gated(term):
        elsewhere = float(mean_response(interpolated(np.zeros(1), term.knots, term.values))[line])
    if len(formula.columns) == 2 and shape != "ids":
        with_it, without = (
            additive.respond(each).reshape(len(X), -1)[:, line]
            for each in (
                scores,
                scores - own + (effects[0] if shape == "rule" else own.mean(axis=0)),
            )
        )
        where = effect_map(*(X[name] for name in formula.columns), effect=with_it - without)
    return Driver(
        name=name_of(term),
        is_formula=formula.op != "column",
        unit=getattr(model.schema.columns.get(formula.name), "unit", ""),
        is_weekday=model.date_parts.get(formula.name, ("", ""))[1] == "weekday",
        share=term.importance / total,
        shape=shape,
        subject=subject,
        points=points,
        first=ends[0],
        second=ends[1],
        missing=when_missing if stands_out or shape == "gaps" else None,
        holds=float(formula.evaluate(X).mean()) if shape == "rule" else None,
        elsewhere=elsewhere,
        map=where,
    )


def _places(term: Term, X: pd.DataFrame) -> tuple[list[float | str], Floats, int]:
    """Where the term is shown, its effects there, and the count of its missing values."""
    if isinstance(term, Spikes):
        # Only the extremes, and unnamed, since a value may stand for a person.
        ends = np.r_[term.values.argmin(axis=0), term.values.argmax(axis=0)]
        return ["—"] * len(ends), term.values[ends], 0
    return _levels(term, X) if isinstance(term, Effects) else _values(term, X)


def _levels(term: Effects, X: pd.DataFrame) -> tuple[list[float | str], Floats, int]:
    """The levels that matter most, by their effect and their rows."""
    rows = X[term.name].value_counts().reindex(term.levels, fill_value=0).to_numpy()
    sizes = np.square(term.values).sum(axis=1) * rows
    if term.levels:
        # The page names the highest and the lowest, however few their rows.
        line = max(term.values.T, key=np.ptp)
        sizes[[line.argmin(), line.argmax()]] = np.inf
    shown = np.argsort(-sizes, kind="stable")[:_SHOWN_LEVELS]
    names: list[float | str] = [term.levels[place] for place in shown]
    gaps = int(X[term.name].isna().sum())
    return (names, term.values[shown], gaps) if names else (["—"], term.other[None], gaps)


def _values(term: Curve, X: pd.DataFrame) -> tuple[list[float | str], Floats, int]:
    """Round values over the bulk of the rows. The few at either end might be recognised."""
    values = term.formula.evaluate(X, strict=True)
    gaps = int(np.isnan(values).sum())
    if _is_gated(term):
        values = values[term.formula.args[1].evaluate(X) > 0]
    known = np.sort(values[np.isfinite(values)])
    distinct, counts = np.unique(known, return_counts=True)
    if is_condition(term.formula):
        places = np.array([0.0, 1.0])
    elif len(distinct) <= 12 and (counts >= MIN_CELL).any():
        places = distinct[counts >= MIN_CELL]
    elif len(known):
        cut = min(max(len(known) // 100, MIN_CELL - 1), (len(known) - 1) // 2)
        low, high = known[cut], known[-1 - cut]
        unit = 10.0 ** np.floor(np.log10((high - low) / _POINTS or 1))
        unit = max(unit, 1) if (distinct % 1 == 0).all() else unit
        knots = term.knots[(low < term.knots) & (term.knots < high)]
        places = np.unique(np.round(np.r_[np.linspace(low, high, _POINTS), knots] / unit) * unit)
    else:
        places = term.knots[:1]
    return (
        list(places.tolist()),
        interpolated(places, term.knots, term.values),
        gaps,
    )


def _is_gated(term: Curve) -> bool:
    return term.formula.op == "*" and is_condition(term.formula.args[1])


def _shape(term: Term, response: Floats, when_missing: float | None) -> Shape:
    size = np.ptp(response)
    if when_missing is not None and size < 0.1 * abs(when_missing - response.mean()):
        return "gaps"
    if isinstance(term, Effects):
        return "levels"
    if isinstance(term, Spikes):
        return "ids"
    if is_condition(term.formula):
        return "rule"

    def setback(line: Floats) -> float:
        return float((np.maximum.accumulate(line) - line).max())

    shapes: tuple[tuple[Shape, Shape, Floats], ...] = (
        ("rises", "peak", response),
        ("falls", "dip", -response),
    )
    for slope, _, line in shapes:
        if setback(line) <= 0.25 * size:
            return "step" if len(line) > 3 and np.diff(line).max() > 0.7 * size else slope
    for _, turn, line in shapes:
        top = int(line.argmax())
        if max(setback(line[: top + 1]), setback(line[top:][::-1])) <= 0.25 * size:
            return turn
    return "varies"
