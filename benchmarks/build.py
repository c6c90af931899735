"""The build and the preview, beside the usual ways of doing the same jobs."""

import argparse
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright
from sklearn.model_selection import ParameterGrid, train_test_split
from threadpoolctl import threadpool_limits

from benchmarks.plain_grid import plain_search
from benchmarks.processes import measure
from benchmarks.workplace import copy_project
from featurelift.lessons.tutorial.data.geometry import generate
from featurelift.lessons.tutorial.data.sources import SIMPLE
from featurelift.lessons.tutorial.grid import source_grid
from featurelift.rendering import quarto

REPEATS = 5
FEATURELIFT = [sys.executable, "-m", "featurelift"]
Action = Callable[[], object]
Row = tuple[str, float, str, float]


def plain_grid_seconds(sampled: int, seed: int) -> float:
    """CPU time of plain GridSearchCV on a random sample of the grid, scaled to all of it."""
    rows = pd.read_csv(io.BytesIO(generate()[SIMPLE]), index_col=0)
    X, _, y, _ = train_test_split(
        rows.drop(columns="label"), rows["label"], test_size=0.2, random_state=42
    )
    grid = ParameterGrid(source_grid())
    chosen = np.random.default_rng(seed).choice(len(grid), sampled, replace=False)
    search = plain_search(grid[i] for i in chosen)
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        started = time.process_time()
        search.fit(X, y)
        return (time.process_time() - started) * len(grid) / sampled


def in_turns(*actions: Action, pause: float = 0) -> list[float]:
    """Median wall times after a warm-up. Taking turns spreads the machine's moods evenly."""
    timings: list[list[float]] = [[] for _ in actions]
    for _ in range(REPEATS + 1):
        for action, found in zip(actions, timings, strict=True):
            time.sleep(pause)
            started = time.perf_counter()
            action()
            found.append(time.perf_counter() - started)
    return [median(found[1:]) for found in timings]


def quietly(*command: str | Path) -> Action:
    return lambda: subprocess.run(command, check=True, capture_output=True)


def work_on_a_copy(folder: Path) -> None:
    """Work on a copy, with a cache of its own, so that edits touch nothing of the user's."""
    copy_project(folder)
    os.chdir(folder)
    os.environ.update(PYTHONPATH=str(folder / "src"), FEATURELIFT_CACHE=str(folder / "cache"))
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "src"], check=True)


@contextmanager
def prose_edit(folder: Path, out: Path) -> Iterator[Action]:
    """From saving the article's template to the new words in Chromium."""
    template = folder / "templates/en/tutorial/index.qmd.j2"
    original = template.read_text(encoding="utf-8")
    command = [*FEATURELIFT, "preview", "--port=0", f"--out={out}"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as preview,
        sync_playwright() as playwright,
    ):
        assert preview.stdout
        address = preview.stdout.readline().split()[1].decode()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{address}en/index.html")

        def edit() -> None:
            word = f"Edit{time.time_ns()}"
            with page.expect_event("domcontentloaded"):
                template.write_text(f"{original}\n{word}\n", encoding="utf-8")
            assert page.evaluate("(word) => document.body.textContent.includes(word)", word)

        try:
            yield edit
        finally:
            preview.terminate()


def bare_render(folder: Path, out: Path) -> Action:
    """`quarto render` of that page alone, in a project staged exactly as the build stages it."""
    renderer, staged, spy = quarto.find(), folder / "staged", folder / "spy"
    spy.write_text(
        f'#!/bin/sh\n[ "$1" = render ] && cp -r . "{staged}"\nexec "{renderer.executable}" "$@"\n'
    )
    spy.chmod(0o755)
    with (folder / "templates/en/tutorial/index.qmd.j2").open("a", encoding="utf-8") as template:
        template.write("\nStaged.\n")
    environment = os.environ | renderer.environment | {"QUARTO_PATH": str(spy)}
    subprocess.run([*FEATURELIFT, "build", "--out", out], env=environment, capture_output=True)
    return lambda: renderer.render(staged, "index.qmd", "--profile", "language")


def comparisons(folder: Path, sampled: int) -> Iterator[Row]:
    out = folder / "site"
    build = [*FEATURELIFT, "build", "--out", str(out)]
    before = plain_grid_seconds(sampled // 2, seed=0)
    cold = measure(build)
    print(
        f"Cold build: {cold.cpu:.1f} s of CPU in {cold.wall:.1f} s "
        f"({cold.cpu / cold.wall:.2f} cores), peak {cold.megabytes:.0f} MB.\n"
    )
    grid = (before + plain_grid_seconds(sampled // 2, seed=1)) / 2
    yield "Cold build, CPU", cold.cpu, f"Plain `GridSearchCV`, from {sampled} candidates", grid

    unchanged, helping, imports = in_turns(
        quietly(*build),
        quietly(*FEATURELIFT, "--help"),
        quietly(sys.executable, "-c", "import sklearn, catboost, matplotlib"),
    )
    importing = "`import sklearn, catboost, matplotlib`"
    yield "Build with nothing changed", unchanged, importing, imports
    yield "`--help`", helping, importing, imports

    render = bare_render(folder, out)
    with prose_edit(folder, out) as edit:
        edited, bare = in_turns(edit, render, pause=2)  # an author lets the page settle
    yield "Prose edit to screen", edited, "Bare `quarto render` of that page", bare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--candidates", type=int, default=2000, help="of the grid, to time")
    options = parser.parse_args()
    quarto.find()  # installing it is no part of a build's time
    with tempfile.TemporaryDirectory() as scratch:
        work_on_a_copy(Path(scratch))
        rows = list(comparisons(Path(scratch), options.candidates))
    print("| Ours | Seconds | Beside | Seconds | Ratio |\n|---|--:|---|--:|--:|")
    for ours, seconds, theirs, baseline in rows:
        print(f"| {ours} | {seconds:.2f} | {theirs} | {baseline:.2f} | {seconds / baseline:.3f} |")


if __name__ == "__main__":
    main()
