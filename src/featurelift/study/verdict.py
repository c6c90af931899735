"""From held-out predictions to the answer: is the model held back by tuning or by features?"""

from collections.abc import Collection, Mapping

from featurelift.arrays import Floats
from featurelift.evaluation.comparison import Gain, HeldOut
from featurelift.study.outcomes import Outcome
from featurelift.study.result import MODELS, Verdict

COMPARISONS = (
    ("raw", "majority"),
    ("tuned", "raw"),
    ("engineered", "tuned"),
    ("engineered", "raw"),
    ("catboost", "raw"),
    ("catboost", "majority"),
    ("catboost", "engineered"),
)
# Four models get two tries each at beating the guess, so each try must pass a stricter test.
_STRICT = 0.995


def compare(held_out: HeldOut, judge: str, predicted: Mapping[str, Floats]) -> dict[str, Gain]:
    return {
        f"{new}-{old}": held_out.gain(judge, predicted[new], predicted[old])
        for new, old in COMPARISONS
    }


def skilled_models(
    held_out: HeldOut, outcome: Outcome, predicted: Mapping[str, Floats]
) -> list[str]:
    """Those that beat the guess. A model may rank rows well and yet barely lower the loss."""
    return [
        model
        for model in MODELS[1:]
        if any(
            held_out.gain(metric, predicted[model], predicted["majority"], _STRICT).verdict
            == "better"
            for metric in outcome.signs_of_skill
        )
    ]


def decide(
    held_out: HeldOut,
    outcome: Outcome,
    predicted: Mapping[str, Floats],
    gains: Mapping[str, Gain],
    skilled: Collection[str],
) -> Verdict:
    if not skilled:
        return "guessing"
    if outcome.is_perfect(held_out.y, predicted["raw"]):
        return "perfect"
    tuning = "tuned" in skilled and gains["tuned-raw"].verdict == "better"
    # Making up for a poor choice of settings is not a gain, so features must beat both models.
    features = "engineered" in skilled and all(
        gains[pair].verdict == "better" for pair in ("engineered-tuned", "engineered-raw")
    )
    if features:
        return "both" if tuning else "features"
    return "tuning" if tuning else "neither"


def gap_closed(gains: Mapping[str, Gain], skilled: Collection[str]) -> float | None:
    """The share of CatBoost's lead over the raw model that is made up, if it has a real lead."""
    lead = gains["catboost-raw"]
    is_real = lead.verdict == "better" and "catboost" in skilled
    return gains["engineered-raw"].value / lead.value if is_real else None
