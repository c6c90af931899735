"""results.json. Users keep these files, so a change of meaning needs a new format number."""

from dataclasses import asdict
from typing import Any

from featurelift.study.conclusion import conclude
from featurelift.study.result import Study

FORMAT = 1


def to_record(study: Study) -> dict[str, Any]:
    return {
        "format_version": FORMAT,
        "rows": study.rows,
        "columns": study.columns,
        "target": study.target,
        "verdict": study.verdict,
        "judged_by": study.judge,
        "metrics": {
            model: next(iter(scores.values())).value for model, scores in study.scores.items()
        },
        "features": [feature.formula for feature in study.features],
        "findings": [asdict(finding) for finding in study.findings],
        "classes": dict(study.classes),
        "source": asdict(study.source),
        "split": asdict(study.split),
        "scores": {
            model: {metric: asdict(score) for metric, score in scores.items()}
            for model, scores in study.scores.items()
        },
        "gains": {pair: asdict(gain) for pair, gain in study.gains.items()},
        "gap_closed": study.gap_closed,
        "curve": [asdict(score) for score in study.curve],
        "confusion": [list(row) for row in study.checks.confusion],
        "settings": {
            "tuned": {"penalty": study.chosen.penalty, "C": study.chosen.C},
            "engineered": {"penalty": "by term", "C": 1.0},
            "catboost": dict(study.boosting),
        },
        "task": study.kind,
        "signal": conclude(study).signal,
        "positive": None if study.positive is None else list(study.classes)[study.positive],
        "drift": study.drift and asdict(study.drift),
        "feature_folds": [feature.folds for feature in study.features],
        "thresholds": list(map(asdict, study.checks.thresholds)),
        "costs": {model: asdict(cost) for model, cost in study.costs.items()},
    }
