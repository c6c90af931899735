"""features.py: the found formulas, behind the Schema that the study read their columns with."""

from featurelift.features import FeatureSearch
from featurelift.formulas.python import module_source, reader_call
from featurelift.study.plan import Plan
from featurelift.tables.loading import load_cells

_LOAD = '''\
def load(path, encoding={encoding!r}) -> pd.DataFrame:
    """Read a CSV file or a workbook like the one studied. Numbers and dates come typed."""
    names = {names!r}
    table = load_cells(path, names, encoding, separator={separator!r}, sheet={sheet!r})
{typing}    return table


'''
_TYPING = "    if {name!r} in table:\n        table[{name!r}] = {call}\n"


def features_module(plan: Plan, search: FeatureSearch) -> str:
    """Users' text enters only through `repr`, so it stays text."""
    source, load, uses = plan.source, "", []
    if source.format in ("csv", "excel"):
        typed = {n: c for n, c in plan.schema.columns.items() if c.kind in ("number", "date")}
        load = _LOAD.format(
            names=list(plan.schema.columns),
            encoding=source.encoding or "utf-8",
            separator=source.separator or ",",
            sheet=source.sheet,
            typing="".join(
                _TYPING.format(name=name, call=reader_call(name, column))
                for name, column in typed.items()
            ),
        )
        uses = [load_cells, *(type(column).reader for column in typed.values())]
    return module_source(
        search.formulas_, search.fill_values_, plan.schema, plan.date_parts, load, uses
    )
