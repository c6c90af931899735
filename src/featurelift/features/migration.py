"""Bring a pipeline that was pickled under an earlier scikit-learn up to the installed one."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline

_RETIRED_DEFAULTS = {"dual": False, "intercept_scaling": 1}


def migrated[P: Pipeline](model: P) -> P:
    """The same pipeline, changed in place so that it can be printed, cloned and refitted.

    A `LogisticRegression` from before scikit-learn 1.10 predicts, but has no `alpha`. The class is
    not ours, so this cannot happen as it is unpickled.
    """
    last = model[-1]
    if isinstance(last, LogisticRegression) and not hasattr(last, "alpha"):
        stored, fresh = vars(last), vars(LogisticRegression())
        unset = [name for name, value in _RETIRED_DEFAULTS.items() if stored[name] == value]
        stored |= {"alpha": 1 / last.C} | {name: fresh[name] for name in ("C", *unset)}
    return model
