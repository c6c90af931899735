"""Whether `predict`, model.py and model.sql agree on real tables."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import featurelift
from benchmarks import databases
from benchmarks.printing import show
from featurelift.formulas.model_module import to_python
from featurelift.formulas.sql import to_sql
from featurelift.formulas.storing import to_json
from featurelift.study.scored import load_model, score_file

NEW_ROWS = 300
BLANKED = 0.03
_SCRIPT = "import model, pandas; model.predict(pandas.read_csv('new.csv')).to_csv('python.csv')"


def agreement(tables: list[Path], scratch: Path, python: str = sys.executable) -> None:
    """`python` runs model.py, and may be one that has only pandas."""
    largest: dict[str, float] = {}
    differing: dict[str, int] = {}
    with databases.postgres() as in_postgres:
        for table in tables:
            frame = pd.read_csv(table).sample(frac=1, random_state=0)
            count = min(NEW_ROWS, len(frame) // 5)
            task = "numbers" if "regression" in table.parts else "classes"
            model = featurelift.report(frame[count:], "target", task=task).model
            new = frame[:count].drop(columns="target")
            new.mask(np.random.default_rng(0).random(new.shape) < BLANKED).to_csv(
                scratch / "new.csv", index=False
            )
            new = pd.read_csv(scratch / "new.csv")

            (scratch / "model.json").write_text(to_json(model), encoding="utf-8")
            (scratch / "model.py").write_text(to_python(model), encoding="utf-8")
            score_file(load_model(scratch), scratch / "new.csv", scratch / "scored.csv", 0, {})
            subprocess.run([python, "-B", "-c", _SCRIPT], cwd=scratch, check=True)
            types = {"prediction": str if model.classes else float}
            expected = pd.read_csv(scratch / "scored.csv", dtype=types)[model.outputs]
            numeric = model.outputs[bool(model.classes) :]
            for name, found in {
                "model.py": pd.read_csv(scratch / "python.csv", dtype=types),
                "DuckDB": databases.in_duckdb(new, to_sql(model)),
                "SQLite": databases.in_sqlite(new, to_sql(model)),
                "PostgreSQL": in_postgres(new, to_sql(model)),
            }.items():
                gaps = np.abs(found[numeric].to_numpy(float) - expected[numeric].to_numpy(float))
                largest[name] = max(largest.get(name, 0), np.nan_to_num(gaps, nan=np.inf).max())
                other = (found.prediction != expected.prediction).sum() if model.classes else 0
                differing[name] = differing.get(name, 0) + other
    rows = [[name, f"{gap:.0e}", differing[name]] for name, gap in largest.items()]
    show(
        f"Against `predict`, {len(tables)} tables",
        ["Form", "Largest difference", "Other classes"],
        rows,
    )
