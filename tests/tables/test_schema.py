"""A later table gives the same values as the first, or an error that names the column."""

import json
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from featurelift.tables import Schema, clean_frame, read_table
from featurelift.tables.reading import read_cells

NUMBERS = [("", "."), ("", ","), (" ", ","), (".", ","), (",", ".")]
DATES = ["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M", "%d.%m.%y %H:%M", "%d %b %Y, %I:%M %p"]
SLASHED = ["%d/%m/%Y %H:%M", "%m/%d/%Y %H:%M"]


def truth(rng, rows=120):
    minutes = pd.to_timedelta(rng.integers(0, 60 * 24 * 365 * 50, rows), unit="min")
    frame = pd.DataFrame(
        {
            "Сумма": rng.normal(500, 3000, rows).round(2),
            "views": rng.integers(100, 90_000, rows).astype(float),
            "share": rng.uniform(0, 3, rows).round(3),
            "born": pd.Timestamp("1955") + minutes,
            "took": rng.integers(1, 80_000, rows).astype(float),
            "children": rng.choice(["0", "1", "2", "3+"], rows),
            "area": rng.choice(["01234", "20500", "00777"], rows),
            "Тариф": rng.choice(["Базовый", "Gold plus"], rows),
        }
    )
    return frame.mask(rng.random(frame.shape) < 0.05).astype({"born": "datetime64[us]"})


def write(frame, path, rng, dates):
    """Saves the table in a form drawn at random, and gives the options for pandas to load it."""
    (thousands, decimal), separator = NUMBERS[rng.integers(5)], rng.choice([",", ";", "\t"])
    brackets, unit = rng.random() < 0.3, rng.choice(["{}", "{} ₽", "{}р."])

    def number(value, digits):
        text = f"{value:_.{digits}f}".replace(".", decimal).replace("_", thousands)
        return f"({text[1:]})" if brackets and value < 0 else text

    spellings = {
        "Сумма": lambda value: unit.format(number(value, 2)),
        "views": lambda value: number(value, 0),
        "share": lambda value: number(value, 3),
        "born": lambda value: value.strftime(dates),
        "took": lambda value: str(pd.Timedelta(seconds=value)).removeprefix("0 days "),
    }
    cells = frame.assign(
        **{name: frame[name].map(spell, na_action="ignore") for name, spell in spellings.items()}
    )
    cells.assign(extra="x").sample(frac=1, axis=1, random_state=rng).to_csv(
        path, sep=separator, index=False, na_rep=rng.choice(["", "n/a"])
    )
    return {"sep": separator}


def test_any_form_of_a_later_table_gives_the_same_values_or_names_the_column(tmp_path):
    outcomes = Counter()
    for seed in range(25):
        rng, path = np.random.default_rng(seed), tmp_path / "table.csv"
        frame, first_dates = truth(rng), rng.choice(DATES + SLASHED)
        write(frame, path, rng, first_dates)
        table = read_table(path)
        assert_frame_equal(table.frame[list(frame)], frame, check_dtype=False)
        for rows in (1, 3, 60):
            later = frame.sample(rows, random_state=rng).reset_index(drop=True)
            # Nothing in 01/02/2024 could tell that its writer has changed the order.
            dates = rng.choice(DATES + ([first_dates] if first_dates in SLASHED else SLASHED))
            options = write(later.assign(Тариф=later["Тариф"].str.upper()), path, rng, dates)
            for cells in (read_cells(path, "views")[0], pd.read_csv(path, **options)):
                for name in frame:
                    try:
                        values = table.schema.only([name]).apply(cells)
                    except ValueError as error:
                        outcomes[repr(name) in str(error) and "named"] += 1
                    else:
                        assert values[name].isna().equals(later[name].isna())
                        assert list(values[name].dropna()) == list(later[name].dropna()), seed
                        outcomes["same"] += 1
    assert set(outcomes) == {"same", "named"}
    assert outcomes["named"] < 0.05 * outcomes["same"]


def later(first, cells):
    schema = clean_frame(pd.DataFrame({"x": first * 10})).schema
    return list(schema.apply(pd.DataFrame({"X ": cells})).x.astype(object).fillna("missing"))


@pytest.mark.parametrize(
    ("first", "cells", "expected"),
    [
        (["1", "2", "3+"], [1.0, np.nan, 7.0], ["1", "missing", "7.0"]),
        ([True, False], [1, 0], ["True", "False"]),
        (["None", "Some"], [np.nan, "some"], ["None", "Some"]),
        (["None", "Some"], ["", "None"], ["missing", "None"]),
        ([0.05, 0.7], ["5%", "70%"], [0.05, 0.7]),
        ([1500, 2700], ["1,234"], [1234]),
        ([1.5, 2.7], ["1,234"], [1.234]),
        (["5 kg", "7 kg"], [6, "8kg", "-"], [6, 8, "missing"]),
        ([*range(20), "unknown"], ["unknown"], ["missing"]),
        (["31.01.1950", "15.06.1990"], ["01.02.57"], [pd.Timestamp("1957-02-01")]),
    ],
)
def test_what_the_first_table_settles(first, cells, expected):
    assert later(first, cells) == expected


@pytest.mark.parametrize(
    ("first", "cells"),
    [
        ([1, 2], ["one", "two"]),
        ([1, 2], [*["1"] * 50, "2k"]),
        ([0.5, 7000.25], ["1,234"]),
        (["5 kg", "7 kg"], ["11 lb", "15 lb"]),
        (["5%", "70%"], [0.05, 0.7]),
        ([224, 8975], [224, 8.975]),
        ([1, 2], pd.to_datetime(["2024-01-01"])),
        (["2024-01-31", "2024-02-01"], ["01/02/2024"]),
        (["2024-01-31", "2024-02-01"], [45322]),
        (["2024-01-31 10:00+03:00", "2024-02-01 10:00+03:00"], ["2024-01-31T07:00Z"]),
        (["0:10:00", "1:00:00"], [600]),
        (["1.1", "1.10", "2.x"], [1.1]),
    ],
)
def test_what_cannot_be_told_is_an_error(first, cells):
    with pytest.raises(ValueError, match="olumn 'x'"):
        later(first, cells)


def test_a_missing_column_is_named():
    with pytest.raises(ValueError, match="no column 'x'"):
        clean_frame(pd.DataFrame({"x": [1]})).schema.apply(pd.DataFrame({"y": [1]}))


def test_a_schema_is_versioned_plain_data():
    frame = truth(np.random.default_rng(0))
    schema = clean_frame(frame.assign(took=pd.to_timedelta(frame.took, unit="s"))).schema
    data = json.loads(json.dumps(schema.to_dict(), allow_nan=False))
    assert {column["kind"] for column in data["columns"]} == {
        "number",
        "date",
        "duration",
        "category",
    }
    assert Schema.from_dict(data) == schema == pickle.loads(pickle.dumps(schema))
    with pytest.raises(ValueError, match="version 2"):
        Schema.from_dict(data | {"version": 2})
    with pytest.raises(ValueError, match="not a schema"):
        Schema.from_dict(data | {"columns": [{"name": "x", "kind": "picture"}]})
