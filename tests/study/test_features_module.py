import numpy as np
import pandas as pd
import pytest

from featurelift.features import FeatureSearch, parse
from featurelift.study.features_module import features_module
from featurelift.study.plan import make_plan
from featurelift.tables import read_table

FORMULAS = ["x * `x.1`", 'plan == "Gold"', 'plan == "None"', "when_weekday", '`it\'s "{y}"`']


def search_for(frame, *formulas):
    search = FeatureSearch(max_features=0).fit(frame, np.arange(len(frame)) % 2)
    search.formulas_, search.fill_values_ = list(map(parse, formulas)), [-1.0] * len(formulas)
    return search


@pytest.mark.parametrize("loader", ["load", "pandas"])
def test_the_code_gives_the_studys_values_on_the_file_as_saved(tmp_path, loader):
    rows = [
        f"{'oops' if i == 3 else f'1 {i:03},5'};{i % 7},25;{['Gold', 'gold ', 'None'][i % 3]};"
        f"{1 + i % 28:02}.03.2024;{i % 9}%;{i % 2}"
        for i in range(60)
    ]
    path = tmp_path / "table.csv"
    header = 'x ;x ;plan;when;"it\'s ""{y}""";y'
    path.write_text("\n".join(["Отчёт", header, *rows]), encoding="cp1251")
    plan = make_plan(read_table(path, target="y"), "y")
    search = search_for(plan.X, *FORMULAS)
    code = features_module(plan, search)
    assert "import featurelift" not in code
    assert "from featurelift" not in code

    module = {}
    exec(code, module)
    if loader == "load":
        frame = module["load"](path)
    else:
        frame = pd.read_csv(path, sep=";", skiprows=1, encoding="cp1251")
    frame.index = frame.index // 2
    extended = module["add_features"](frame)
    assert list(extended) == [*frame, *FORMULAS]
    np.testing.assert_array_equal(extended[FORMULAS], search.transform(plan.X))


def test_without_features_the_code_returns_the_table(xor, plan):
    made, module = plan(xor()), {}
    exec(features_module(made, search_for(made.X)), module)
    assert module["add_features"](xor()).equals(xor())


@pytest.mark.parametrize("later", ["csv", "csv.gz", "xlsx"])
def test_load_reads_a_later_file_in_another_form(tmp_path, later):
    frame = pd.DataFrame(
        {
            "Вес": np.arange(60) * 100.5,
            "Детей": ["1", "2", "3+"] * 20,
            "Дата": pd.date_range("2024-01-01", periods=60),
            "Время": pd.to_timedelta(np.arange(60) * 97, unit="s"),
            "y": ["да", "нет"] * 30,
        }
    )
    text = frame.to_csv(sep=";", decimal=",", index=False, date_format="%d.%m.%Y")
    header, rows = text.split("\n", 1)
    first = tmp_path / "first.csv"
    first.write_text(f"Выгрузка\n\n{header}\nкг;;;;\n{rows}177885;Итого;;;\n", encoding="cp1251")
    plan = make_plan(read_table(first, target="y"), "y")
    search, module = search_for(plan.X, "Вес + Время", 'Детей == "1"', "Дата_weekday"), {}
    exec(features_module(plan, search), module)

    loaded = module["load"](first)
    pd.testing.assert_frame_equal(loaded[["Вес", "Дата"]], frame[["Вес", "Дата"]])
    few = frame.iloc[[0, 1, 3], 3::-1].astype({"Детей": float, "Время": str})
    path = tmp_path / f"later.{later}"
    (few.to_excel if later == "xlsx" else few.to_csv)(path, index=False)
    features = module["add_features"](module["load"](path)).iloc[:, 4:]
    np.testing.assert_array_equal(features, search.transform(plan.X.iloc[[0, 1, 3]]))
