"""From a file or a DataFrame to a table of typed columns."""

import difflib
import os
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.tables.delimited import read_delimited
from featurelift.tables.frames import read_parquet, to_pandas
from featurelift.tables.kinds.columns import understand
from featurelift.tables.layout import trim
from featurelift.tables.limits import MAX_BYTES, check_size
from featurelift.tables.names import find_column, to_names
from featurelift.tables.packing import is_workbook, unpacked
from featurelift.tables.records import Finding, Source, Table
from featurelift.tables.workbook import read_workbook


def read_table(
    path: str | os.PathLike[str],
    *,
    target: str | None = None,
    as_text: Sequence[str] = (),
    category: Sequence[str] = (),
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> Table:
    """Read a CSV, TSV, Excel or Parquet file, or raise FeatureliftError saying what is wrong.

    `target` names a column that must be there, which helps to find the header. It and the
    columns in `as_text` hold labels: no word in them is taken for a broken number or date.
    Those in `category` are categories whatever they hold. The rest override what is otherwise
    worked out: `decimal` is "." or ",", `dates` is "dmy" or "mdy", and `header_row` counts from 1.
    """
    cells, source, findings = read_cells(Path(path), target, encoding, separator, sheet, header_row)
    labels = [*([] if target is None else [target]), *as_text]
    table = _typed(cells, source, labels, category, decimal, dates)
    table.findings[:0] = findings
    return table


def clean_frame(
    frame: Any,
    *,
    as_text: Sequence[str] = (),
    category: Sequence[str] = (),
    decimal: str | None = None,
    dates: str | None = None,
) -> Table:
    """Give a DataFrame the treatment that `read_table` gives a file. The frame is not changed."""
    return _typed(to_pandas(frame), Source("frame"), as_text, category, decimal, dates)


def read_cells(
    path: Path,
    target: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
) -> tuple[pd.DataFrame, Source, list[Finding]]:
    """The table in a file, before any cell is interpreted: what a Schema is applied to."""
    data = _contents(path)
    if data.startswith(b"PAR1"):
        return read_parquet(data, path.name), Source("parquet"), []
    if is_workbook(data):
        header, body, source = read_workbook(data, path.name, target, sheet, header_row)
    else:
        header, body, source = read_delimited(data, target, encoding, separator, header_row)
    cells, repeated, extra_rows = trim(header, body)
    findings = [Finding("repeated-name", name) for name in repeated]
    return cells, source, findings + [Finding("extra-rows", count=extra_rows)] * bool(extra_rows)


def _contents(path: Path) -> bytes:
    if not path.exists():
        siblings = [file.name for file in path.parent.glob("*")]
        nearest = difflib.get_close_matches(path.name, siblings, n=1)
        hint = f" Did you mean {path.with_name(nearest[0])}?" if nearest else ""
        raise FeatureliftError(f"No file {path}.{hint}")
    if not path.is_file():
        raise FeatureliftError(f"{path} is not a file.")
    try:
        fits = path.stat().st_size <= MAX_BYTES
        data = unpacked(path.read_bytes(), MAX_BYTES + 1) if fits else b""
    except OSError as error:
        raise FeatureliftError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise FeatureliftError(
            f"{path.name} is not a readable workbook or archive: {error}."
        ) from None
    if not fits or len(data) > MAX_BYTES:
        raise FeatureliftError(
            f"{path.name} is larger than {MAX_BYTES / 1e9:g} GB, which is the limit. "
            "Use a sample of it."
        )
    return data


def _typed(
    frame: pd.DataFrame,
    source: Source,
    labels: Sequence[str],
    categories: Sequence[str],
    decimal: str | None,
    dates: str | None,
) -> Table:
    if decimal not in (None, ".", ",") or dates not in (None, "dmy", "mdy"):
        raise FeatureliftError("decimal must be '.' or ',', and dates must be 'dmy' or 'mdy'.")
    check_size(*frame.shape)
    if frame.empty:
        raise FeatureliftError("The table has no rows of data.")
    names = to_names(frame.columns)
    labels, categories = ([find_column(n, names) for n in given] for given in (labels, categories))
    frame = frame.set_axis(names, axis=1).reset_index(drop=True)
    return understand(frame, source, labels, categories, decimal, dates)
