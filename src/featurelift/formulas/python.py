"""Write formulas as standalone pandas and numpy code."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from featurelift.formulas.numpy_code import ACCESSORS, expression
from featurelift.formulas.standalone import source_of
from featurelift.formulas.tree import Formula
from featurelift.tables.columns import finite, labels, numbers
from featurelift.tables.dates import date_part
from featurelift.tables.names import pick_columns
from featurelift.tables.schema import Column, Schema

_MODULE = '''\
"""Features found by featurelift. `add_features(df)` adds them to a table like the one studied."""

{imports}


def add_features(df: pd.DataFrame) -> pd.DataFrame:
    """A copy of df with a new column for each feature, named by its formula."""
    table = read_columns(df)

{accessors}
    features = {{}}
    # Where a formula has no finite value, `fill` stands in: its median in training.
    with np.errstate(all="ignore"):
{features}
    return pd.concat([df, pd.DataFrame(features, index=df.index)], axis="columns")


{reader}

{more}# The rest reads cells however they are spelled, and is the same for every table.


{helpers}'''

_READER = '''\
def read_columns(df: pd.DataFrame) -> pd.DataFrame:
    """The columns that are used, read as in training, or a ValueError that names one."""
    table = pick_columns(df, {sources!r}, trimmed={trimmed})
{reading}    return table
'''

_FEATURE = """\
        features[{text!r}] = finite(
            {code},
            fill={fill!r},
        )"""


def module_source(
    formulas: Sequence[Formula],
    fills: Sequence[float],
    schema: Schema,
    date_parts: Mapping[str, tuple[str, str]] | None = None,
    more: str = "",
    more_uses: Iterable[Callable[..., object]] = (),
) -> str:
    """The source of a module that defines `add_features(df)`.

    `date_parts` gives the date column and the part behind each derived name. `more` is further
    source for the module, which calls the functions in `more_uses`.
    """
    reader, uses = reader_source(formulas, schema, date_parts or {})
    imports, helpers = source_of([*uses, *more_uses])
    features = [
        _FEATURE.format(text=str(formula), code=expression(formula), fill=float(fill))
        for formula, fill in zip(formulas, fills, strict=True)
    ]
    return _MODULE.format(
        imports=imports,
        accessors=ACCESSORS,
        features="\n".join(features) or "        pass",
        reader=reader,
        more=more,
        helpers=helpers,
    )


def reader_source(
    formulas: Sequence[Formula], schema: Schema, date_parts: Mapping[str, tuple[str, str]]
) -> tuple[str, list[Callable[..., object]]]:
    """The source of `read_columns(df)` for these formulas, and the functions that it all calls."""
    used = list(dict.fromkeys(name for formula in formulas for name in formula.columns))
    parts = {name: part for name, part in date_parts.items() if name in used}
    sources = list(dict.fromkeys(parts[name][0] if name in parts else name for name in used))
    columns = schema.only(sources).columns
    lines = [f"table[{name!r}] = {reader_call(name, column)}" for name, column in columns.items()]
    lines += [
        f"table[{name!r}] = date_part(table[{source!r}], {part!r})"
        for name, (source, part) in parts.items()
    ]
    reading = "".join(f"    {line}\n" for line in lines)
    readers = [type(column).reader for column in columns.values()] + [date_part] * bool(parts)
    source = _READER.format(sources=sources, trimmed=schema.trimmed, reading=reading)
    return source, [finite, numbers, labels, pick_columns, *readers]


def reader_call(name: str, column: Column) -> str:
    options = "".join(f", {key}={value!r}" for key, value in column.options().items())
    return f"{type(column).reader.__name__}(table[{name!r}]{options})"
