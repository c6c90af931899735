"""The readable model on public tables, beside plain regression, CatBoost and EBM."""

import warnings
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import search_models as models
from benchmarks.printing import show
from featurelift.features import make_classifier
from featurelift.fitting.price import MAX_CONSTANTS, count_constants

SEEDS = (0, 1, 2)
NUMERIC_GROUP, TIMED_EBM_GROUP = "regression", "everyday"


def real_tables(folder: Path, with_ebm: bool) -> None:
    """CatBoost is fitted on seed 0 only, for its time. The peers' scores come from peers.csv."""
    peers = pd.read_csv(folder / "peers.csv").set_index(["model", "table", "seed"]).explained * 100
    peers, records = peers.sort_index(), []
    for path in sorted(folder.glob("*/*/*.csv")):
        group, part, name = path.parts[-3], path.parts[-2], path.stem
        X = pd.read_csv(path)
        y, numbers = X.pop("target"), group == NUMERIC_GROUP
        runs = [models.measure(models.ours, X, y, seed, numbers) for seed in SEEDS]
        plain = [models.measure(models.plain, X, y, seed, numbers).explained for seed in SEEDS]
        formulas = [formula for run in runs for formula in run.formulas]
        record = {
            "group": group,
            "part": part,
            "table": name,
            "ours, seed 0": runs[0].explained,
            "EBM, seed 0": peers.get(("ebm", name, 0), np.nan),
            "CatBoost, seed 0": peers["catboost", name, 0],
            "ours": np.mean([run.explained for run in runs]),
            "plain": np.mean(plain),
            "CatBoost": peers["catboost", name].mean(),
            "formulas": len(formulas) / len(SEEDS),
            "long": sum(count_constants(formula) > MAX_CONSTANTS for formula in formulas),
            "ours, s": runs[0].seconds,
            "CatBoost, s": models.measure(models.catboost, X, y, 0, numbers).seconds,
        }
        if group == TIMED_EBM_GROUP:
            record["changed"] = _changed_by_the_seed(X, y)
            if with_ebm:
                with warnings.catch_warnings(action="ignore"):
                    record["EBM, s"] = models.measure(models.ebm, X, y, 0).seconds
        records.append(record)
    _show(pd.DataFrame(records))


def _changed_by_the_seed(X: pd.DataFrame, y: pd.Series) -> float:
    X_train, X_test, y_train, _ = models.split(X, y.to_numpy(), False, 0)
    answers = [make_classifier(random_state=s).fit(X_train, y_train).predict(X_test) for s in SEEDS]
    return float(np.mean([np.mean(one != other) for one, other in combinations(answers, 2)]))


def _show(runs: pd.DataFrame) -> None:
    scores = [
        "ours, seed 0",
        "EBM, seed 0",
        "CatBoost, seed 0",
        "ours",
        "plain",
        "CatBoost",
        "formulas",
    ]
    seconds = [column for column in runs if column.endswith(", s")]

    def cells(part: pd.DataFrame) -> list[str]:
        values = [*part[scores].mean(), *part[seconds].sum(min_count=1)]
        return ["" if np.isnan(value) else f"{value:.1f}" for value in values]

    rows = []
    for group, whole in runs.groupby("group"):
        parts = [
            *((f"{group}/{name}", part) for name, part in whole.groupby("part")),
            (group, whole),
        ]
        rows += [[f"{label} ({len(part)})", *cells(part)] for label, part in parts]
    show("Groups", ["Tables", *scores, *seconds], rows)
    for (group, part), tables in runs.groupby(["group", "part"]):
        rows = [[name, *cells(table)] for name, table in tables.groupby("table")]
        show(f"{group}/{part}", ["Table", *scores, *seconds], rows)
    lead, found = runs["ours"] - runs["plain"], round(runs["formulas"].sum() * len(SEEDS))
    worst = ", ".join(f"{runs.table[at]} {lead[at]:+.1f}" for at in lead.nsmallest(3).index)
    print(f"\nLeast against plain: {worst}.")
    print(
        f"Formulas with at most {MAX_CONSTANTS} constants: {found - runs['long'].sum()} of {found}."
    )
    if "changed" in runs:
        print(f"Classes changed by random_state: {runs['changed'].mean():.2%}.")
