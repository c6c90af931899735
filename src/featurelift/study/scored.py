"""`featurelift predict`: a saved model, a later file, and that file with predictions."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.formulas.model import Model
from featurelift.formulas.storing import from_json
from featurelift.study.folder import MODEL_JSON
from featurelift.tables.cells import to_text
from featurelift.tables.columns import unique_names
from featurelift.tables.dates import parse_dates
from featurelift.tables.kinds.evidence import Habits, sample_of
from featurelift.tables.kinds.numeric import plain_numbers
from featurelift.tables.names import pick_columns
from featurelift.tables.reading import read_cells
from featurelift.tables.schema import Date
from featurelift.tables.writing import column_names, write_table

_NOVELTIES = {
    "unseen_level": "had a level that the model does not know",
    "out_of_range": "lay outside the training range",
}


def load_model(folder: str | os.PathLike[str]) -> Model:
    """The model in a report's folder, or in a model.json. Loading it runs no code."""
    path = Path(folder, MODEL_JSON) if Path(folder).is_dir() else Path(folder)
    if not path.is_file():
        raise FeatureliftError(f"No file {path}. `featurelift report` writes one in its folder.")
    try:
        return from_json(path.read_bytes())
    except ValueError as error:
        raise FeatureliftError(f"Cannot use {path}: {error}.") from None


def score_file(
    model: Model,
    file: Path,
    out: Path,
    reasons: int,
    layout: dict[str, Any],
    dates: str | None = None,
) -> list[str]:
    """Writes the file's rows with their predictions, and returns what to tell the user."""
    _check_output(out, file)
    names = list(model.schema.columns)
    cells, source, findings = read_cells(file, next(iter(names), None), **layout)
    if cells.empty:
        raise FeatureliftError("The table has no rows of data.")
    try:
        used = pick_columns(cells, names, trimmed=True)
        model = model if dates is None else _with_date_order(model, used, dates)
        predictions = model.predict(_with_plain_numbers(used, model), reasons)
    except ValueError as error:
        raise FeatureliftError(str(error)) from None
    # The predictions keep their names, even if the file has been scored before.
    renamed = unique_names([*predictions, *map(str, cells)])[predictions.shape[1] :]
    scored = pd.concat([cells.set_axis(renamed, axis=1), predictions], axis=1)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".featurelift-") as staging:
        # Excel shows UTF-8 rightly only after a byte order mark.
        for_excel = source.format == "excel" or source.encoding not in (None, "utf-8")
        write_table(scored, Path(staging, out.name), byte_order_mark=for_excel)
        Path(staging, out.name).replace(out)

    lines = [f"Scored {len(scored):,} rows into {out}."]
    for kind, words in _NOVELTIES.items():
        found = predictions.attrs[kind]
        where = f" ({', '.join(map(repr, found['columns'][:8]))})" * bool(found["rows"])
        lines.append(f"Rows that {words}: {found['rows']:,}{where}.")
    if capped := predictions.attrs["capped"]["rows"]:
        top = model.additive.largest
        lines.append(
            f"Rows held at the model's ceiling of {top:,.6g}: {capped:,}. They may be higher."
        )
    skipped = sum(finding.count or 0 for finding in findings if finding.code == "extra-rows")
    return lines + [
        f"Rows skipped as totals, units, notes or repeated headers: {skipped:,}."
    ] * bool(skipped)


def _check_output(out: Path, file: Path) -> None:
    if out.suffix.lower() not in (".csv", ".parquet"):
        raise FeatureliftError(f"--out takes a .csv or .parquet file, not {out.name}.")
    if not out.parent.is_dir():
        raise FeatureliftError(f"Cannot write to {out}: there is no folder {out.parent}.")
    if out.exists() and file.exists() and out.samefile(file):
        raise FeatureliftError(f"Not replacing {out}: it is the table to score. Change --out.")
    if out.exists() and "prediction" not in column_names(out):
        raise FeatureliftError(
            f"Not replacing {out}: it holds no predictions. Move it or change --out."
        )


def _with_plain_numbers(cells: pd.DataFrame, model: Model) -> pd.DataFrame:
    """Bare numbers need none of the Schema's care, and convert many times faster without it."""
    converted = {
        name: plain[0]
        for name, column in cells.items()
        if model.schema.columns[name].kind == "number"
        and column.dtype == "str"
        and not column.hasnans
        and (plain := plain_numbers(column, sample_of(column), Habits()))
    }
    return pd.DataFrame(
        {name: converted.get(name, cells[name]) for name in cells}, cells.index, copy=False
    )


def _with_date_order(model: Model, cells: pd.DataFrame, order: str) -> Model:
    """As if the first table had spelled its dates like this one, in that order."""
    columns = {
        name: replace(column, order=order, marks=parse_dates(to_text(cells[name])).marks())
        for name, column in model.schema.columns.items()
        if isinstance(column, Date)
    }
    return replace(model, schema=replace(model.schema, columns=model.schema.columns | columns))
