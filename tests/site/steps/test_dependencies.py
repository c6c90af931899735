"""The cache never shows an old number, and reruns nothing without a reason."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from featurelift.paths import PACKAGE
from featurelift.site.steps import store
from featurelift.site.steps.imports import files_behind


def returning(expression, top=""):
    libraries = "import glob, os, subprocess, sys, pathlib, pyarrow.csv, pandas as pd\n"
    return f"{libraries}{top}\n@experiment\ndef run():\n    return {{'n': {expression}}}\n"


ARROW = "pyarrow.csv.read_csv({})['n'][0].as_py()"
READERS = {
    "pandas": ("data/other.csv", "pd.read_csv('data/' + 'OTHER.CSV'.lower()).n[0]"),
    "outside the project": ("../far.csv", "pd.read_csv('../' + 'FAR.CSV'.lower()).n[0]"),
    "compiled, by name": ("../far.csv", ARROW.format("'../far.csv'")),
    "compiled, by pattern": ("extra/t1.csv", ARROW.format("f'extra/t{1}.csv'")),
    "compiled, by joining": ("extra/t.csv", ARROW.format("os.path.join('extra', 't' + '.csv')")),
    "compiled, by Path": ("../far.csv", ARROW.format("pathlib.Path('..', 'FAR.CSV'.lower())")),
    "compiled, own data": ("data/one.csv", ARROW.format("'DATA/ONE.CSV'.lower()")),
    "another program": ("t.csv", "subprocess.getoutput('tail -1 t.csv')"),
}


@pytest.mark.parametrize("at_import", [False, True])
@pytest.mark.parametrize("reader", READERS)
def test_a_changed_table_changes_the_page(shop, reader, at_import):
    file, expression = READERS[reader]
    code = returning("N", f"N = {expression}") if at_import else returning(expression)
    shop.lesson(code, "{{ r.n }}")
    for number in "12":
        shop.write(file, f"n\n{number}\n")
        assert shop.build()["one"] == number
    shop.write(file, "n\n1\n")
    assert shop.build()["one"] == "1"
    assert "experiment one" not in shop.ran


@pytest.mark.parametrize(
    "expression",
    [
        "len(glob.glob('../' + 'MORE/*'.lower()))",
        "int(os.path.exists('../more/new.txt'))",
        "int(pathlib.Path('..', 'more', 'NEW.TXT'.lower()).exists())",
    ],
)
def test_a_new_file_is_noticed(shop, expression):
    shop.lesson(returning(expression), "{{ r.n }}")
    (shop.root.parent / "more").mkdir()
    assert shop.build()["one"] == "0"
    shop.write("../more/new.txt", "")
    assert shop.build()["one"] == "1"


@pytest.mark.parametrize(
    ("top", "expression"),
    [
        ("from tools.outer import N", "N"),
        ("import importlib", "importlib.import_module('TOOLS.OUTER'.lower()).N"),
    ],
)
def test_an_edit_of_the_same_size_and_second_in_a_helpers_helper(shop, top, expression):
    shop.write("src/tools/outer.py", "from .inner import N")
    shop.lesson(returning(expression, top), "{{ r.n }}")
    for number in "12":
        shop.write("src/tools/inner.py", f"N = {number}")
        assert shop.build()["one"] == number


def test_a_helper_that_remembers_hides_no_read_from_the_next_step(shop):
    shop.write(
        "src/loader.py",
        "import functools as f, pathlib as p\nload = f.cache(p.Path('N.TXT'.lower()).read_text)",
    )
    code = returning("load()", "from loader import load")
    shop.lesson(code + "@files\ndef copy():\n    return {'n.txt': load().encode()}\n")
    for number in "12":
        shop.write("n.txt", number)
        shop.build()
        assert shop.material.files() == {"n.txt": number.encode()}


def test_a_variable_and_a_database(shop, monkeypatch):
    opened = "(db := sqlite3.connect('T.DB'.lower()))"
    query = f"({opened}.execute('pragma user_version').fetchone()[0], db.close())[0]"
    code = returning(f"os.environ['ROWS'] + str({query})", "import sqlite3")
    shop.lesson(code, "{{ r.n }}")
    for rows, version in ["11", "21", "22"]:
        monkeypatch.setenv("ROWS", rows)
        with closing(sqlite3.connect(shop.root.parent / f"{version}.db")) as database:
            database.execute(f"pragma user_version = {version}")
        shop.write("t.db", (shop.root.parent / f"{version}.db").read_bytes())
        assert shop.build()["one"] == rows + version


def test_what_comes_from_a_server_is_fetched_again(shop, serve):
    address = serve(shop.write("../served/t.csv", "n\n1\n").parent)
    shop.lesson(returning(f"pd.read_csv('{address}t.csv').n[0]"), "{{ r.n }}")
    assert shop.build()["one"] == "1"
    shop.write("../served/t.csv", "n\n2\n")
    assert shop.build()["one"] == "2"


def test_a_file_edited_while_the_step_runs_is_read_again(shop):
    shop.write("n.txt", "1")
    edit = "subprocess.run('printf 2 > n.txt', shell=True)"
    shop.lesson(returning(f"(pathlib.Path('n.txt').read_text(), {edit})[0]"), "{{ r.n }}")
    assert [shop.build()["one"] for _ in range(2)] == ["1", "2"]


def test_prose_styles_other_lessons_and_a_move_rerun_nothing(shop):
    shop.write("data/one.csv", "n\n1\n")
    log = "pathlib.Path('runs.log').write_text('templates')"
    shop.lesson(returning(f"pd.read_csv('data/one.csv').n[0] + {log}"), "{{ r.n }}")
    assert shop.build()["one"] == "10"
    shop.write("data/two.csv", "n\n1\n")
    shop.write("report/custom.css", "p {}")
    shop.write("runs.log", "")
    shop.lesson("", name="two")
    with (shop.root / "templates/en/one.qmd.j2").open("a") as page:
        page.write("!")
    assert (shop.build()["one"], shop.ran) == ("10!", ["outline two"])
    shop.root = Path(shutil.move(shop.root, shop.root.with_name("moved")))
    assert (shop.build()["one"], shop.ran) == ("10!", [])


def test_a_new_library_reruns_everything(shop, monkeypatch):
    shop.lesson(returning("1"))
    shop.build()
    monkeypatch.setattr(store, "installed_libraries", lambda: "others")
    shop.build()
    assert "experiment one" in shop.ran


def test_following_imports_finds_all_the_code_that_python_loads():
    module = "featurelift.lessons.tutorial.automatic"
    code = f"import sys, {module}\nfor m in [*sys.modules.values()]: print(vars(m).get('__file__'))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    found = files_behind([PACKAGE / "lessons/tutorial/automatic.py"], [PACKAGE.parent])
    assert {Path(file) for file in loaded if file.startswith(str(PACKAGE))} <= found
    assert PACKAGE / "rendering/style.py" not in found
