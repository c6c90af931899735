"""Everything that a report may assert, decided here. The templates only find the words."""

from dataclasses import dataclass
from typing import Literal

from featurelift.study.result import Study

_FEW_UNITS = 100
_UNUSABLE = ("id", "repeated-id", "free-text", "constant", "empty")


@dataclass(frozen=True)
class Conclusion:
    """Each string names an entry of the catalogue; None means that nothing is said."""

    warnings: dict[str, list[str]]  # columns, by the code of their finding
    headline: Literal["headline", "unproven", "mostly"]
    has_signal: bool
    features_proven: bool
    failed_search: Literal["no_gain", "none_found"] | None
    catboost: str | None  # how it stands to the final model
    pattern_missed: bool
    gap_partly_closed: float | None
    gap_credited: Literal["gap", "gap_whole"] | None
    few_rows: bool
    raw_step: str
    tuning_step: str
    features_step: str
    left_out: list[str]


def conclude(study: Study) -> Conclusion:
    verdict, gains, gap = study.verdict, study.gains, study.gap_closed
    guessing, proven = verdict == "guessing", verdict in ("features", "both")
    raw, tuning, features = (
        gains[pair].verdict for pair in ("raw-majority", "tuned-raw", "engineered-tuned")
    )
    catboost = None if verdict in ("guessing", "perfect") else _catboost(study)
    behind = catboost == "better"
    warnings = {"leak": _columns(study, "leak")}
    if study.split.group is None:
        warnings["repeated-id"] = _columns(study, "repeated-id")
    searched: Literal["no_gain", "none_found"] = "no_gain" if study.curve[1:] else "none_found"
    return Conclusion(
        warnings={code: columns for code, columns in warnings.items() if columns},
        headline=_headline(study),
        has_signal=not guessing,
        features_proven=proven,
        failed_search=searched if verdict in ("tuning", "neither") else None,
        catboost=catboost,
        pattern_missed=behind and verdict == "neither",
        gap_partly_closed=gap if behind and verdict != "neither" and gap and 0 < gap < 1 else None,
        gap_credited=None if gap is None or not proven else "gap_whole" if gap >= 1 else "gap",
        few_rows=study.split.test_units < _FEW_UNITS and verdict in ("guessing", "neither"),
        raw_step="unclear" if guessing and raw == "better" else raw,
        tuning_step="only_guessing" if guessing and tuning == "better" else tuning,
        features_step="not_enough" if features == "better" and not proven else features,
        left_out=_columns(study, *_UNUSABLE),
    )


def _columns(study: Study, *codes: str) -> list[str]:
    return [str(finding.column) for finding in study.findings if finding.code in codes]


def _headline(study: Study) -> Literal["headline", "unproven", "mostly"]:
    features, tuning = study.gains["engineered-tuned"], study.gains["tuned-raw"]
    # Where features seem to help a little, the rows may just be too few to prove it.
    promising = study.features and features.value > 0 and features.verdict != "negligible"
    if study.verdict in ("tuning", "neither") and promising:
        return "unproven"
    return "mostly" if study.verdict == "both" and features.value > 3 * tuning.value else "headline"


def _catboost(study: Study) -> str:
    lead = study.gains["catboost-engineered"].verdict
    scores = (study.scores[model][study.judge].value for model in ("catboost", "engineered"))
    # Pages show three decimals, and never round an imperfect score up to a perfect one.
    shown = {round(min(score, 0.999) if score < 1 else score, 3) for score in scores}
    return "same" if len(shown) == 1 and lead != "better" else lead
