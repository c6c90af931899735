"""Everything that a report may assert, decided here. The templates only find the words."""

from dataclasses import dataclass
from typing import Literal

from featurelift.formulas.additive import Spikes
from featurelift.study.result import MODELS, Study

WEAK = 0.1  # the share of the loss of guessing that the best model removes
_FEW_UNITS = 100
_SMALL_GAIN = 0.01
_UNUSABLE = ("id", "repeated-id", "free-text", "constant", "empty")


@dataclass(frozen=True)
class Conclusion:
    """Each string names an entry of the catalogue; None means that nothing is said."""

    warnings: dict[str, list[str]]  # columns, by what is to be said of them
    signal: Literal["none", "weak", "clear"]
    explained: float  # by the best model
    best_auc: float | None
    headline: Literal["headline", "unproven", "mostly"]
    features_proven: bool
    hidden_gain: float | None  # the largest that these rows leave possible, as a share of the loss
    plain_is_better: bool  # than the model that is handed over
    catboost: str | None  # how it stands to the final model
    gap_partly_closed: float | None
    few_rows: bool
    other_folds_scored: bool  # whether the scores were earned by other formulas than those shown
    calibration: Literal["sound", "off"]
    left_out: list[str]


def conclude(study: Study) -> Conclusion:
    verdict, gap = study.verdict, study.gap_closed
    catboost = None if verdict in ("guessing", "perfect") else _catboost(study)
    warnings = {code: _columns(study, code) for code in ("leak", "stray-target")}
    if study.split.group is None:
        warnings["repeated-id"] = [*_columns(study, "repeated-id"), *_acting_as_ids(study)]
    explained = 1 - study.explained(min(study.scores[m][study.judge].value for m in MODELS[1:]))
    # Features must beat both plain models, so the better of them bounds what they could gain.
    possible = study.explained(min(study.gains[f"engineered-{m}"].high for m in ("raw", "tuned")))
    is_open = verdict in ("tuning", "neither") and possible >= _SMALL_GAIN
    features, tuning = (study.gains[pair].value for pair in ("engineered-tuned", "tuned-raw"))
    proven = verdict in ("features", "both")
    mostly = verdict == "both" and features > 3 * tuning
    return Conclusion(
        warnings={code: columns for code, columns in warnings.items() if columns},
        signal="none" if verdict == "guessing" else "weak" if explained < WEAK else "clear",
        explained=max(explained, 0),
        best_auc=max(study.scores[m]["roc_auc"].value for m in MODELS) if study.classes else None,
        headline="unproven" if is_open else "mostly" if mostly else "headline",
        features_proven=proven,
        hidden_gain=possible if is_open else None,
        plain_is_better=verdict in ("tuning", "neither")
        and study.gains["engineered-tuned"].verdict == "worse",
        catboost=catboost,
        gap_partly_closed=gap if catboost == "better" and proven and gap and gap < 1 else None,
        few_rows=study.split.test_units < _FEW_UNITS and verdict == "guessing",
        other_folds_scored=study.split.folds > 1 and bool(study.features),
        calibration=_calibration(study),
        left_out=_columns(study, *_UNUSABLE),
    )


def _columns(study: Study, *codes: str) -> list[str]:
    return [str(finding.column) for finding in study.findings if finding.code in codes]


def _acting_as_ids(study: Study) -> list[str]:
    model = study.model
    used = {x for t in model.additive.terms if isinstance(t, Spikes) for x in t.formula.columns}
    return [name for name in model.schema.columns if name in used]


def _catboost(study: Study) -> str:
    if "catboost" not in study.skilled or study.gains["catboost-majority"].verdict != "better":
        return "failed"
    return study.gains["catboost-engineered"].verdict


def _calibration(study: Study) -> Literal["sound", "off"]:
    """Whether some group's share of the class is further from its prediction than luck explains."""
    for group in study.checks.groups if study.classes else ():
        chance = min(max(group.predicted, 0.02), 0.98)
        if abs(group.actual - group.predicted) > max(
            0.05, 3.5 * (chance * (1 - chance) / group.rows) ** 0.5
        ):
            return "off"
    return "sound"
