import re
import subprocess
import sys

import pytest

from featurelift.lessons.tutorial.data.sources import Source
from featurelift.lessons.tutorial.schedule import make_plan
from featurelift.paths import PACKAGE
from featurelift.site import steps
from featurelift.site.provenance import library_versions, source_files

PLAN = make_plan(Source("generated"), "1.9")


def test_a_steps_key_covers_all_the_code_that_python_loads():
    module = "featurelift.lessons.tutorial.automatic"
    code = f"import sys, {module}\nfor m in [*sys.modules.values()]: print(vars(m).get('__file__'))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    ours = {file for file in loaded if file.startswith(str(PACKAGE))}
    assert ours - set(map(str, source_files(module))) == {str(PACKAGE / "__init__.py")}


def test_a_new_library_version_changes_the_key(monkeypatch):
    before = make_plan(Source("generated"), "1.9").experiments["xor"].key()
    monkeypatch.setattr(steps, "library_versions", lambda: library_versions() | {"numpy": "99"})
    assert make_plan(Source("generated"), "1.9").experiments["xor"].key() != before


@pytest.mark.parametrize("name", PLAN.experiments)
def test_experiments_import_no_presentation(name):
    for file in source_files(PLAN.experiments[name].function.partition(":")[0]):
        source = file.read_text(encoding="utf-8")
        assert not re.search(r"^(from|import) (matplotlib|jinja2|seaborn)", source, re.MULTILINE)
