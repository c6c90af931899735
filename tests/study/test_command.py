"""The command and the files that it writes, on one table with every kind of awkward text."""

import base64
import html
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import featurelift
from featurelift.features import parse

FIRST = '<script>alert(1)</script> $a$ | "q" `b`'
SECOND = "年龄 🙂\n{{< include x >}}\n{{ 1+1 }} @sec-x"
TARGET = "*Class* {{< meta lang >}}"
LABELS = ["<b>$x^$</b>", "_no | {{ 2+2 }}"]


@pytest.fixture(scope="module")
def table(xor, tmp_path_factory):
    frame = xor(2000)
    frame["y"] = np.where(frame.y == "yes", *LABELS)
    frame.loc[:2, "y"] = "secret class"
    in_oslo = frame.index % 3 != 2
    frame.loc[in_oslo & (frame.index % 10 == 5), "y"] = LABELS[0]  # so that the town matters
    frame = frame.set_axis([FIRST, SECOND, TARGET], axis=1).assign(
        client=[f"secret-{i}" for i in frame.index],
        note=[f"a secret remark, number {i}" for i in frame.index],
        town=["secret town", *["Oslo", "Rome", "Oslo"] * 666, "Rome"],
        phone=np.where(frame.y == LABELS[0], 79_161_234_501, 79_167_654_301) + frame.index % 20,
        passport=[f"4509 {731_401 + i % 30}" for i in frame.index],
        spare=1,
        extra=2,
    )
    path = tmp_path_factory.mktemp("secret-folder") / "my table.csv"
    frame.to_csv(path, sep=";", decimal=",")
    return path


@pytest.fixture(scope="module")
def finished(command, table):
    options = ["--drop", "spare", "extra", "--target", TARGET.upper()]
    finished = command(
        "report", table, *options, "--out", table.parent / "out", PYTHONIOENCODING="ascii"
    )
    assert finished.returncode == 0, finished.stderr
    return finished


@pytest.fixture(scope="module")
def files(finished, table):
    return {path.name: path.read_text("utf-8") for path in (table.parent / "out").glob("[!.]*")}


def pictures(page):
    return [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)"', page)]


def words(page):
    body = re.sub(r"<[^>]+>", "", page.partition("<body")[2])
    return " ".join(html.unescape(body).split())


def test_it_prints_the_verdict_and_writes_its_files(finished, files):
    assert "held back by features" in finished.stdout
    assert finished.stdout.splitlines()[-1].endswith("en.html")
    assert "search for features" in finished.stderr
    assert sorted(files) == [
        "en.html",
        "features.py",
        "model.json",
        "model.py",
        "model.sql",
        "results.json",
        "ru.html",
    ]


def test_results(files):
    results = json.loads(files["results.json"])
    assert (results["format_version"], results["rows"]) == (1, 2000)
    assert list(results["metrics"]) == ["majority", "raw", "tuned", "engineered", "catboost"]
    assert results["metrics"]["engineered"] > 0.95
    assert {finding["column"]: finding["code"] for finding in results["findings"]} == {
        "Unnamed: 0": "id",
        "client": "id",
        "note": "free-text",
        "phone": "repeated-id",
        "passport": "repeated-id",
        TARGET: "small-class",
        "spare": "dropped",
        "extra": "dropped",
    }


def test_features_py_works_on_the_file_as_pandas_loads_it(files, table):
    module = {}
    exec(files["features.py"], module)
    frame = module["add_features"](pd.read_csv(table, sep=";", decimal=","))
    formula = json.loads(files["results.json"])["features"][0]
    assert set(parse(formula).columns) == {FIRST, SECOND}
    np.testing.assert_allclose(frame[formula], parse(formula).evaluate(frame))


@pytest.mark.parametrize("name", ["en.html", "ru.html"])
def test_pages_are_self_contained_and_users_text_stays_text(files, name):
    page = files[name]
    assert len(page.encode()) < 2_000_000
    assert not re.search(r'<script|<b>|(src|href)="(?!data:|#)|url\(', page)
    for text in [FIRST, SECOND.replace("\n", " "), TARGET, *LABELS]:
        assert text.replace("`", "") in words(page).replace("`", "")
    drawn = " ".join(" ".join(ElementTree.fromstring(svg).itertext()) for svg in pictures(page))
    assert all(text in drawn for text in ["年龄 🙂", "<script>alert(1)</script>"])
    assert any(label in drawn for label in LABELS)


def test_no_id_remark_rare_category_small_class_or_folder_is_published(files, finished):
    drawn = [*pictures(files["en.html"]), *pictures(files["ru.html"])]
    drawn = [" ".join(ElementTree.fromstring(svg).itertext()) for svg in drawn]
    texts = [re.sub(r'base64,[^"]+', "", text) for text in files.values()]
    published = " ".join([*texts, *drawn, *finished.stdout.splitlines()[:-1]])
    assert all(text in published for text in ["Oslo", "small class 1", "редкий класс 1"])
    assert not re.search(r"secret|7\D?916\D?(123|765)|4509 731", published)


def test_an_out_that_cannot_be_written_is_refused_before_the_table_is_read(command, tmp_path):
    (tmp_path / "out").symlink_to(tmp_path / "gone" / "deeper")
    for out in (tmp_path / "out", tmp_path / "new" / ("n" * 300)):
        refused = command("report", "no such file", "--target", "y", "--out", out)
        assert (refused.returncode, "Cannot write" in refused.stderr) == (1, True)


def test_both_languages_have_the_same_sections_and_numbers(files):
    def outline(page):
        numbers = re.findall(r"\d+", re.sub(r"(?<=\d)([., ](?=\d{3})|[.,](?=\d))", "", words(page)))
        ids = re.findall(r'id="((?:sec|fig|tbl)-\w+)"', page)
        return ids, len(pictures(page)), sorted(numbers)

    assert outline(files["en.html"]) == outline(files["ru.html"])
    assert not re.search("[а-яё]", words(files["en.html"]))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "No file"),
        ("", [], "empty"),
        ("x,why\n1,a\n", [], "Did you mean 'why'?"),
        ("x,y\n" + "1,a\n" * 30, [], "only one class"),
        ("x,y\n1,a\n", ["--lang", "xx"], "No language 'xx'"),
        ("x,y\n1,a\n", ["--sql", "excel"], "No SQL dialect 'excel'"),
        ("x,y\n1,a\n", ["stray"], "Unexpected 'stray'"),
    ],
)
def test_a_refusal_is_one_line_and_spares_the_last_report(
    command, files, table, tmp_path, content, options, message
):
    path, out = tmp_path / "bad.csv", table.parent / "out"
    if content is not None:
        path.write_text(content)
    refused = command("report", path, "--target", "y", "--out", out, *options)
    assert refused.returncode == 1
    (line,) = refused.stderr.splitlines()
    assert message in line
    assert files == {name: (out / name).read_text("utf-8") for name in files}


def test_the_command_loads_nothing_heavy_until_it_runs():
    code = "import sys, featurelift.study.command; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "jinja2"} & set(loaded)


def test_from_python_it_shows_inline_and_saves(xor, tmp_path):
    report = featurelift.report(xor(2000), target="y", lang="ru")
    assert "не хватает признаков" in str(report)
    assert html.unescape(re.search('srcdoc="([^"]*)"', report._repr_html_())[1]) == report.html()
    assert report.save(tmp_path, lang="ru") == tmp_path / "ru.html"
    assert json.loads((tmp_path / "results.json").read_bytes()) == report.results

    (tmp_path / "features.py").write_text("# edited")
    with pytest.raises(featurelift.FeatureliftError, match="edited"):
        report.save(tmp_path)
    assert (tmp_path / "features.py").read_text() == "# edited"
