"""The exercises under the article's puzzles, used as a reader would."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from featurelift.features import parse
from featurelift.lessons.tutorial.xor import make_xor
from featurelift.paths import languages

ANSWERS = {
    "xor": "x1*x2",
    "rings": "x1^2 + x2^2",
    "two_rings": "min(x1^2 + x2^2, (x1-10)^2 + (x2-10)^2)",
}
WRONG = [
    "x1",
    "x1 + x2",
    "x1\nx2",
    "x1^2",
    "x1^2\nx2^2\nx1\nx2",
    "abs(x1) + abs(x2)",
    "max(abs(x1), abs(x2))",
    "x1 / x2",
    "log(x1)",
    "sqrt(x1 * x2)",
    "x1 > 0.3",
    "exp(3 * x1)\nx2^9",
    "x1\n2 * x1",
    "x1 + 1000000",
    "sin(5 * x1) * cos(x2)",
]
SCIKIT_LEARN = {
    step.__name__: step
    for step in [make_pipeline, SimpleImputer, StandardScaler, LogisticRegression]
}


@pytest.fixture
def results(site):
    return json.loads((site / "results.json").read_bytes())["experiments"]


@pytest.mark.parametrize("language", languages())
def test_each_puzzle_is_solved_by_typing(exercises, results, language):
    find = exercises(language)
    for puzzle, answer in ANSWERS.items():
        exercise, raw = find(puzzle), results[puzzle]["raw"]
        assert abs(exercise.score[0] - raw["correct"]) <= 1
        before = exercise.picture()
        exercise.box.press_sequentially(answer)
        assert exercise.score == (raw["rows"], raw["rows"])
        assert exercise.picture() != before
        solved = exercise.says("workbench.verdict.solved")
        expect(exercise["verdict"]).to_have_text(solved)
        expect(exercise.root.get_by_role("status")).to_contain_text(solved)

        exercise.box.fill("\n".join(results["search"]["formulas"][puzzle]))
        assert exercise.score == (raw["rows"], raw["rows"])


@pytest.mark.parametrize("puzzle", ANSWERS)
def test_wrong_answers_score_as_in_scikit_learn(exercises, site, results, puzzle):
    if puzzle == "xor":
        table = make_xor(results["xor"]["rows"], results["xor"]["seed"])
    else:
        kind = "simple" if puzzle == "rings" else "complex"
        table = pd.read_csv(site / f"data/{kind}_classification.csv", index_col=0)
        table.columns = ["x1", "x2", "x3", "label"]
    train, test = train_test_split(table, test_size=0.2, random_state=42)
    exercise = exercises()(puzzle)
    stated = eval(exercise["scikitLearn"].text_content(), dict(SCIKIT_LEARN))

    for text in [*WRONG, "x1^2 + x2^2", "x1 * x2"]:
        exercise.box.fill(text)
        formulas = list(map(parse, text.splitlines()))
        X_train, X_test = (np.array([f.evaluate(t) for f in formulas]).T for t in (train, test))
        predicted = stated.fit(X_train, train["label"]).predict(X_test)
        assert abs(exercise.score[0] - (predicted == test["label"]).sum()) <= 1, text

        rule = parse(exercise["equation"].text_content().replace("features_", "x"))
        defined = ~np.isnan(X_test).any(axis=1)
        assert ((rule.evaluate(test) == 1) != (predicted == "B"))[defined].sum() <= 1, text


@pytest.mark.parametrize("language", languages())
def test_a_typo_is_pointed_at_and_the_picture_stays(exercises, language):
    exercise = exercises(language)("xor")
    exercise.box.fill("x1*x2")
    picture = exercise.picture()
    exercise.box.fill("x1*x2\nx1 + x7 * 2")
    expect(exercise["message"].locator("mark")).to_have_text("x7")
    message = exercise.says("workbench.formula.column", found="x7", known="x1, x2")
    expect(exercise["message"]).to_contain_text(message)
    expect(exercise.root.get_by_role("status")).to_have_text(message)
    expect(exercise.box).to_have_attribute("aria-invalid", "true")
    expect(exercise["verdict"]).to_be_hidden()
    assert exercise.picture() == picture


def test_hostile_formulas_give_a_message_or_a_result(exercises):
    exercise = exercises()("two_rings")
    cases = {
        "x1 / 0": "no value in any",
        "1 / x3": "median stands in",
        "log(-1 - x1^2)": "no value in any",
        "log(x1)": "median stands in",
        "9^9^9^9": "no value in any",
        "x1^999": "too large",
        "x1^120": "",
        "1e-320 * x1": "",
        "exp(-1000 * x3)": "",
        "7": "same in every row",
        "x1 - x1": "same in every row",
        "": "",
        " \n\n ": "",
        "x1+" * 100_000: "too long",
        "x1\n" * 13: "too many",
        "\n".join(["x1"] * 12): "",
        "(" * 900 + "x1" + ")" * 900: "too deeply",
        "-" * 1900 + "x1": "too deeply",
        "x1" + "^x1" * 600: "too deeply",
        "min(" + "x1," * 600 + "x2)": "",
        "<img src=x onerror=alert(1)>": "belongs here",
        "`<img src=x>{known}$&`": "no column `<img src=x>{known}$&`",
    }
    for text, message in cases.items():
        exercise.box.fill(text)
        shown = exercise["message"].text_content()
        assert message in shown if message else not shown, text[:40]
        assert exercise.is_drawn(), text[:40]
        assert not re.search("NaN|Infinity|undefined", exercise.root.inner_text()), text[:40]
    assert exercise.root.locator("img").count() == 0


def test_the_rings_stay_hidden_until_their_columns_are_drawn(exercises):
    exercise = exercises()("rings")
    expect(exercise["up"]).to_have_value("features_3")
    cloud = exercise.picture("points")
    exercise["up"].select_option("features_2")
    assert exercise.picture("points") != cloud
    exercise["across"].select_option("features_2")
    expect(exercise["up"]).to_have_value("features_1")
    exercise.box.fill("x1 * x3")
    expect(exercise["up"]).to_have_value("features_3")


def test_a_puzzle_is_solved_by_touch(exercises):
    exercise = exercises(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)(
        "xor"
    )
    for key in ["x1", "*", "x2"]:
        exercise.root.get_by_role("button", name=key, exact=True).tap()
    expect(exercise["percent"]).to_have_text("100%")


def test_the_pictures_follow_the_theme(exercises):
    exercise = exercises()("xor")
    light = exercise.picture("points")
    exercise.page.locator(".quarto-color-scheme-toggle").dispatch_event("click")
    expect(exercise.page.locator("body.quarto-dark")).to_be_attached()
    assert exercise.picture("points") != light


def test_no_dead_controls_without_scripts_or_on_paper(open_page):
    page = open_page("en/index.html", java_script_enabled=False)
    expect(page.locator(".play:visible")).to_have_count(0)
    expect(page.locator(".play-absent:visible")).to_have_count(3)

    page = open_page("en/index.html")
    expect(page.locator(".play:visible")).to_have_count(3)
    assert not page.evaluate("performance.getEntries().some(e => e.name.endsWith('rings.json'))")
    page.emulate_media(media="print")
    expect(page.locator(".play:visible, .play-absent:visible")).to_have_count(0)
