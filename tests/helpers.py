"""Helpers for tests that run the build."""

import re

from featurelift import paths
from featurelift.site.project import Project

TUTORIAL = Project.at(paths.PROJECT)
TUTORIAL_PAGES = [page for lesson in TUTORIAL.lessons for page in lesson.pages]


def steps_run(finished):
    assert finished.returncode == 0, finished.stderr
    return re.findall(r"^done (.*) [\d.]+ s$", finished.stderr, re.MULTILINE)


def assert_refused(finished, message):
    assert finished.returncode == 1
    assert message in finished.stderr
    assert "Traceback" not in finished.stderr


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
