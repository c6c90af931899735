"""What a model costs: processor time and size."""

import pickle
import time
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Cost:
    """CPU time to fit and to predict, and the size of the pickled model."""

    fit_seconds: float
    predict_seconds: float
    kilobytes: float


class Stopwatch:
    """CPU seconds spent inside a `with` block; other work on the machine does not count."""

    seconds: float

    def __enter__(self) -> Self:
        self._started = time.process_time()
        return self

    def __exit__(self, *_: object) -> None:
        self.seconds = time.process_time() - self._started


def cost(model: Any, fit_seconds: float, rows: Any, repeats: int = 5) -> Cost:
    """The cost of a fitted model; prediction is the best of several runs over `rows`."""
    timings = []
    for _ in range(repeats):
        with Stopwatch() as watch:
            model.predict(rows)
        timings.append(watch.seconds)
    # Two digits: a CatBoost model stores its date of birth, so the last bytes vary.
    kilobytes = float(f"{len(pickle.dumps(model)) / 1000:.2g}")
    return Cost(fit_seconds, min(timings), kilobytes)
