"""model.json, model.py and model.sql predict the same."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sqlglot

from benchmarks import databases
from featurelift.features import parse
from featurelift.formulas.additive import Additive, Curve, Effects, Spikes
from featurelift.formulas.bounds import Bounds
from featurelift.formulas.model import Model
from featurelift.formulas.model_module import to_python
from featurelift.formulas.sql import to_sql
from featurelift.formulas.storing import from_json, to_json
from featurelift.tables import clean_frame

ODD = 'it\'s "x"; --\n{0} %s'
LEVELS = ["Базовый", 'O\'Neil "Jr"', "a\\b\n-- c", "'); DROP TABLE data; --"]
CLASSES = ("no", 'it\'s "yes"', "=1+1")
BOUNDS = {
    "identity floor": Bounds(-0.5, np.inf, 0.001),
    "identity both": Bounds(-1, 2, 0.7),
    "log floor": Bounds(-0.5, np.inf, 0.1),
    "log cap": Bounds(-np.inf, 2.5, 0.1),
}
FORMULAS = [
    "a",
    f"`{ODD}`",
    "a / b",
    "a / b > 1",
    "log(a) * b",
    "sqrt(a) - -b",
    "a^2 + b^0.5",
    "b^-1 * a^3",
    "exp(-a * 900) * b",
    "exp(a * 900) > 2",
    "min(a, b, 1) * max(a - 1, 0)",
    "abs(a) > abs(b)",
    "cos(6.283 * (at_hour - 3) / 24) * at_weekday + at_year - at_month * at_day",
    'a * (plan == "Базовый" and not b < 0)',
    'plan != "Базовый" or missing(a)',
    '(kids in ("1", "2", "3+")) != (flag == "True")',
    "a != b",
    "took / 60",
]


@pytest.fixture(scope="module")
def rows():
    rng, count = np.random.default_rng(0), 400
    frame = pd.DataFrame(rng.integers(-4, 7, (count, 3)) / 2, columns=["a", "b", ODD]).assign(
        plan=rng.choice([*LEVELS, "unseen", "?"], count),
        kids=rng.choice(["1", "2", "3+"], count),
        at=pd.Timestamp("2023") + pd.to_timedelta(rng.integers(0, 10**6, count), unit="min"),
        took=pd.to_timedelta(rng.integers(0, 300, count), unit="s"),
    )
    frame = frame.mask(rng.random(frame.shape) < 0.05)
    return frame.assign(flag=rng.random(count) < 0.5, row=np.arange(count))


@pytest.fixture(scope="module", params=["identity", "log", "logit", "softmax", *BOUNDS])
def model(request, rows):
    bounds, rng = BOUNDS.get(request.param), np.random.default_rng(1)
    link = request.param.split()[0]
    classes = CLASSES[: {"logit": 2, "softmax": 3}.get(link, 0)]
    width = 3 if link == "softmax" else 1

    def effects(*shape):
        return rng.normal(0, 0.5, (*shape, width)).round(4)

    knots = np.array([-2, -0.5, 0, 1, 2.5, 2000])
    terms = [Curve(parse(text), knots, effects(6), effects(), 1) for text in FORMULAS]
    terms.append(Effects("plan", tuple(LEVELS), effects(4), effects(), effects(), 1))
    ids = np.arange(-150, 151) / 50
    terms.append(Spikes(parse("a"), ids, effects(301) * (ids % 1 == 0)[:, None], effects(), 1))
    parts = {f"at_{part}": ("at", part) for part in ("year", "month", "day", "weekday", "hour")}
    schema = clean_frame(rows[rows.plan != "unseen"].drop(columns="row")).schema
    additive = Additive(link, effects(), tuple(terms), 2.5 if link == "log" else np.inf, bounds)
    return Model("y", classes, schema, parts, {"a": (-1, 3)}, additive)


def agree(found, expected):
    pd.testing.assert_frame_equal(
        found[list(expected)], expected, check_dtype=False, rtol=0, atol=1e-9
    )


@pytest.fixture(scope="module")
def in_postgres():
    if not databases.postgres_programs():
        if os.environ.get("FEATURELIFT_NEEDS_POSTGRES"):
            pytest.fail("PostgreSQL is not installed")
        pytest.skip("PostgreSQL is not installed")
    with databases.postgres() as run:
        yield run


def test_postgres(model, rows, in_postgres):
    agree(in_postgres(rows, to_sql(model)), model.predict(rows))


def test_duckdb(model, rows):
    agree(databases.in_duckdb(rows, to_sql(model)), model.predict(rows))


def test_duckdb_keeps_the_order_of_many_rows(model, rows):
    many = pd.concat([rows] * 50).assign(row=np.arange(50 * len(rows)))
    assert databases.in_duckdb(many, to_sql(model)).row.is_monotonic_increasing


def test_sqlite(model, rows):
    agree(databases.in_sqlite(rows, to_sql(model, "sqlite")), model.predict(rows))


@pytest.mark.parametrize("dialect", ["bigquery", "mysql", "snowflake"])
def test_another_dialect_is_one_select_with_the_same_outputs(model, dialect):
    (query,) = sqlglot.parse(to_sql(model, dialect), read=dialect)
    assert query.named_selects[1:] == model.outputs


def test_python_needs_only_pandas_and_numpy(model, rows, tmp_path):
    (tmp_path / "model.py").write_text(to_python(model), encoding="utf-8")
    rows.to_csv(tmp_path / "rows.csv")
    script = (
        "import sys\n"
        "sys.modules.update(dict.fromkeys(['featurelift', 'sklearn', 'scipy', 'pyarrow']))\n"
        "import model, pandas; model.predict(pandas.read_csv('rows.csv')).to_csv('out.csv')"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", script], cwd=tmp_path, check=True)
    agree(pd.read_csv(tmp_path / "out.csv"), model.predict(rows))


def test_python_keeps_to_an_older_grammar(model):
    assert ast.parse(to_python(model), feature_version=(3, 11)).body


def test_json(model, rows):
    agree(from_json(to_json(model)).predict(rows), model.predict(rows))


@pytest.mark.parametrize("version", [1, 2])
def test_json_of_an_earlier_format_still_loads(version):
    stored = Path(__file__).with_name("stored")
    model, rows = (
        from_json((stored / f"model-{version}.json").read_bytes()),
        pd.read_csv(stored / "rows.csv"),
    )
    agree(model.predict(rows), rows[f"format_{version}"].to_frame("prediction"))


def test_reasons_are_the_largest_terms_and_novelties_are_counted(model, rows):
    found = model.predict(rows, reasons=99)
    effects = found.filter(like="effect_").to_numpy()
    assert (np.diff(np.abs(effects)) <= 1e-9).all()
    assert sorted(found.filter(like="reason_").iloc[0]) == sorted(
        [*map(str, map(parse, FORMULAS[2:])), "a", ODD, "plan", "each(a)"]
    )
    if model.additive.link == "identity" and not model.additive.bounds:
        np.testing.assert_allclose(effects.sum(axis=1) + model.additive.intercept, found.prediction)
    may_run_away = model.additive.link == "log" and "high" not in model.additive.ends
    assert (found.attrs.pop("capped")["rows"] > 0) == may_run_away
    assert found.attrs == {
        "unseen_level": {"rows": (rows.plan == "unseen").sum(), "columns": ["plan"]},
        "out_of_range": {"rows": (rows.a < -1).sum(), "columns": ["a"]},
    }


DAMAGE = [
    lambda data: data.pop("terms"),
    lambda data: data.update(link="probit"),
    lambda data: data.pop("bounds"),
    lambda data: data.update(bounds={"softness": 1}),
    lambda data: data.update(bounds={"low": 1, "high": 0, "softness": 1}),
    lambda data: data.update(bounds={"low": 0, "softness": 0}),
    lambda data: data.update(classes=["only"]),
    lambda data: data["terms"][0]["knots"].reverse(),
    lambda data: data["terms"][0]["values"].pop(),
    lambda data: data["terms"][0].update(formula="__import__('os')"),
    lambda data: data["terms"][0].update(formula="plan * 2"),
    lambda data: data["terms"][0].update(missing=[None]),
    lambda data: data["schema"]["columns"][0].update(size="large"),
    lambda data: data["schema"]["columns"].pop(0),
]


def test_a_damaged_or_newer_file_is_called_that(model):
    text = to_json(model)
    for damage in DAMAGE:
        damage(data := json.loads(text))
        with pytest.raises(ValueError, match="damaged"):
            from_json(json.dumps(data))
    for broken in (text[:200], "", "[]", b"\xff\x00"):
        with pytest.raises(ValueError, match="damaged"):
            from_json(broken)
    with pytest.raises(
        ValueError, match=re.escape("format 4, and this featurelift reads format 3")
    ):
        from_json(json.dumps(json.loads(text) | {"format_version": 4}))
