import shutil
import subprocess
import sys

import pytest

from featurelift import paths


@pytest.mark.parametrize(
    ("file", "planted"),
    [
        ("tables/names.py", "from featurelift.formulas import tree"),
        ("site/build.py", "from featurelift.lessons.tutorial import xor"),
        ("study/page.py", "from featurelift.site import cache"),
        ("fitting/model.py", "import matplotlib"),
    ],
)
def test_an_import_against_the_layers_breaks_a_contract(checkout, monkeypatch, file, planted):
    shutil.copy(paths.PROJECT / "pyproject.toml", checkout)
    with (checkout / "src/featurelift" / file).open("a") as source:
        source.write(f"\n{planted}\n")
    monkeypatch.setenv("PYTHONPATH", str(checkout / "src"))
    code = "from importlinter.cli import lint_imports_command as main; main()"
    finished = subprocess.run([sys.executable, "-c", code], cwd=checkout, capture_output=True)
    assert finished.returncode == 1
    assert f"featurelift.{file[:-3].replace('/', '.')} ->" in finished.stdout.decode()
