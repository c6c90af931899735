"""`featurelift report`. Heavy libraries load only once the cheap checks have passed."""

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


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def report(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A CSV, TSV, Excel or Parquet table.")
    ],
    target: Annotated[str, _option("COLUMN", "The column that holds the class.")],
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
    encoding: Annotated[str | None, _option("NAME", "The file's encoding, e.g. koi8-r.")] = None,
    separator: Annotated[str | None, _option("CHAR", "The cell separator, or 'tab'.")] = None,
    decimal: Annotated[DecimalMark | None, _option("point|comma", "The decimal mark.")] = None,
    dates: Annotated[DateOrder | None, _option("dmy|mdy", "Day first or month first.")] = None,
    sheet: Annotated[str | None, _option("NAME", "The sheet of a workbook.")] = None,
    header_row: Annotated[int | None, _option("N", "The row of column names, from 1.")] = None,
) -> None:
    """Study your own table: is a simple model held back by tuning or by features?"""
    from featurelift import progress
    from featurelift.errors import FeatureliftError
    from featurelift.study.folder import Folder

    # An option takes one value, so the other names of `--drop a b c` arrive as arguments.
    if more and not drop:
        raise FeatureliftError(f"Unexpected {more[0]!r}. Put a name that has spaces in quotes.")
    drop = [*(drop or []), *(more or [])]
    folder = Folder.checked(out or Path(f"{file.stem}-report"), lang)

    from featurelift.study.plan import make_plan
    from featurelift.tables import read_table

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
        )
    how = f", as {table.source.encoding}" if table.source.encoding else ""
    progress.say(f"Read {len(table.frame):,} rows and {table.frame.shape[1]:,} columns{how}.")
    del table

    from featurelift.rendering import quarto
    from featurelift.study.api import Report
    from featurelift.study.run import run_study

    quarto.find()  # If it cannot be had, say so before the long part.
    result = Report(run_study(plan, name=file.name, step=progress.step), lang)
    with progress.step("write the report"):
        page = result.save(folder.path, lang)
    # A console that lacks a column's alphabet must not fail a finished report.
    console = sys.stdout.encoding or "utf-8"
    print(f"\n{result}\nOpen {page.absolute()}".encode(console, "replace").decode(console))
