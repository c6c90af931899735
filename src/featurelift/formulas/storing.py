"""model.json. Users keep these files, so a change of meaning needs a new format number."""

import json
import math
import re
from typing import Any, get_args

import numpy as np

from featurelift.arrays import Floats
from featurelift.formulas.additive import Additive, Curve, Effects, Link, Spikes, Term
from featurelift.formulas.bounds import Bounds
from featurelift.formulas.model import Model
from featurelift.formulas.parser import parse
from featurelift.tables.dates import PARTS
from featurelift.tables.schema import Schema

FORMAT = 3  # the first had no `bounds`, and the second none on a log scale


def to_json(model: Model) -> str:
    additive = model.additive
    data = {
        "format_version": FORMAT,
        "target": model.target,
        "classes": model.classes,
        "link": additive.link,
        "intercept": additive.intercept.tolist(),
        "ceiling": additive.ceiling if math.isfinite(additive.ceiling) else None,
        "bounds": additive.bounds and additive.bounds.ends | {"softness": additive.bounds.softness},
        "terms": list(map(_stored, additive.terms)),
        "schema": model.schema.to_dict(),
        "date_parts": model.date_parts,
        "ranges": model.ranges,
    }
    text = json.dumps(data, indent=1, ensure_ascii=False, allow_nan=False)
    # A list of numbers reads best on one line. No JSON string holds a line break.
    return re.sub(r"\[\n[-+0-9.e,\[\]\s]*\]", lambda found: "".join(found[0].split()), text) + "\n"


def _stored(term: Term) -> dict[str, Any]:
    own: dict[str, Any]
    if isinstance(term, Curve):
        own = {"formula": str(term.formula), "knots": term.knots.tolist()}
        own |= {"ids": True} if isinstance(term, Spikes) else {}
    else:
        own = {"column": term.name, "levels": list(term.levels), "other": term.other.tolist()}
    shared = {"values": term.values.tolist(), "missing": term.missing.tolist()}
    return own | shared | {"importance": float(f"{term.importance:.3g}")}


def from_json(text: str | bytes) -> Model:
    """Raises ValueError, saying whether the file is damaged or newer than this program."""
    try:
        data = json.loads(text)
        if not isinstance(version := data["format_version"], int) or version <= FORMAT:
            _require(version in range(1, FORMAT + 1), f"there is no format_version {version!r}")
            return _model(data)
    except KeyError as error:
        raise ValueError(f"it is damaged: {error} is missing") from None
    except (ValueError, TypeError, AttributeError, IndexError, RecursionError) as error:
        raise ValueError(f"it is damaged: {str(error).rstrip('.')}") from None
    raise ValueError(
        f"it has format {version}, and this featurelift reads format {FORMAT}. Upgrade featurelift"
    )


def _model(data: dict[str, Any]) -> Model:
    classes, link, schema = tuple(data["classes"]), data["link"], Schema.from_dict(data["schema"])
    _require(
        all(isinstance(name, str) for name in (data["target"], *classes)), "a name is not text"
    )
    _require(link in get_args(Link), f"there is no link {link!r}")
    _require(
        min(len(classes), 3) == {"logit": 2, "softmax": 3}.get(link, 0),
        "the classes do not suit the link",
    )
    width = len(classes) if link == "softmax" else 1
    parts = {name: (source, part) for name, (source, part) in data["date_parts"].items()}
    for source, part in parts.values():
        _require(
            schema.columns[source].kind == "date" and part in PARTS, f"{source!r} has no {part!r}"
        )
    kinds = {name: column.kind for name, column in schema.columns.items()} | dict.fromkeys(
        parts, "number"
    )
    numeric = {name for name, kind in kinds.items() if kind in ("number", "duration")}

    terms: list[Term] = []
    for entry in data["terms"]:
        missing, importance = _numbers(entry["missing"], width), float(entry["importance"])
        if "formula" in entry:
            formula, knots = parse(entry["formula"]), _numbers(entry["knots"], len(entry["knots"]))
            _require(
                len(knots) > 0 and bool((np.diff(knots) > 0).all()),
                f"the knots of {formula} do not rise",
            )
            for leaf in (node for node in formula.nodes if node.columns and not node.args):
                _require(
                    leaf.name in (numeric if leaf.op == "column" else kinds),
                    f"the schema lacks {leaf.name!r}",
                )
            terms.append(
                (Spikes if entry.get("ids") else Curve)(
                    formula,
                    knots,
                    _numbers(entry["values"], len(knots), width),
                    missing,
                    importance,
                )
            )
        else:
            name, levels = entry["column"], tuple(map(str, entry["levels"]))
            _require(
                kinds[name] == "category" and len(set(levels)) == len(levels),
                f"the levels of {name!r} are wrong",
            )
            values = _numbers(entry["values"], len(levels), width)
            terms.append(
                Effects(name, levels, values, missing, _numbers(entry["other"], width), importance)
            )
    ranges = {name: (float(low), float(high)) for name, (low, high) in data["ranges"].items()}
    _require(ranges.keys() <= numeric, "a range has no column")
    ceiling = math.inf if data["ceiling"] is None else float(data["ceiling"])
    bounds = _bounds(data["bounds"]) if data["format_version"] > 1 else None
    _require(not (bounds and classes), "bounds do not suit the link")
    additive = Additive(link, _numbers(data["intercept"], width), tuple(terms), ceiling, bounds)
    return Model(data["target"], classes, schema, parts, ranges, additive)


def _bounds(entry: dict[str, Any] | None) -> Bounds | None:
    if entry is None:
        return None
    low, high = float(entry.get("low", -math.inf)), float(entry.get("high", math.inf))
    bounds = Bounds(low, high, float(entry["softness"]))
    _require(
        bool(bounds.ends) and low < high and 0 < bounds.softness < math.inf, "the bounds are wrong"
    )
    return bounds


def _numbers(values: Any, *shape: int) -> Floats:
    array = np.array(values, dtype=float)
    _require(
        array.shape == shape or array.size == math.prod(shape) == 0,
        "a list of numbers has the wrong length",
    )
    _require(bool(np.isfinite(array).all()), "a number is missing")
    return array.reshape(shape)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
