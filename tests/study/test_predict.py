"""`featurelift predict`, and the same from Python."""

import csv
import re

import numpy as np
import pandas as pd
import pytest

import featurelift
from featurelift.evaluation import boosting


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("report")
    frame = pd.DataFrame(
        {"площадь": rng.uniform(20, 90, 2000).round(1), "kids": rng.choice(["1", "2", "3+"], 2000)}
    )
    frame["цена"] = (
        100 * frame["площадь"] + 900 * (frame.kids == "1") + rng.normal(0, 50, 2000)
    ).round()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(boosting, "_WORK", 1)
        report = featurelift.report(frame, "цена")
    report.save(folder, "en")
    return report, folder


LATER = "Выгрузка\n\nnote;KIDS;площадь\n=HYPERLINK(1);1,0;50,5\n-5;7;1 000\n@x;2;\nplain;3+;30\n"


def test_a_later_file_keeps_its_rows_and_gains_predictions(command, studied, tmp_path):
    report, folder = studied
    (tmp_path / "later.csv").write_text(LATER, encoding="cp1251")
    finished = command("predict", folder, "later.csv", "--reasons", 1, cwd=tmp_path)
    assert "does not know: 1 ('kids')" in finished.stdout, finished.stderr
    assert "training range: 1 ('площадь')" in finished.stdout
    with (tmp_path / "later-scored.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    assert header == ["note", "KIDS", "площадь", "prediction", "reason_1", "effect_1"]
    assert [row[0] for row in rows] == ["'=HYPERLINK(1)", "-5", "'@x", "plain"]

    typed = pd.DataFrame({"kids": ["1", "7", "2", "3+"], "площадь": [50.5, 1000, None, 30]})
    for model in (report, featurelift.load_model(folder)):
        assert [float(row[3]) for row in rows] == list(model.predict(typed).prediction)
    assert float(rows[0][3]) == pytest.approx(5950, abs=20)


@pytest.mark.parametrize(
    ("content", "out", "message"),
    [
        ("kids,area\n1,2\n", "new.csv", "no column 'площадь'"),
        ("kids,площадь\n1,large\n", "new.csv", "Column 'площадь' held numbers"),
        (LATER, "later.csv", "it is the table to score"),
        (LATER, "mine.csv", "holds no predictions"),
        (LATER, "gone/new.csv", "there is no folder"),
    ],
    ids=range(5),
)
def test_refusals_lose_nothing(command, studied, tmp_path, content, out, message):
    files = {"later.csv": content, "mine.csv": "my,work\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    refused = command("predict", studied[1], "later.csv", "--out", out, cwd=tmp_path)
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, message in line) == (1, True)
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == files


def test_a_folder_without_a_sound_model(tmp_path):
    with pytest.raises(featurelift.FeatureliftError, match="No file"):
        featurelift.load_model(tmp_path)
    (tmp_path / "model.json").write_text('{"format_version": 1')
    with pytest.raises(featurelift.FeatureliftError, match="damaged"):
        featurelift.load_model(tmp_path)


def test_the_page_on_numbers_speaks_in_their_units(studied):
    results, page = studied[0].results, studied[0].html()
    assert (results["task"], results["judged_by"], results["classes"]) == (
        "numbers",
        "squared_error",
        {},
    )
    assert results["metrics"]["engineered"] > 0.99
    assert re.search(r"from 2\d\S* to 8\d\S*, the predicted .* rises from 2,\d+ to 9,\d+", page)
    assert "within 3" in page


def test_the_order_of_a_later_files_dates_can_be_given(command, tmp_path):
    days = pd.date_range("2023-01-01", periods=2000)
    frame = pd.DataFrame({"day": days.strftime("%m/%d/%Y"), "y": 100 * days.month + days.day % 3})
    featurelift.report(frame, "y").save(tmp_path, "en")
    (tmp_path / "later.csv").write_text("day,note\n01/02/2025,a\n")
    for options, month in (([], 1), (["--dates", "dmy"], 2)):
        assert command("predict", ".", "later.csv", *options, cwd=tmp_path).returncode == 0
        assert round(pd.read_csv(tmp_path / "later-scored.csv").prediction[0] / 100) == month


def test_ids_are_explained_and_handed_over_but_none_of_few_rows_is_named(few_trees, tmp_path):
    rng = np.random.default_rng(0)
    place = rng.geometric(0.02, 3000)
    frame = pd.DataFrame({"unit": 7000 + 3 * place, "hours": rng.uniform(0, 8, 3000)})
    truth = 10 * rng.normal(size=place.max() + 1)[place] + frame.hours
    report = featurelift.report(frame.assign(sales=truth + rng.normal(size=3000)), "sales")
    report.save(tmp_path, "en")
    assert re.search(r"act as labels.* varies from \D\d\d\S* to \d\d", report.html())
    assert not re.search(r">7,?\d{3}</code>", report.html())
    assert re.search(r"unit</code> looks like an id", report.html())
    model, rows = featurelift.load_model(tmp_path), frame.unit.map(frame.unit.value_counts())
    scored = model.predict(frame, reasons=1)
    assert (scored.prediction - truth)[rows >= 5].abs().max() < 2
    assert scored.reason_1.mode()[0] == "each(unit)"
    assert set(model.additive.terms[0].listed[0]) <= set(frame.unit[rows >= 5].astype(str))
