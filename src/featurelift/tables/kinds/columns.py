"""Read every column of a table as the first kind that explains it."""

from collections.abc import Collection

import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.tables.cells import to_text
from featurelift.tables.columns import numbers
from featurelift.tables.kinds.categorical import are_codes, describe_levels, written_levels
from featurelift.tables.kinds.evidence import Habits, sample_of
from featurelift.tables.kinds.numeric import (
    describe_numbers,
    plain_numbers,
    typed_numbers,
    written_numbers,
)
from featurelift.tables.kinds.temporal import (
    spells_days,
    typed_dates,
    written_dates,
    written_durations,
)
from featurelift.tables.numerals import parse_numerals
from featurelift.tables.records import Finding, Source, Table
from featurelift.tables.schema import Column, Duration, Schema
from featurelift.tables.summaries import holds_numbers


def schema_by_types(frame: pd.DataFrame) -> Schema:
    """For a frame that is taken as it is typed: numbers are numbers, and all else is categories."""
    return Schema(
        {
            name: describe_numbers(numbers(cells))
            if holds_numbers(cells)
            else describe_levels(cells)
            for name, cells in frame.items()
        }
    )


def understand(
    frame: pd.DataFrame,
    source: Source,
    labels: Collection[str],
    categories: Collection[str],
    decimal: str | None,
    dates: str | None,
) -> Table:
    """In `labels`, no word is taken for a broken number or date."""
    is_grid = source.format in ("csv", "excel")
    text = {
        name: cells if is_grid else to_text(cells)
        for name, cells in frame.items()
        if cells.dtype.kind not in "iufmM" or name in categories
    }
    samples = {name: sample_of(cells) for name, cells in text.items()}
    habits = _habits(list(samples.values()), source, decimal, dates)

    values, columns, findings = {}, {}, []
    for name, cells in frame.items():
        read, respelled = None, 0
        if name not in text:
            read = _typed(cells, habits, name in labels)
        elif name not in categories and not isinstance(cells.dtype, pd.CategoricalDtype):
            read = _written(text[name], samples[name], habits, name in labels)
        if read is None:
            written = text[name] if name in text else to_text(cells)
            levels, category, respelled = written_levels(written, habits, name in labels)
            read = levels, category
        values[name], columns[name] = read
        filled = (text[name] != "").sum() if name in text else cells.count()
        if lost := int(filled - values[name].count()):
            findings.append(Finding("unreadable-values", name, lost))
        if respelled:
            findings.append(Finding("merged-spellings", name, respelled))
    return Table(pd.DataFrame(values, copy=False), source, Schema(columns, trimmed=True), findings)


def _habits(
    samples: list[pd.Series], source: Source, decimal: str | None, dates: str | None
) -> Habits:
    numeric = [sample for sample in samples if sample.str.fullmatch(r"[-0-9 .,]+|NA").all()]
    numeric = [sample.iloc[:200] for sample in numeric if not (sample == "NA").all()]
    cells = pd.concat([sample.iloc[:200] for sample in samples] or [pd.Series(dtype="str")])
    numerals = parse_numerals(cells[cells.str.fullmatch(r"[^0-9]{0,2}[0-9][0-9 .,]*[^0-9]{0,4}")])
    proofs = {
        ".": numerals.by_point > numerals.by_comma,
        ",": numerals.by_comma > numerals.by_point,
    }
    return Habits(
        decimal,
        dates,
        proven_marks=frozenset(mark for mark, proof in proofs.items() if proof.any()),
        semicolons=source.separator == ";",
        writes_na=any((sample == "NA").any() for sample in numeric),
    )


def _typed(cells: pd.Series, habits: Habits, is_label: bool) -> tuple[pd.Series, Column] | None:
    if cells.dtype.kind == "M":
        return typed_dates(cells)
    if cells.dtype.kind == "m":
        return Duration().read(cells), Duration()
    values, column = typed_numbers(cells)
    if is_label or not column.whole:
        return values, column
    sample = sample_of(to_text(cells.iloc[:: len(cells) // 100 + 1]))
    if are_codes(str(cells.name), sample):
        return None
    return (spells_days(values) and written_dates(to_text(cells), sample, habits)) or (
        values,
        column,
    )


def _written(
    cells: pd.Series, sample: pd.Series, habits: Habits, is_label: bool
) -> tuple[pd.Series, Column] | None:
    if are_codes(str(cells.name), sample):
        return None
    read = plain_numbers(cells, sample, habits)
    if is_label:
        return read or _many_numbers(cells, sample, habits)
    if not (read := read or written_numbers(cells, sample, habits)):
        return written_dates(cells, sample, habits) or written_durations(cells, sample, habits)
    return (spells_days(read[0]) and written_dates(cells, sample, habits)) or read


def _many_numbers(
    cells: pd.Series, sample: pd.Series, habits: Habits
) -> tuple[pd.Series, Column] | None:
    """A few labels, such as "<5" or "1,5", stay as they are written. Many are a quantity."""
    try:
        return written_numbers(cells, sample, habits) if sample.nunique() > 30 else None
    except FeatureliftError:
        return None
