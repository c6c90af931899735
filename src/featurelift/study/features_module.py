"""features.py: the found formulas, behind the same cleaning that the study gave their columns."""

import inspect
from collections.abc import Callable, Iterable

import pandas as pd

from featurelift.features import FeatureSearch
from featurelift.study.models import named_categories
from featurelift.study.plan import Plan
from featurelift.tables import Source
from featurelift.tables.cells import to_date, to_key, to_names, to_number
from featurelift.tables.dates import date_part

_MODULE = '''\
"""Features found by featurelift. `add_features(df)` adds them to a table like the one studied."""

from collections.abc import Iterable

import numpy as np
import pandas as pd


def add_features(df: pd.DataFrame) -> pd.DataFrame:
    """A copy of df with a new column for each feature, named by its formula."""
    table = df.set_axis(to_names(df.columns), axis="columns")
    clean = pd.DataFrame(index=df.index)
{cleaning}\
    return pd.concat([df, apply_formulas(clean).iloc[:, clean.shape[1] :]], axis="columns")


{load}def apply_formulas({formulas}

{helpers}'''

_LOAD = '''\
def load(path) -> pd.DataFrame:
    """Read a file that is laid out like the one studied."""
    return pd.{call}


'''


def to_category(cells: pd.Series, spellings: Iterable[str]) -> pd.Series:
    """Spell these categories as the formulas do, whatever their case or spaces."""
    keys, known = to_key(cells), pd.Series(list(spellings), dtype=object)
    return keys.astype(object).replace(dict(zip(to_key(known), known, strict=True)))


def features_module(plan: Plan, search: FeatureSearch) -> str:
    """Users' text enters only through `repr`, so it stays text."""
    categories = [pair for formula in search.formulas_ for pair in named_categories(formula)]
    helpers: list[Callable[..., object]] = [to_names]
    lines = []
    for name in dict.fromkeys(name for formula in search.formulas_ for name in formula.columns):
        column = plan.inputs[name]
        cells, read_as = f"table[{column.source!r}]", column.read_as
        if read_as.kind == "number":
            usual = (read_as.decimal, read_as.unit) == (".", "")
            options = "" if usual else f", {read_as.decimal!r}, {read_as.unit!r}"
            code = f"to_number({cells}{options})"
            helpers += [to_number]
        elif read_as.kind == "date":
            code = f"date_part(to_date({cells}, {read_as.formats!r}), {column.part!r})"
            helpers += [to_date, date_part]
        else:
            if (plan.X[name] == "None").any() and not plan.X[name].hasnans:
                cells += ".astype(object).fillna('None')"  # pandas reads that word as missing
            spellings = sorted({value for owner, value in categories if owner == name})
            code = f"to_category({cells}, {spellings!r})"
            helpers += [to_category, to_key]
        lines.append(f"    clean[{name!r}] = {code}\n")
    return _MODULE.format(
        cleaning="".join(lines),
        load=_load(plan.source),
        formulas=search.to_code().partition("def add_features(")[2],
        helpers="\n\n".join(map(inspect.getsource, dict.fromkeys(helpers))),
    )


def _load(source: Source) -> str:
    layout = f"skiprows={(source.header_row or 1) - 1},\n        keep_default_na=False,"
    if source.format == "csv":
        options = [f"sep={source.separator!r}", f"encoding={source.encoding!r}", "dtype=str"]
        options += ["index_col=False", "skipinitialspace=True"]
    elif source.format == "excel":
        options = [f"sheet_name={source.sheet!r}"]
    else:
        return ""
    arguments = ",\n        ".join(["path", *options, layout])
    return _LOAD.format(call=f"read_{source.format}(\n        {arguments}\n    )")
