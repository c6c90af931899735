"""What a study found. It holds counts, scores and formulas, and no row of the table."""

from dataclasses import dataclass
from typing import Any, Literal

from featurelift.evaluation.comparison import Gain, Score
from featurelift.evaluation.cost import Cost
from featurelift.study.aggregates import Grid, Profile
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
    """One setting of logistic regression and its log loss, cross-validated on training rows."""

    penalty: str
    C: float
    log_loss: float


@dataclass(frozen=True)
class Feature:
    """`adds` is its gain over the features before it; `folds` counts those that found its like."""

    formula: str
    adds: Gain
    folds: int
    profile: Profile | None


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
    classes: dict[str, int]
    split: Split
    findings: list[Finding]
    judge: str  # the metric that the verdict, the curve and every gain are in
    verdict: Verdict
    scores: dict[str, dict[str, Score]]  # by model, then by metric
    gains: dict[str, Gain]  # "tuned-raw" is the gain of the tuned model over the raw one
    gap_closed: float | None
    trials: list[Trial]
    chosen: dict[str, Trial]  # for the tuned and the engineered model
    features: list[Feature]
    curve: list[Score]  # with no feature, one, two...
    pairs: list[Grid]
    lone_column: Profile | None  # instead of pairs, for a table of one column
    confusion: list[list[int]]  # of the engineered model: [true class][predicted class]
    costs: dict[str, Cost]  # prediction time is for 1,000 rows
    boosting: dict[str, Any]  # the settings in which CatBoost differs from its defaults
    code: str
