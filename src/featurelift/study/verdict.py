"""From held-out predictions to the answer: is the model held back by tuning or by features?"""

from collections.abc import Mapping

from featurelift.arrays import Floats
from featurelift.evaluation.comparison import Gain, HeldOut
from featurelift.study.result import MODELS, Verdict

COMPARISONS = (
    ("raw", "majority"),
    ("tuned", "raw"),
    ("engineered", "tuned"),
    ("engineered", "raw"),
    ("catboost", "raw"),
    ("catboost", "engineered"),
)
# Four models get two tries each at beating the guess, so each try must pass a stricter test.
_STRICT = 0.995


def compare(held_out: HeldOut, judge: str, predicted: Mapping[str, Floats]) -> dict[str, Gain]:
    return {
        f"{new}-{old}": held_out.gain(judge, predicted[new], predicted[old])
        for new, old in COMPARISONS
    }


def decide(
    held_out: HeldOut, judge: str, predicted: Mapping[str, Floats], gains: Mapping[str, Gain]
) -> Verdict:
    skilled = {
        model
        for model in MODELS[1:]
        for metric in {judge, "log_loss"}
        if held_out.gain(metric, predicted[model], predicted["majority"], _STRICT).verdict
        == "better"
    }
    if not skilled:
        return "guessing"
    if (predicted["raw"].argmax(axis=1) == held_out.y).all():
        return "perfect"
    tuning = "tuned" in skilled and gains["tuned-raw"].verdict == "better"
    # Making up for a poor choice of settings is not a gain, so features must beat both models.
    features = "engineered" in skilled and all(
        gains[pair].verdict == "better" for pair in ("engineered-tuned", "engineered-raw")
    )
    if features:
        return "both" if tuning else "features"
    return "tuning" if tuning else "neither"


def gap_closed(gains: Mapping[str, Gain]) -> float | None:
    """The share of CatBoost's lead over the raw model that is made up, if it has a real lead."""
    lead = gains["catboost-raw"]
    return gains["engineered-raw"].value / lead.value if lead.verdict == "better" else None
