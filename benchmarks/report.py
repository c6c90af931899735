"""What `featurelift report` costs: beside one CatBoost fit, on a million rows, and on noise."""

import argparse
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

import featurelift
from benchmarks.agreement import agreement
from benchmarks.processes import Usage, measure
from featurelift.evaluation.boosting import default_catboost
from featurelift.evaluation.cost import Stopwatch

PARTS = ("churn", "large", "noise", "agreement")


def run_report(table: Path, out: Path) -> Usage:
    """The whole command in both languages, start-up included."""
    command = [sys.executable, "-m", "featurelift", "report", str(table), "--target", "target"]
    return measure([*command, "--out", str(out)])


def catboost_seconds(table: Path) -> float:
    X = pd.read_csv(table)
    y = X.pop("target")
    with Stopwatch() as watch:
        default_catboost(thread_count=1).fit(X, y, cat_features=list(X.select_dtypes("str")))
    return watch.seconds


def write_large(path: Path, rows: int) -> None:
    """Twenty columns: numbers with gaps, a few categories, thousands of them, and dates."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 17)).round(5)).add_prefix("x")
    table["plan"] = rng.choice(["basic", "plus", "pro", "team"], rows)
    table["town"] = "t" + pd.Series(rng.integers(0, 3000, rows)).astype("str")
    table["joined"] = pd.Timestamp("2020") + pd.to_timedelta(rng.integers(0, 10**8, rows), "s")
    odds = 2 * table.x0 * table.x1 + table.x2**2 - 1 + 2 * (table.plan == "pro") * table.x3
    table["target"] = np.where(odds + rng.logistic(size=rows) > 0, "yes", "no")
    table["x4"] = table.x4.mask(rng.random(rows) < 0.05)
    table.to_csv(path, index=False)


def speed(churn: Path, scratch: Path, repeats: int, large_rows: int) -> None:
    pairs = [
        (run_report(churn, scratch / "churn"), catboost_seconds(churn)) for _ in range(repeats)
    ]
    usual = sorted((run for run, _ in pairs), key=lambda run: run.cpu)[repeats // 2]
    fit = statistics.median(seconds for _, seconds in pairs)
    print("| Run | CPU, s | Wall, s | Peak, GB | Ratio | Target |\n|---|--:|--:|--:|---|---|")
    print(f"| One default CatBoost fit on churn.csv | {fit:.1f} | | | | |")
    print(f"| Report on churn.csv | {cells(usual)} | {usual.cpu / fit:.2f}× the fit's CPU | 1.5× |")
    if large_rows:
        # In another process, so that its memory is not inherited by the one measured.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_large, scratch / "large.csv", large_rows).result()
        large = run_report(scratch / "large.csv", scratch / "large")
        ratio = f"{large.cpu / usual.cpu:.1f}× churn's CPU, {large.wall / usual.wall:.1f}× its wall"
        print(f"| Report on {large_rows:,} × 20 | {cells(large)} | {ratio} | 10×, 4 GB |")
        reading = "import sys, featurelift.tables as t; t.read_table(sys.argv[1])"
        read = measure([sys.executable, "-c", reading, str(scratch / "large.csv")])
        predict = [sys.executable, "-m", "featurelift", "predict", str(scratch / "large")]
        scored = measure([*predict, str(scratch / "large.csv"), "--out", str(scratch / "out.csv")])
        print(f"| Reading that file | {cells(read)} | | |")
        print(
            f"| `predict` on it | {cells(scored)} | {scored.wall / read.wall:.2f}× | 1.5×, 2 GB |"
        )
    print()


def cells(run: Usage) -> str:
    return f"{run.cpu:.1f} | {run.wall:.1f} | {run.megabytes / 1000:.2f}"


def noise(seeds: int) -> None:
    verdicts: Counter[str] = Counter()
    for seed in range(seeds):
        rng, rows = np.random.default_rng(seed), (100, 400, 2500)[seed % 3]
        table = pd.DataFrame(rng.normal(size=(rows, 4))).add_prefix("x")
        table["kind"] = rng.choice(list("abcd"), rows)
        targets = (
            rng.random(rows) < 0.5,
            rng.random(rows) < 0.15,
            rng.normal(size=rows),
            rng.lognormal(size=rows),
        )
        verdicts[
            featurelift.report(table.assign(target=targets[seed % 4]), "target").results["verdict"]
        ] += 1
    print(f"Verdicts on {seeds} random targets: {dict(verdicts.most_common())}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tables", type=Path, required=True, help="CSV files with a `target`, churn.csv among them"
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["churn", "large"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--rows", type=int, default=1_000_000, help="of the large table")
    parser.add_argument("--seeds", type=int, default=100, help="of random targets")
    parser.add_argument("--python", default=sys.executable, help="the one that runs model.py")
    options = parser.parse_args()
    tables = sorted(options.tables.rglob("*.csv"))
    with tempfile.TemporaryDirectory() as scratch:
        if {"churn", "large"} & set(options.parts):
            churn = next((table for table in tables if table.name == "churn.csv"), None)
            if churn is None:
                parser.error(f"no churn.csv under {options.tables}")
            speed(churn, Path(scratch), options.repeats, options.rows * ("large" in options.parts))
        if "noise" in options.parts:
            noise(options.seeds)
        if "agreement" in options.parts:
            with_target = [table for table in tables if "target" in pd.read_csv(table, nrows=0)]
            agreement(with_target, Path(scratch), options.python)


if __name__ == "__main__":
    main()
