"""A page's notebook, as a student gets it: alone in an empty folder."""

import random
import subprocess
import sys

import nbformat
import pytest

from featurelift.site.notebook.needs import MOST_PACKED

CODE = """
    import pandas as pd

    @experiment
    def run():
        with listing("read"):
            table = pd.read_csv("data/one.csv")
            print(table.x.sum())
        return {"table": table}

    @figure
    def plot(locale):
        return canvas(locale)[0]

    @exercise
    def guess(r):
        return Exercise(r.table, r.table, [0, 1], [0, 1])
"""
LINK = "\n\n[Notebook]({{ a.notebook_address() }})\n"


@pytest.fixture
def notebook(shop):
    """Gives the code and the prose of a page's notebook."""
    shop.write("data/one.csv", "x,y\n1,2\n3,4\n")

    def build(page, code=CODE, site_url=""):
        shop.lesson(code, page + LINK)
        shop.build(site_url)
        text = shop.site.other_files()["en/one.ipynb"].decode()
        assert ".invalid" not in text
        nbformat.validate(read := nbformat.reads(text, as_version=4))
        return [
            "\n\n".join(cell.source for cell in read.cells if cell.cell_type == kind)
            for kind in ("code", "markdown")
        ]

    return build


def test_it_brings_its_data_and_replaces_no_file(notebook, tmp_path):
    code, prose = notebook('{{ a.data_link() }}{{ a.listing("read") }}')
    assert "Run the next cell first" in prose
    assert "author" not in prose
    (folder := tmp_path / "student").mkdir()
    assert subprocess.check_output([sys.executable, "-c", code], cwd=folder).strip() == b"4"
    (folder / "data/one.csv").write_text("x\n7\n")
    assert subprocess.check_output([sys.executable, "-c", code], cwd=folder).strip() == b"7"


def test_it_names_what_it_cannot_bring(notebook, shop):
    shop.write("data/big.bin", random.Random(0).randbytes(MOST_PACKED))
    shop.write("src/tools.py", "NAME = 'x'\n")
    lesson = "\n    import tools" + CODE.replace("table.x", "table[tools.NAME]")
    code, prose = notebook('{{ a.data_link("big.bin") }}{{ a.listing("read") }}', lesson)
    assert "base64" not in code
    download, absent = prose.replace("&#47;", "/").replace("&#46;", ".").split("\n\n")[-2:]
    assert download.startswith("Download")
    assert "data/big.bin" in download
    assert absent.endswith("<code>data/one.csv</code>, <code>src/tools.py</code>.")


def test_references_are_resolved_and_code_is_left_alone(notebook):
    page = """
See @tbl-b, [-@fig-plot], @eq-law and @sec-end, not `@fig-plot [a](b)`.
{{ a.frame("a", "First.", r.table) }}{{ a.listing("read") }}{{ a.frame("b", "Second.", r.table) }}
{{ a.figure("plot", "Empty.", {"plot": "Nothing"}) }}
$$f[x](y)$$ {{ "{#eq-law}" }}

::: {.callout-note}
## The end {#sec-end}
:::
"""
    _, prose = notebook(page)
    expected = "See [Table\xa02](#tbl-b), [1](#fig-plot), [Equation\xa01](#eq-law) and "
    assert f"{expected}[The end](#sec-end), not `@fig-plot [a](b)`." in prose
    assert '<span id="tbl-b"></span>**Table\xa02:** Second.' in prose
    assert "$$f[x](y)$$" in prose
    assert ":::" not in prose


@pytest.mark.parametrize(
    ("site_url", "expected"),
    [
        ("", "is on the lesson's page."),
        ("https://example.org/a/", "is on [the lesson's page](https://example.org/a/en/one.html)."),
    ],
)
def test_the_exercise_points_to_the_site(notebook, site_url, expected):
    _, prose = notebook('{{ a.data_link() }}{{ a.exercise("guess") }}', site_url=site_url)
    assert expected in prose
    assert ("(https://example.org/a/data/one.csv)" in prose) == bool(site_url)
    assert "Notebook" not in prose
