"""`featurelift report` and `predict`. Heavy libraries load once the cheap checks have passed."""

import gc
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class DecimalMark(StrEnum):
    point = "point"
    comma = "comma"


class DateOrder(StrEnum):
    dmy = "dmy"
    mdy = "mdy"


class Task(StrEnum):
    classes = "classes"
    numbers = "numbers"


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


File = Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, TSV, Excel or Parquet table.")]
Encoding = Annotated[str | None, _option("NAME", "The file's encoding, e.g. koi8-r.")]
Separator = Annotated[str | None, _option("CHAR", "The cell separator, or 'tab'.")]
Dates = Annotated[DateOrder | None, _option("dmy|mdy", "Day first or month first.")]
Sheet = Annotated[str | None, _option("NAME", "The sheet of a workbook.")]
HeaderRow = Annotated[int | None, _option("N", "The row of column names, from 1.")]


def report(
    file: File,
    target: Annotated[str, _option("COLUMN", "The column to predict: classes or numbers.")],
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="MORE_TO_DROP")] = None,
    out: Annotated[Path | None, _option("DIR", "Where to write. Default: FILE-report.")] = None,
    lang: Annotated[str | None, _option("ru|en", "Write only this language.")] = None,
    drop: Annotated[list[str] | None, _option("COLUMN...", "Leave these columns out.")] = None,
    keep: Annotated[
        list[str] | None, _option("COLUMN", "Use a column that looks like an id or free text.")
    ] = None,
    category: Annotated[
        list[str] | None, _option("COLUMN", "Read a column of numbers as categories.")
    ] = None,
    group: Annotated[
        str | None, _option("COLUMN", "Keep rows that share this value on one side of a split.")
    ] = None,
    time: Annotated[str | None, _option("COLUMN", "Train on earlier rows, test on later.")] = None,
    task: Annotated[Task | None, _option("classes|numbers", "What the target holds.")] = None,
    positive: Annotated[str | None, _option("CLASS", "The class that the page explains.")] = None,
    sql: Annotated[str | None, _option("DIALECT", "For model.sql, e.g. bigquery or mysql.")] = None,
    encoding: Encoding = None,
    separator: Separator = None,
    decimal: Annotated[DecimalMark | None, _option("point|comma", "The decimal mark.")] = None,
    dates: Dates = None,
    sheet: Sheet = None,
    header_row: HeaderRow = None,
) -> None:
    """Study your own table, and get a model that you can read, explain and run anywhere."""
    from featurelift import progress
    from featurelift.errors import FeatureliftError
    from featurelift.study.folder import Folder

    # An option takes one value, so the other names of `--drop a b c` arrive as arguments.
    if more and not drop:
        raise FeatureliftError(f"Unexpected {more[0]!r}. Put a name that has spaces in quotes.")
    drop = [*(drop or []), *(more or [])]
    folder = Folder.checked(out or Path(f"{file.stem}-report"), lang)

    # Every fit runs on one thread, and idle ones would only spin. Loading the libraries makes
    # a million lasting objects, which the collector need not go over again and again.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    from featurelift.formulas.sql import checked_dialect
    from featurelift.study.plan import make_plan
    from featurelift.tables import read_table

    checked_dialect(sql)

    with progress.waiting("read the table"):
        table = read_table(
            file,
            target=target,
            as_text=[*drop, *([group] if group else [])],
            category=category or [],
            encoding=encoding,
            separator=separator,
            decimal=None if decimal is None else {"point": ".", "comma": ","}[decimal],
            dates=dates,
            sheet=sheet,
            header_row=header_row,
        )
        plan = make_plan(
            table,
            target,
            drop=drop,
            keep=[*(keep or []), *(category or [])],
            group=group,
            time=time,
            task=task,
            positive=positive,
        )
    how = f", as {table.source.encoding}" if table.source.encoding else ""
    progress.say(f"Read {len(table.frame):,} rows and {table.frame.shape[1]:,} columns{how}.")
    del table

    from featurelift.study.api import Report
    from featurelift.study.run import run_study

    result = Report(run_study(plan, name=file.name, step=progress.step), lang)
    with progress.step("write the report"):
        page = result.save(folder.path, lang, sql)
    # A console that lacks a column's alphabet must not fail a finished report.
    console = sys.stdout.encoding or "utf-8"
    print(f"\n{result}\nOpen {page.absolute()}".encode(console, "replace").decode(console))


def predict(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A report's folder, or a model.json.")
    ],
    file: File,
    out: Annotated[
        Path | None, _option("FILE", "A .csv or .parquet file. Default: FILE-scored.csv.")
    ] = None,
    reasons: Annotated[
        int, typer.Option(metavar="N", min=0, help="Add each row's N main reasons.")
    ] = 0,
    encoding: Encoding = None,
    separator: Separator = None,
    dates: Dates = None,
    sheet: Sheet = None,
    header_row: HeaderRow = None,
) -> None:
    """Score a later table with a report's model."""
    from featurelift import progress
    from featurelift.study.scored import load_model, score_file

    out = out or Path(f"{file.stem}-scored.csv")
    layout = {
        "encoding": encoding,
        "separator": separator,
        "sheet": sheet,
        "header_row": header_row,
    }
    with progress.waiting("score the table"):
        lines = score_file(load_model(folder), file, out, reasons, layout, dates)
    console = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(console, "replace").decode(console))
