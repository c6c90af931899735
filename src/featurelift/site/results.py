"""results.json: every number behind the site, and what moved since the last build."""

import json
import platform
from pathlib import Path
from typing import Any

from featurelift.site.material import Material, without_clashes

FORMAT = 1
_NAMED_LIBRARIES = ["numpy", "pandas", "scipy", "scikit-learn", "catboost", "matplotlib"]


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


def stored_metrics(site: Path) -> dict[str, float] | None:
    try:
        metrics = json.loads((site / "results.json").read_bytes())["metrics"]
        return {name: float(value) for name, value in metrics.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None


def describe_changes(before: dict[str, float] | None, after: dict[str, float]) -> str:
    if before is None:
        return "Metrics: no earlier build in this folder to compare with."

    def shown(metrics: dict[str, float], name: str) -> str:
        return f"{metrics[name]:.4f}" if name in metrics else "none"

    lines = [
        f"  {name}: {shown(before, name)} -> {shown(after, name)}"
        for name in sorted(before | after)
        if before.get(name) != after.get(name)
    ]
    return "\n".join(["Metrics changed:", *lines]) if lines else "Metrics: none changed."
