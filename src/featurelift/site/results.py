"""results.json: every number behind the site, and what moved since the last build."""

import json
import platform
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from featurelift.site.material import Material, without_clashes

FORMAT = 1
_NAMED_LIBRARIES = ["numpy", "pandas", "scipy", "scikit-learn", "catboost", "matplotlib"]
_MOST_OTHERS = 8  # lines; a result may hold long lists


def assemble(material: Material, quarto_version: str) -> dict[str, Any]:
    from importlib.metadata import version

    metrics, records, origin = [], [], "project"
    for step in material.steps:
        if step.kind != "experiment":
            continue
        outcome, maker = material.outcomes[step], f"the lesson '{step.lesson.name}' ({step.label})"
        if "data" in step.arguments:
            origin = outcome.json("record").get("origin", origin)
        if step.options.get("record", True):
            prefix = step.lesson.qualified(step.options.get("metrics", step.name))
            metrics.append(
                (maker, {f"{prefix}.{n}": v for n, v in outcome.json("metrics").items()})
            )
            records.append((maker, {step.lesson.qualified(step.name): outcome.json("record")}))
    versions = {name: version(name) for name in _NAMED_LIBRARIES}
    return {
        "format_version": FORMAT,
        "data": origin,
        "versions": {"python": platform.python_version(), **versions, "quarto": quarto_version},
        "metrics": dict(sorted(without_clashes("metric", metrics).items())),
        "experiments": without_clashes("result", records),
    }


@dataclass(frozen=True)
class Numbers:
    """Those of a built site, by name."""

    metrics: dict[str, float]
    others: dict[str, float]  # the rest of the experiments' results


def stored_numbers(site: Path) -> Numbers | None:
    try:
        record = json.loads((site / "results.json").read_bytes())
        metrics = {name: float(value) for name, value in record["metrics"].items()}
        others = {
            name: number
            for experiment, result in record["experiments"].items()
            for key, value in result.items()
            if not _is_metric(value)
            for name, number in _numbers_in(f"{experiment}.{key}", value)
        }
    except OSError, ValueError, KeyError, TypeError, AttributeError:
        return None
    return Numbers(metrics, others)


def describe_changes(before: Numbers | None, after: Numbers | None) -> str:
    if before is None or after is None:
        return ""
    metrics = _changes(before.metrics, after.metrics, ".4f")
    others = _changes(before.others, after.others, ".6g")
    if len(others) > _MOST_OTHERS:
        others[_MOST_OTHERS:] = [f"  and {len(others) - _MOST_OTHERS} more in results.json"]
    lines = ["Metrics changed:", *metrics] if metrics else []
    if others:
        lines += ["Other numbers changed:" if metrics else "No metric changed, but these did:"]
    return "\n".join([*lines, *others]) or "Metrics: none changed."


def _changes(before: dict[str, float], after: dict[str, float], style: str) -> list[str]:
    def change(old: float | None, new: float | None) -> str:
        if new is None:
            return f"removed (was {old:{style}})"
        if old is None:
            return f"{new:{style}} (new)"
        # Rounded, a small change would read as none.
        alike = format(old, style) == format(new, style)
        return f"{old} -> {new}" if alike else f"{old:{style}} -> {new:{style}}"

    return [
        f"  {name}: {change(before.get(name), after.get(name))}"
        for name in sorted(before | after)
        if before.get(name) != after.get(name)
    ]


def _is_metric(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() >= {"value", "low", "high"}


def _numbers_in(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, int | float):
        yield name, value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _numbers_in(f"{name}.{key}", part)
