"""model.sql: one SELECT that scores a table called `data`."""

import math
from collections.abc import Iterator, Sequence
from itertools import batched, pairwise

import pandas as pd

from featurelift.arrays import Floats
from featurelift.errors import FeatureliftError
from featurelift.formulas.additive import Additive, Curve, Term, name_of
from featurelift.formulas.bounds import Bounds
from featurelift.formulas.model import Model
from featurelift.formulas.sql_formulas import identifier, number, text, value
from featurelift.formulas.tree import Formula
from featurelift.tables.cells import MISSING_WORDS
from featurelift.tables.levels import number_key
from featurelift.tables.schema import Category

_HEADER = """\
-- A model made by featurelift. It reads a table or view called `data`, and returns its columns,
-- working columns whose names start with fl_, and the predictions.
"""
# PostgreSQL and DuckDB share the first spelling. sqlglot translates the second, from DuckDB's.
_PARTS = {
    "year": ("EXTRACT(YEAR FROM {})", "YEAR({})", "STRFTIME('%Y', {})"),
    "month": ("EXTRACT(MONTH FROM {})", "MONTH({})", "STRFTIME('%m', {})"),
    "day": ("EXTRACT(DAY FROM {})", "DAY({})", "STRFTIME('%d', {})"),
    "hour": ("EXTRACT(HOUR FROM {})", "HOUR({})", "STRFTIME('%H', {})"),
    "weekday": (
        "EXTRACT(ISODOW FROM {}) - 1",
        "DATE_DIFF('day', DATE '1900-01-01', CAST({} AS DATE)) % 7",
        "(STRFTIME('%w', {}) + 6) % 7",
    ),
}
_DIRECT = (None, "postgres", "duckdb", "sqlite")
_SHORT_LIST = 4
_LONG_CURVE = 200  # knots


def checked_dialect(name: str | None) -> str | None:
    dialect = name and name.lower().replace("postgresql", "postgres")
    if dialect not in _DIRECT:
        from sqlglot.dialects import DIALECT_MODULE_NAMES

        if dialect not in DIALECT_MODULE_NAMES:
            known = ", ".join(sorted(DIALECT_MODULE_NAMES))
            raise FeatureliftError(f"No SQL dialect {name!r}. Choose from {known}.")
    return dialect


def to_sql(model: Model, dialect: str | None = None) -> str:
    dialect = checked_dialect(dialect)
    sql = _Writer(model, dialect).query()
    if dialect in _DIRECT:
        return f"{_HEADER}{sql};\n"
    import sqlglot

    (translated,) = sqlglot.transpile(
        sql, read="duckdb", write=dialect, pretty=True, comments=False
    )
    return f"{_HEADER}{translated};\n"


class _Writer:
    def __init__(self, model: Model, dialect: str | None) -> None:
        self.model, self.dialect = model, dialect
        used = dict.fromkeys(name for term in model.additive.terms for name in term.formula.columns)
        self.inputs = {name: f"fl_x{place}" for place, name in enumerate(used, 1)}
        self.scores = [f"fl_score{place}" for place, _ in enumerate(model.additive.intercept, 1)]

    def query(self) -> str:
        terms = self.model.additive.terms
        formulas = {
            term.formula: f"fl_f{place}"
            for place, term in enumerate(terms, 1)
            if term.formula.op != "column"
        }
        stages = {
            "inputs": [f"{self._input(name)} AS {alias}" for name, alias in self.inputs.items()],
            "formulas": [
                f"{_comment(str(f))}  {value(f, self._leaf)} AS {x}" for f, x in formulas.items()
            ],
            "scores": [
                f"{self._score(place, formulas)} AS {x}" for place, x in enumerate(self.scores)
            ],
        } | self._response()
        stages = {name: columns for name, columns in stages.items() if columns}
        # Otherwise PostgreSQL writes a stage out again wherever a later one names its columns.
        once = "MATERIALIZED " if self.dialect in _DIRECT else ""
        names = [f"fl_{name}" for name in stages]
        *steps, last = (
            f"SELECT {source}.*,\n"
            + ",\n".join(f"  {column}" for column in columns)
            + f"\nFROM {source}"
            for source, columns in zip(["data", *names], stages.values(), strict=False)
        )
        listed = ",\n".join(
            f"{name} AS {once}(\n{step}\n)" for name, step in zip(names, steps, strict=False)
        )
        return f"WITH {listed}\n{last}"

    def _input(self, name: str) -> str:
        if name in self.model.date_parts:
            source, part = self.model.date_parts[name]
            form = _PARTS[part][2 if self.dialect == "sqlite" else self.dialect not in _DIRECT]
            moment = identifier(source)
            moment = moment if self.dialect == "sqlite" else f"CAST({moment} AS TIMESTAMP)"
            return f"CAST({form.format(moment)} AS DOUBLE PRECISION)"
        column, cell = self.model.schema.columns[name], identifier(name)
        if isinstance(column, Category):
            key, kept = f"LOWER(TRIM(CAST({cell} AS TEXT)))", set(map(str.lower, column.levels))
            marks = (f"WHEN {text(word)} THEN NULL" for word in MISSING_WORDS if word not in kept)
            return f"CASE {key} {' '.join(marks)} ELSE {key} END"
        if column.kind == "duration" and self.dialect in (None, "postgres", "duckdb"):
            cell = f"EXTRACT(EPOCH FROM {cell})"
        cell = f"CAST({cell} AS DOUBLE PRECISION)"
        return f"CASE WHEN ABS({cell}) < 1e300 THEN {cell} END"

    def _leaf(self, node: Formula) -> str:
        alias = self.inputs[node.name]
        if node.op == "in":
            return _is_among(alias, [key for keys in _keys(node.categories) for key in keys])
        return alias if node.op == "column" else f"{alias} IS NULL"

    def _score(self, place: int, formulas: dict[Formula, str]) -> str:
        additive = self.model.additive
        parts = [f"CAST({number(additive.intercept[place])} AS DOUBLE PRECISION)"]
        for term in additive.terms:
            x = formulas.get(term.formula) or self.inputs[term.formula.name]
            cases = [
                f"WHEN {x} IS NULL THEN {number(term.missing[place])}",
                *self._cases(term, x, place),
            ]
            parts.append(
                f"  {_comment(name_of(term))}  + CASE\n"
                + "".join(f"    {c}\n" for c in cases)
                + "  END"
            )
        return "\n".join(parts)

    def _cases(self, term: Term, x: str, place: int) -> list[str]:
        values = term.values[:, place]
        if not isinstance(term, Curve):
            tests = (_is_among(x, keys) for keys in _keys(term.levels))
            cases = [f"WHEN {test} THEN {number(v)}" for test, v in zip(tests, values, strict=True)]
            return [*cases, f"ELSE {number(term.other[place])}"]
        first = f"WHEN {x} <= {number(term.knots[0])} THEN {number(values[0])}"
        return [first, *_segments(x, term.knots, values), f"ELSE {number(values[-1])}"]

    def _response(self) -> dict[str, list[str]]:
        model, (score, *others) = self.model, self.scores
        if not model.classes:
            return _number_stages(score, model.additive)
        scores = self.scores if others else ["0.0", score]
        top = _largest(scores)
        odds = [f"fl_odds{place}" for place in range(1, len(scores) + 1)]
        shares = [
            f"CASE WHEN {s} < fl_top - 300 THEN 0 ELSE EXP({s} - fl_top) END AS {o}"
            for s, o in zip(scores, odds, strict=True)
        ]
        picks = "".join(
            f"    WHEN {s} = fl_top THEN {text(name)}\n"
            for s, name in zip(scores, model.classes, strict=True)
        )
        total = " + ".join(odds)
        chances = [
            f"{o} / ({total}) AS {identifier(name)}"
            for o, name in zip(odds, model.outputs[1:], strict=True)
        ]
        return {
            "top": [f"{top} AS fl_top"],
            "odds": shares,
            "result": [f"CASE\n{picks}  END AS prediction", *chances],
        }


def _segments(x: str, knots: Floats, values: Floats) -> Iterator[str]:
    """Thousands are nested, so that no row is tested against them all."""
    if len(knots) > _LONG_CURVE:
        size = math.isqrt(len(knots))
        for start in range(0, len(knots) - 1, size):
            part = slice(start, start + size + 1)
            yield f"WHEN {x} < {number(knots[part][-1])} THEN CASE"
            yield from (f"  {case}" for case in _segments(x, knots[part], values[part]))
            yield "END"
        return
    for (left, low), (right, high) in pairwise(zip(knots, values, strict=True)):
        slope = number(float(f"{(high - low) / (right - left):.14g}"))
        rise = f" + {slope} * ({x} - {number(left)})" * bool(high != low)
        yield f"WHEN {x} < {number(right)} THEN {number(low)}{rise}"


def _number_stages(score: str, additive: Additive) -> dict[str, list[str]]:
    stages = {}
    if additive.bounds:
        stages["bounded"], score = [f"{_held(score, additive.bounds)} AS fl_held"], "fl_held"
    if additive.link == "log":
        top = number(additive.ceiling)
        low, high = f"WHEN {score} < -300 THEN -300", f"WHEN {score} > {top} THEN {top}"
        score = f"EXP(CASE {high} {low} ELSE {score} END)"
    return stages | {"result": [f"{score} AS prediction"]}


def _held(score: str, bounds: Bounds) -> str:
    finite = {"<" if name == "low" else ">": number(end) for name, end in bounds.ends.items()}
    clipped = "".join(f"WHEN {score} {side} {end} THEN {end} " for side, end in finite.items())
    parts, softness = [f"CASE {clipped}ELSE {score} END"], number(bounds.softness)
    for side, end in finite.items():
        apart = f"ABS({score} - {end}) / {softness}"
        corner = f"CASE WHEN {apart} < 40 THEN LN(1 + EXP(-{apart})) ELSE 0 END"
        parts.append(f"{'+' if side == '<' else '-'} {softness} * {corner}")
    return "\n  ".join(parts)


def _largest(values: list[str]) -> str:
    """SQLite has no GREATEST."""
    cases = (
        f"WHEN {' AND '.join(f'{x} >= {other}' for other in values[place + 1 :])} THEN {x}"
        for place, x in enumerate(values[:-1])
    )
    return f"CASE {' '.join(cases)} ELSE {values[-1]} END"


def _is_among(x: str, keys: Sequence[str]) -> str:
    """DuckDB turns a longer list into a join, after which the rows come in any order."""
    if len(keys) > _SHORT_LIST:
        parts = (_is_among(x, part) for part in batched(keys, _SHORT_LIST, strict=False))
        return f"({' OR '.join(parts)})"
    return f"{x} = {keys[0]}" if len(keys) == 1 else f"{x} IN ({', '.join(keys)})"


def _keys(levels: tuple[str, ...]) -> Iterator[list[str]]:
    """How each level may be spelled once its cell is text in lower case."""
    for level, spelled in zip(levels, number_key(pd.Series(levels, dtype="string")), strict=True):
        keys = [level.lower()]
        if not pd.isna(spelled):
            keys += [repr(float(spelled)), repr(float(spelled)).removesuffix(".0")]
            keys += {0: ["false"], 1: ["true"]}.get(spelled, [])
        yield list(map(text, dict.fromkeys(keys))) if level.isascii() else [f"LOWER({text(level)})"]


def _comment(words: str) -> str:
    """On one line, and with nothing that a driver would take for a quote or a parameter."""
    return (
        "-- " + "".join(c if c.isprintable() and c not in "'\";%\\" else " " for c in words) + "\n"
    )
