"""The playground's datasets, sliders, links and Python."""

import json
from urllib.parse import quote

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from featurelift.lessons.tutorial.playground import draw
from featurelift.paths import languages

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
TABLE = """async ([name, noise, rows]) => {
  const { drawTable, fetchPool } = await import(new URL("../assets/play/table.js", location));
  const { columns } = drawTable(await fetchPool(name), noise, rows);
  return [...columns.values()].map(({ numbers }) => [...numbers]);
}"""


@pytest.fixture
def catalogue(site):
    return json.loads((site / "assets/play/data/catalogue.json").read_bytes())


def choose(widget, name):
    widget.root.locator(f"input[value='{name}']").check()
    expect(widget["python"]).to_contain_text(f"/{name}.csv")


@pytest.mark.parametrize("language", languages())
def test_every_dataset_has_its_references_and_answers(playground, catalogue, language):
    widget = playground(language=language)
    assert widget.root.locator("input[name='dataset'][value]").count() == len(catalogue)
    for name, entry in catalogue.items():
        choose(widget, name)
        reference = entry["reference"]
        assert widget.is_drawn()
        assert widget.score[1] == reference["catboost"]["rows"]
        for model in ["catboost", "search"]:
            shown = widget[model].inner_text().rstrip("%\u00a0").replace(",", ".")
            assert float(shown) == pytest.approx(100 * reference[model]["value"], abs=0.051)

        widget["foundFold"].locator("summary").click()
        assert widget["tryFound"].is_visible() == bool(reference["formulas"])
        if reference["formulas"]:
            widget["tryFound"].click()
            expect(widget.box).to_have_value("\n".join(reference["formulas"]))
        if entry["answer"]:
            widget["hintFold"].locator("summary").click()
            widget["tryAnswer"].click()
            assert widget.score[0] >= 0.98 * widget.score[1]
        else:
            # Here the found formula is the answer. On the other shapes it may need its curve.
            assert len(reference["formulas"]) == 1
            assert widget.score[0] >= reference["search"]["correct"] - 0.05 * widget.score[1]


def test_the_page_draws_the_same_table_as_python(playground, site):
    page = playground().page
    for name in ["spiral", "two_rings"]:
        pool = pd.read_csv(site / f"assets/play/data/{name}.csv")
        expected = draw(pool, 0.24, 333).table.drop(columns="label")
        np.testing.assert_allclose(np.array(page.evaluate(TABLE, [name, 0.24, 333])).T, expected)


def test_references_are_shown_only_at_their_own_settings(playground):
    widget = playground()
    for slider in ["noise", "rows"]:
        before = widget.picture("points")
        widget[slider].press("ArrowRight")
        assert widget.picture("points") != before
        expect(widget["catboost"]).to_be_hidden()
        widget["restore"].click()
        expect(widget["catboost"]).to_be_visible()
        assert widget.picture("points") == before


def test_a_link_restores_the_state_in_either_language(playground):
    widget = playground(**CLIPBOARD)
    choose(widget, "two_rings")
    widget["noise"].fill("0.2")
    widget["rows"].fill("777")
    widget.box.fill("x1² + x2²\nx3 > 50 and x1 < 1")
    widget["keepRaw"].check()
    widget["up"].select_option("features_3")
    widget["copyLink"].click()
    expect(widget["copied"]).to_have_text("Link copied.")
    link = widget.page.evaluate("navigator.clipboard.readText()")
    assert link == widget.page.url
    equation = widget["equation"].text_content()

    restored = playground(link[link.index("#") :])
    assert restored.box.input_value() == widget.box.input_value()
    assert (restored.score, restored.picture()) == (widget.score, widget.picture())

    with widget.page.expect_navigation():
        widget.page.locator(".navbar a[hreflang='ru']").press("Enter")
    expect(widget["equation"]).to_have_text(equation)


def test_a_link_of_the_first_version_opens(playground):
    widget = playground("#v=1&data=xor&noise=0&rows=100&x=x2&y=x1&raw=0&f=x1*x2%3E0")
    assert widget.score == (20, 20)
    expect(widget["notice"]).to_be_empty()


@pytest.mark.parametrize(
    "state",
    [
        "#v=99&data=xor",
        "#v=1&data=__proto__",
        "#v=1&data=../../results&f=%E0%A4%A",
        "#v=1&data=xor&noise=NaN&rows=1e99&x=<b>&y=<b>&f=" + quote("<img src=x onerror=f()>"),
        "#v=1&data=xor&rows=-3&f=" + "(" * 50_000,
    ],
    ids=lambda state: state[:24],
)
def test_a_damaged_link_gives_a_notice_and_a_picture(playground, state):
    widget = playground(state)
    expect(widget["notice"]).to_have_text(widget.says("playground.damaged_link"))
    assert widget.is_drawn()
    assert widget.root.locator("img, b").count() == 0


def test_the_copied_python_prints_the_same_score(playground):
    formulas = quote("x1²\nlog(x2)\nsin(pi × x1) + 0,5")
    widget = playground(f"#v=1&data=rings&noise=0.3&rows=900&raw=1&f={formulas}", **CLIPBOARD)
    widget["copyPython"].click()
    expect(widget["copied"]).to_have_text("Code copied.")
    assert widget.page.evaluate("navigator.clipboard.readText()") == widget["python"].text_content()
    variables, printed = widget.run_python()
    assert variables["X"].shape == (900, 6)
    assert printed == widget.score[0] / widget.score[1]


def test_a_failed_download_is_reported_and_can_be_retried(playground):
    widget = playground(expect_error="ERR_FAILED")
    widget.page.route("**/spiral.csv", lambda route: route.abort(), times=1)
    widget.root.locator("input[value='spiral']").click()
    expect(widget["notice"]).to_have_text(widget.says("workbench.offline"))
    choose(widget, "spiral")
    expect(widget["notice"]).to_be_empty()
