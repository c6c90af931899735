"""The readable model: planted shapes and laws, random targets, public tables and large ones."""

import argparse
import multiprocessing
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks import search_laws as laws
from benchmarks import search_models as models
from benchmarks import search_shapes as shapes
from benchmarks.printing import show
from benchmarks.search_models import Contestant, Run, measure
from benchmarks.search_tables import real_tables
from featurelift.features import make_classifier, make_regressor

SEEDS = range(5)
ROWS = 2500
NOISE_SEEDS = range(200)
LARGE = ((100_000, 50), (2_000, 500))
PARTS = ("shapes", "laws", "noise", "tables", "large")


def planted_shapes() -> None:
    rows = []
    for name, shape in (shapes.PUZZLES | shapes.OTHERS).items():
        row = [name]
        for hide in (shapes.among_noise, shapes.disguised):
            runs = []
            for seed in SEEDS:
                rng = np.random.default_rng(seed)
                X, y = shape(rng, ROWS)
                runs.append(measure(models.ours, hide(X, rng), y, seed))
            row += [
                f"{min(r.accuracy for r in runs):.1%}",
                str(sum(len(r.formulas) == 1 for r in runs)),
            ]
        rows.append(row)
    columns = ["Worst accuracy", "One formula", "Moved: worst accuracy", "Moved: one formula"]
    show(f"Planted shapes among noise, {len(SEEDS)} seeds", ["Shape", *columns], rows)


def planted_laws() -> None:
    rows = []
    for name in laws.LAWS:
        found, runs = 0, []
        for seed in SEEDS:
            X, y, law = laws.planted(name, ROWS, seed)
            runs.append(run := measure(models.ours, X, y, seed, numbers=True))
            on_its_columns = [set(formula.columns) for formula in run.formulas] == [
                set(law.columns)
            ]
            found += on_its_columns and run.explained >= 99
        first = "; ".join(f"`{formula}`" for formula in runs[0].formulas)
        rows.append([name, f"`{law}`", first, found, f"{min(r.explained for r in runs) / 100:.3f}"])
    header = ["Law", "Planted", "Found on seed 0", "One formula at R² 0.99", "Worst R²"]
    show(f"Planted laws, {len(SEEDS)} seeds", header, rows)


def random_targets() -> None:
    rows = []
    draws: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
        "normal": lambda rng, count: rng.normal(size=count),
        "lognormal": lambda rng, count: rng.lognormal(size=count),
        "mostly zero": lambda rng, count: rng.lognormal(size=count) * (rng.random(count) < 0.1),
    }
    for name in ("classes", *draws):
        fitted = []
        for seed in NOISE_SEEDS:
            rng = np.random.default_rng(seed)
            X, y = shapes.random_labels(rng)
            if name == "classes":
                fitted.append(make_classifier().fit(X, y))
            else:
                fitted.append(make_regressor().fit(X, draws[name](rng, len(X))))
        no_formula = np.mean([not model["columns"]["search"].formulas_ for model in fitted])
        flat = np.mean([not model.additive_.terms for model in fitted])
        rows.append([name, f"{no_formula:.1%}", f"{flat:.1%}"])
    show(f"Random targets, {len(NOISE_SEEDS)} seeds", ["Target", "No formula", "All flat"], rows)


def large_tables() -> None:
    rows = []
    fresh = multiprocessing.get_context("spawn")
    for size in LARGE:
        for contestant in (models.plain, models.ours, models.catboost):
            with ProcessPoolExecutor(1, fresh) as process:
                run, peak = process.submit(_large_run, contestant, *size).result()
            label = "{:,} × {:,}".format(*size)
            rows.append(
                [label, contestant.__name__, f"{run.explained:.1f}", f"{run.seconds:.1f}", peak]
            )
    show("Large tables", ["Training table", "Model", "Explained", "Seconds", "Peak MB"], rows)


def _large_run(contestant: Contestant, rows: int, width: int) -> tuple[Run, str]:
    """The run and the peak memory of its whole process, which Linux reports."""
    run = measure(contestant, *shapes.large(np.random.default_rng(0), rows * 5 // 4, width), seed=0)
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return run, str(int(peak[1]) // 1024) if peak else "-"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=Path, help="a folder of GROUP/PART/NAME.csv and peers.csv")
    parser.add_argument("--peers", action="store_true", help="also time EBM, which is slow")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args(arguments)
    if "shapes" in options.only:
        planted_shapes()
    if "laws" in options.only:
        planted_laws()
    if "noise" in options.only:
        random_targets()
    if "tables" in options.only and options.tables:
        real_tables(options.tables, options.peers)
    if "large" in options.only:
        large_tables()


if __name__ == "__main__":
    main()
