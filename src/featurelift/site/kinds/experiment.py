"""An experiment's result: whole for other steps and for templates, plain for results.json."""

import math
import pickle

from featurelift.evaluation.metrics import Accuracy, Metric
from featurelift.site import values
from featurelift.site.cache import Files
from featurelift.site.steps.execution import Call
from featurelift.site.steps.step import as_json


def carry_out(call: Call) -> Files:
    experiment, result = call.run()
    if (fields := values.fields_of(result)) is None:
        raise experiment.error(f"must return a dict or a dataclass, not {type(result).__name__}.")
    metrics = {str(n): v.value for n, v in fields.items() if isinstance(v, Accuracy | Metric)}
    if broken := [name for name, value in metrics.items() if not math.isfinite(value)]:
        raise experiment.error(f"gave {metrics[broken[0]]} for the metric '{broken[0]}'.")
    try:
        whole = values.Packed.of(values.Results(result) if isinstance(result, dict) else result)
        view = pickle.dumps(values.for_templates(result))
    except (pickle.PicklingError, TypeError, RecursionError) as error:
        raise experiment.error(f"returned something that cannot be stored: {error}") from None
    return {
        "value.pickle": whole.pickled,
        "view.pickle": view,
        "record.json": as_json(values.for_record(fields)),
        "metrics.json": as_json(metrics),
    }
