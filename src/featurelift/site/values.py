"""An experiment's result as its readers get it: lesson code, templates and results.json."""

import dataclasses
import math
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from featurelift.errors import FeatureliftError

_SIMPLE = (str, int, float, bool, type(None))


@dataclass(frozen=True)
class Packed:
    """A value that stays pickled until it is used, so that most pages load no heavy library."""

    pickled: bytes

    @classmethod
    def of(cls, value: Any) -> Packed:
        import cloudpickle

        return cls(cloudpickle.dumps(value))


class Results(Mapping[Any, Any]):
    """Values by name: `r.raw` and `r["raw"]` are the same."""

    _values: dict[Any, Any]

    def __init__(self, values: Mapping[Any, Any]) -> None:
        self._values = dict(values._values if isinstance(values, Results) else values)

    def __getitem__(self, name: Any) -> Any:
        if isinstance(value := self._values[name], Packed):
            value = self._values[name] = pickle.loads(value.pickled)
        return value

    def __getattribute__(self, name: str) -> Any:
        # A value called `values` or `items` comes before the method of that name.
        if name in object.__getattribute__(self, "_values"):
            return self[name]
        return object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        known = ", ".join(map(str, self)) or "none"
        raise AttributeError(f"no value is named '{name}' (there are: {known})")

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return Results, (self._values,)

    def __repr__(self) -> str:
        return repr({name: self[name] for name in self})


def fields_of(value: Any) -> dict[Any, Any] | None:
    """The parts of a dataclass or a mapping, still packed if they were. None for all else."""
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Results):
        return dict(value._values)
    return dict(value) if isinstance(value, dict) else None


def of_lesson(lesson: str, experiments: Mapping[str, Any]) -> Results:
    """`r`: each experiment by name, and beside them the fields of the one named as the lesson."""
    every = Results(experiments)
    main = (fields_of(every[lesson]) or {}) if lesson in experiments else {}
    if both := main.keys() & experiments.keys() - {lesson}:
        raise FeatureliftError(f"In '{lesson}', '{both.pop()}' names an experiment and a value.")
    return Results(every._values | main)


def for_templates(value: Any) -> Any:
    """The whole value, with every array, table or model in it packed."""
    value = _unboxed(value)
    if type(value) in _SIMPLE:
        return value
    if (fields := fields_of(value)) is not None:
        return Results({_unboxed(name): for_templates(part) for name, part in fields.items()})
    if type(value) in (list, tuple):
        parts = [for_templates(part) for part in value]
        if not any(isinstance(part, Packed) for part in parts):
            return type(value)(parts)
    return Packed.of(value)


_BULK = object()


def _for_record(value: Any) -> Any:
    """JSON-ready data. Arrays and tables may hold rows that are not for publishing, so they
    stay out, and so does what holds nothing else."""
    value = _unboxed(value)
    if (fields := fields_of(value)) is not None:
        kept = {str(k): plain for k, v in fields.items() if (plain := _for_record(v)) is not _BULK}
        return kept if not fields or any(v is not None for v in kept.values()) else _BULK
    if isinstance(value, list | tuple):
        parts = [plain for part in value if (plain := _for_record(part)) is not _BULK]
        return parts if parts or not value else _BULK
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if isinstance(value, _SIMPLE) else _BULK


def for_record(fields: dict[Any, Any]) -> Any:
    """The result as results.json holds it."""
    record = _for_record(fields)
    return {} if record is _BULK else record


def _unboxed(value: Any) -> Any:
    """A numpy scalar as Python's own."""
    return (
        value.item()
        if type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0
        else value
    )
