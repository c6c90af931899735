"""The study behind the site's sample report. `balance_pages` renders it as a step of its own."""

from itertools import product

import numpy as np
import pandas as pd

from featurelift.lessons import experiment
from featurelift.study.conclusion import Conclusion, conclude
from featurelift.study.plan import make_plan
from featurelift.study.result import Study
from featurelift.study.run import run_study
from featurelift.tables import clean_frame


def scales(rows: int = 2_000) -> pd.DataFrame:
    """A weight on each arm of a balance, which tips to the greater weight times distance."""
    rng = np.random.default_rng(0)
    names = [f"{side}_{what}" for side, what in product(("left", "right"), ("kg", "cm"))]
    table = pd.DataFrame({name: rng.uniform(1, 10, rows).round(1) for name in names})
    table[["left_cm", "right_cm"]] *= 5
    pull = table.left_kg * table.left_cm - table.right_kg * table.right_cm
    table.insert(0, "id", np.arange(1, rows + 1))
    table["room_temperature"] = rng.normal(21, 2, rows).round(1)
    table["lower_side"] = np.where(pull > 0, "L", "R")
    return table


@experiment("report")
def run() -> Study:
    return run_study(make_plan(clean_frame(scales()), "lower_side"))


@experiment(record=False)
def conclusion(report: Study) -> Conclusion:
    return conclude(report)
