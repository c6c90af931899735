"""What a study found. It holds counts, scores and formulas, and no row of the table."""

from dataclasses import dataclass
from typing import Any, Literal

from featurelift.evaluation.comparison import Gain, Score
from featurelift.evaluation.cost import Cost
from featurelift.formulas.model import Model
from featurelift.study.diagnostics import Checks, Drift
from featurelift.study.drivers import Driver
from featurelift.tables import Finding, Schema, Source

MODELS = ("majority", "raw", "tuned", "engineered", "catboost")
Verdict = Literal["guessing", "perfect", "features", "both", "tuning", "neither"]


@dataclass(frozen=True)
class Split:
    """Rows are counted for one fit (`train_rows`) and over all folds (`test_rows`)."""

    method: Literal["holdout", "cross-validation", "later-rows", "rolling"]
    folds: int
    train_rows: int
    test_rows: int
    test_units: int  # a group, or a row with its copies, is one
    group: str | None
    time: str | None


@dataclass(frozen=True)
class Trial:
    """One setting of plain regression and its loss, cross-validated on training rows."""

    penalty: str
    C: float
    loss: float


@dataclass(frozen=True)
class Feature:
    formula: str
    adds: Gain | None  # over the formulas before it; None if no held-out row can tell
    folds: int  # how many found a formula on the same columns


@dataclass(frozen=True)
class Study:
    name: str | None
    source: Source
    schema: Schema
    rows: int
    columns: int
    used_rows: int
    used_columns: int
    target: str
    kind: str  # "classes" or "numbers"
    classes: dict[str, int]
    positive: int | None
    split: Split
    findings: list[Finding]
    drift: Drift | None
    judge: str  # the metric that the verdict, the curve and every gain are in
    skilled: list[str]  # the models that beat the guess
    verdict: Verdict
    scores: dict[str, dict[str, Score]]  # by model, then by metric
    gains: dict[str, Gain]  # "tuned-raw" is the gain of the tuned model over the raw one
    gap_closed: float | None
    trials: list[Trial]
    chosen: Trial
    features: list[Feature]
    curve: list[Score]  # with curves and no formula, then one, two...
    drivers: list[Driver]
    checks: Checks
    costs: dict[str, Cost]  # prediction time is for 1,000 rows
    boosting: dict[str, Any]  # the settings in which CatBoost differs from its defaults
    code: str
    model: Model

    def explained(self, loss: float) -> float:
        """A loss, or a difference of losses, as a share of that of guessing."""
        return loss / (self.scores["majority"][self.judge].value or 1.0)
