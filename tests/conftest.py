"""What several layers' tests share: one built site, ways to build more, and sample data."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

from benchmarks.workplace import copy_project, served
from featurelift.formulas.operators import OPERATORS
from featurelift.formulas.tree import Formula, among, apply, column, number

SITE_URL = "https://example.org/any-repo/"


@pytest.fixture(scope="session")
def step_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("steps")


@pytest.fixture(scope="session")
def command(step_cache):
    """Runs `featurelift ARGUMENTS` as a user would, with a cache of this run's own."""

    def run(*arguments, wait=True, cwd=None, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "featurelift", *map(str, arguments)],
            env=os.environ | {"FEATURELIFT_CACHE": str(step_cache)} | environment,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        if not wait:
            return process
        stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    return run


@pytest.fixture(scope="session")
def site(command, tmp_path_factory):
    """A default build. Set FEATURELIFT_SITE to test one that exists already."""
    if existing := os.environ.get("FEATURELIFT_SITE"):
        return Path(existing).resolve()
    out = tmp_path_factory.mktemp("site")
    finished = command("build", "--out", out, "--site-url", SITE_URL)
    assert finished.returncode == 0, finished.stderr
    assert finished.stdout.splitlines()[-1] == f"Open {out / 'index.html'}"
    return out


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project to edit. Run it there, with `PYTHONPATH=checkout / "src"`."""
    copy_project(tmp_path / "checkout")
    return tmp_path / "checkout"


@pytest.fixture(scope="session")
def serve():
    """Serves a folder on loopback and returns its address."""
    with ExitStack() as servers:
        yield lambda folder, prefix="/": servers.enter_context(served(folder, prefix))


@pytest.fixture(scope="session")
def formulas_over():
    """A strategy for any formula over the given names and categories."""

    def strategy(names, categories):
        leaves = st.one_of(
            st.floats(allow_nan=False, allow_infinity=False).map(number),
            names.map(column),
            names.map(lambda name: Formula("missing", name=name)),
            st.builds(
                lambda name, listed: among(name, *listed),
                names,
                st.lists(categories, min_size=1, max_size=3),
            ),
        )

        def branches(children):
            return st.one_of(
                st.lists(children, min_size=spec.arity or 2, max_size=spec.arity or 3).map(
                    lambda args, op=op: apply(op, *args)
                )
                for op, spec in OPERATORS.items()
            )

        return st.recursive(leaves, branches, max_leaves=8)

    return strategy


@pytest.fixture(scope="session")
def mixed():
    """Numbers with gaps, a category and a flag; the class follows a product and a rule."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(1200, 3)), columns=["a", "b", "minutes"])
    X["plan"] = rng.choice(["home", "intl", "work"], len(X))
    X["flag"] = rng.random(len(X)) < 0.5
    logit = 4 * X.a * X.b + 5 * ((X.plan == "intl") & (X.minutes > 0)) - 1
    X.loc[::30, ["a", "plan"]] = None
    return X, np.asarray(logit + rng.logistic(size=len(X)) > 0)
