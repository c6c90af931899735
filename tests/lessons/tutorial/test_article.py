"""The built article, as a reader meets it."""

import ast
import csv
import json
import re
import subprocess
import sys

import nbformat
import pytest

from featurelift.lessons.tutorial import claims
from featurelift.paths import DOCS, TEMPLATES, languages
from featurelift.site.checks import check_site
from featurelift.site.checks.document import read_document
from featurelift.site.declarations import declared_in
from tests.helpers import TUTORIAL, TUTORIAL_PAGES, code_blocks, words_of

SECTIONS = "intro warmup models task-1 task-2 baseline balance grid eda radius boosting task-3"
NAMES = """A B CSV CatBoost DataFrame Excel Parquet Python RBF SHA SVM TSV XLSX XOR English HTML ROC
    AUC Feature Engineering ML featurelift scikit learn pandas numpy PyPI x y recall precision
    I Cheng Yeh Concrete Compressive Strength Hadi Fanaee T Gama Bike Sharing Stephan Matzka
    Predictive Maintenance Dataset UCI Machine Learning Repository doi CC BY R R² H L M"""
COLUMNS = """cement slag water age strength hr workingday temp casual registered cnt type speed
    torque wear failure"""


@pytest.fixture(scope="module")
def results(site):
    return json.loads((site / "results.json").read_bytes())


def run_python(code, folder, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    finished = subprocess.run(
        [sys.executable, "-W", "default", "-c", code], cwd=folder, capture_output=True, text=True
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout.strip()


def figure_words(site, language):
    svgs = (path.read_text(encoding="utf-8") for path in (site / language).glob("figures/**/*.svg"))
    return " ".join(text for svg in svgs for text in re.findall(r"<text[^>]*>([^<]*)", svg))


def test_site_passes_its_own_checks(site):
    assert check_site(site)[1] == []


@pytest.mark.parametrize("language", languages())
def test_sections_follow_the_source(site, language):
    sections = read_document(site / language / "index.html").attributes_of("section")
    expected = [*SECTIONS.split(), "search", "conclusion"]
    assert [section["id"] for section in sections] == [f"sec-{name}" for name in expected]


def test_results_hold_the_promised_metrics(results):
    assert (results["format_version"], results["data"]) == (1, "generated")
    metrics = results["metrics"]
    solved = "xor.product rings.sq_r rings.catboost two_rings.engineered"
    guessed = "xor.raw rings.raw rings.grid_cv rings.grid_test two_rings.raw two_rings.sq_r"
    assert all(metrics[name] == 1 for name in solved.split())
    assert all(0.4 < metrics[name] < 0.6 for name in guessed.split())
    assert metrics["two_rings.catboost"] > 0.99


def test_pasted_listings_print_the_pages_numbers(site, results, monkeypatch):
    listings = code_blocks(site, "en", "index", "listing")
    assert listings == code_blocks(site, "ru", "index", "listing")
    printed = run_python("\n\n".join(listings), site / "data", monkeypatch)
    assert printed == "\n".join(code_blocks(site, "en", "index", "output"))
    for name in ["rings.raw", "rings.grid_cv", "rings.grid_test", "two_rings.sq_r"]:
        assert f"{results['metrics'][name]:.3f}" in printed.splitlines()


def test_listings_are_for_beginners(site):
    code = "\n\n".join(code_blocks(site, "en", "index", "listing"))
    nodes = ast.walk(ast.parse(code))
    assert not [n for n in nodes if getattr(n, "annotation", None) or getattr(n, "returns", None)]
    assert not re.search(r"hasattr|version|typing|featurelift\.", code)
    assert "LogisticRegression(alpha=0)" in code


def test_notebook_runs_in_an_empty_folder(site, tmp_path, monkeypatch):
    code = set()
    for language in languages():
        notebook = nbformat.read(site / language / f"featurelift-{language}.ipynb", as_version=4)
        nbformat.validate(notebook)
        code.add("\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
        prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        assert TUTORIAL.settings.text("title", language) in prose
        assert not re.search(r":::|\{[#.=]\w|```\{", prose)
    assert len(code) == 1
    printed = run_python(code.pop(), tmp_path, monkeypatch)
    assert printed == "\n".join(code_blocks(site, "en", "index", "output"))


def test_russian_pages_hold_no_english(site):
    text = " ".join([figure_words(site, "ru"), *(words_of(site, "ru", p) for p in TUTORIAL_PAGES)])
    words = {word for word in re.findall(r"[A-Za-z]\w*", text) if not re.search(r"[\d_]", word)}
    assert words - {*NAMES.split(), *COLUMNS.split()} == set()


def test_english_pages_hold_no_russian(site):
    text = " ".join([figure_words(site, "en"), *(words_of(site, "en", p) for p in TUTORIAL_PAGES)])
    assert set(re.findall(r"[А-Яа-яЁё]+", text)) == {"Русский"}


def test_russian_has_decimal_commas(site):
    text = words_of(site, "ru", "index") + figure_words(site, "ru")
    assert re.search(r"\d,\d", text)
    assert not re.search(r"\d\.\d", text)


@pytest.mark.parametrize("language", languages())
def test_every_claim_is_cited(language):
    prose = "".join(path.read_text(encoding="utf-8") for path in TEMPLATES.glob(f"{language}/*/*"))
    calls = "".join(re.findall(r"claim\((.*?)\)", prose))
    assert set(re.findall(r'"(.*?)"', calls)) == {claim.name for claim in declared_in(claims)}


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("page", ["index", "replication"])
def test_no_measured_number_is_typed_into_a_template(language, page):
    prose = (TEMPLATES / language / f"tutorial/{page}.qmd.j2").read_text(encoding="utf-8")
    typed = re.findall(r"\d+[.,]\d+|\d+\s?%|\d{3,}", re.sub("SHA-256|sha256", "", prose))
    assert {re.sub(r"\s", "", number) for number in typed} == {"95%"}  # the confidence level


def test_tables_are_saved_with_plain_numbers(site, results):
    with (site / "ru/tables/rings.csv").open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    assert float(first["accuracy"]) == results["metrics"]["rings.raw"]
    assert first["rows"] == "252"


def test_addresses_come_from_the_site_url(site):
    base = "https://example.org/any-repo/"
    document = read_document(site / "ru/replication.html")
    links = {(a["rel"], a.get("hreflang")): a["href"] for a in document.attributes_of("link")}
    assert links["canonical", None] == links["alternate", "ru"] == f"{base}ru/replication.html"
    assert links["alternate", "en"] == f"{base}en/replication.html"
    tags = {a.get("property"): a.get("content") for a in document.attributes_of("meta")}
    assert tags["og:image"] == f"{base}ru/figures/cover.png"
    assert list(site.rglob("sitemap.xml")) == [site / "sitemap.xml"]
    listed = re.findall("<loc>(.*?)</loc>", (site / "sitemap.xml").read_text())
    assert {base, f"{base}ru/index.html", f"{base}en/manual/index.html"} < set(listed)


def test_manual_holds_every_doc(site):
    assert len(list(site.glob("en/manual/*.html"))) == len(list(DOCS.glob("*.md")))


def test_experiments_load_no_presentation():
    modules = [
        "automatic",
        "balance",
        "grid",
        "playground",
        "repeats",
        "rings",
        "tables",
        "two_rings",
        "xor",
    ]
    code = "".join(f"import featurelift.lessons.tutorial.{name}\n" for name in modules)
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}import sys;print(*sys.modules)"]
    )
    assert not {b"matplotlib", b"jinja2", b"seaborn"} & set(loaded.split())
