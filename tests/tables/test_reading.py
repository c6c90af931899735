import datetime as dt
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from featurelift import FeatureliftError
from featurelift.tables import Finding, clean_frame, limits, read_table, reading

HEADER = ["amount", "город", "day", "label"]
ROWS = [
    [
        1234.5 + 701.25 * i,
        ["Москва", "New York"][i % 2],
        dt.date(2024, 1 + i, 9 + i),
        "ab"[i % 3 > 0],
    ]
    for i in range(12)
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER).astype({"day": "datetime64[us]"})


def written(sep=",", number=str, day="%Y-%m-%d", cell="{}", end="\n"):
    rows = [
        HEADER,
        *([number(a), town, when.strftime(day), label] for a, town, when, label in ROWS),
    ]
    return "".join(sep.join(map(cell.format, row)) + end for row in rows)


def grouped(thousands, decimal):
    return lambda value: f"{value:_}".replace(".", decimal).replace("_", thousands)


def inserted(line, at):
    lines = written().splitlines(keepends=True)
    return "".join([*lines[:at], line, *lines[at:]])


FORMS = {
    "clean": written(),
    "semicolons": written(";"),
    "tabs": written("\t"),
    "decimal commas": written(";", grouped("", ",")),
    "quoted decimal commas": written(",", grouped("", ","), cell='"{}"'),
    "spaces between thousands": written(";", grouped(" ", ",")),
    "no-break spaces between thousands": written(";", grouped("\u00a0", ",")),
    "points between thousands": written(";", grouped(".", ",")),
    "commas between thousands": written(",", grouped(",", "."), cell='"{}"'),
    "currency": written(number="${}".format),
    "unit": written(number="{} kg".format),
    "utf-8 with a mark": written().encode("utf-8-sig"),
    "utf-16": written("\t").encode("utf-16"),
    "cp1251": written(";").encode("cp1251"),
    "crlf": written(end="\r\n"),
    "cr": written(end="\r"),
    "no last line end": written().rstrip(),
    "sep line": "sep=;\r\n" + written(";"),
    "title": "Sales, by town\n\n" + written(),
    "padded title": "Sales;;;\n;;;\n" + written(";", grouped("", ",")),
    "export details": "Exported,2024-05-01\nRows,12\n" + written(),
    "group names": "Money,Where,,\n" + written(),
    "units row": inserted("EUR,,,\n", 1),
    "empty rows": inserted("\n  \n,,,\n", 3) + ",,,\n\n",
    "repeated header": inserted(",".join(HEADER) + "\n", 5),
    "total and note": written() + "61096.5,Total,,\n\nSource: our shop\n",
    "trailing separators": written(end=",,\n"),
    "trailing separators below the header": written(end=",\n").replace(",\n", "\n", 1),
    "stray spaces": written(cell=" {} "),
    "spaces before quotes": written(", ", cell='"{}"'),
    "dotted dates": written(day="%d.%m.%Y"),
    "day first": written(day="%d/%m/%Y"),
    "month first": written(day="%m/%d/%y"),
    "named months": written(day="%d %b %Y"),
    "other letter case": written().replace("New York", "NEW  YORK", 1),
}


@pytest.mark.parametrize("target", [None, " LABEL"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(read, form, target):
    assert_frame_equal(read(FORMS[form], target=target).frame, CLEAN)


def test_parquet(tmp_path):
    pd.DataFrame(ROWS, columns=HEADER).astype({"город": "category"}).to_parquet(tmp_path / "t")
    assert_frame_equal(read_table(tmp_path / "t").frame, CLEAN)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_the_sheet_that_holds_the_table(tmp_path):
    path = workbook(tmp_path / "t.xlsx", notes=[["Read me"]], data=[["Title"], [], HEADER, *ROWS])
    found = read_table(path, target="label")
    assert_frame_equal(found.frame, CLEAN)
    assert (found.source.sheet, found.source.header_row) == ("data", 3)


def test_two_such_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "t.xlsx", May=[HEADER, *ROWS], June=[HEADER, *ROWS[:9]])
    with pytest.raises(FeatureliftError, match="--sheet"):
        read_table(path, target="label")
    assert len(read_table(path, sheet="june").frame) == 9


def test_true_numbers_in_a_workbook_are_not_taken_for_thousands(tmp_path):
    path = workbook(tmp_path / "t.xlsx", data=[["x", "y"], [1.234, 1], ["2,5", 2], ["3,75", 3]])
    assert list(read_table(path).frame.x) == [1.234, 2.5, 3.75]


@pytest.mark.parametrize(
    ("word", "encoding"), [("👨\u200d🔧 ✅", "utf-8"), ("年龄", "utf-8"), ("да", "cp1251")]
)
def test_one_foreign_word_settles_the_encoding(read, word, encoding):
    found = read(("x,y\n" + "1,no\n" * 3000 + f"2,{word}\n" + "1,no\n" * 3000).encode(encoding))
    assert (found.frame.y[3000], found.source.encoding) == (word, encoding)


def test_the_encoding_can_be_given(read):
    assert read("x,y\n1,Köln\n".encode("cp1252"), encoding="cp1252").frame.y[0] == "Köln"


@pytest.mark.parametrize("cell", ["n/a", "#DIV/0!", "inf", "-Infinity", "oops", "about 5"])
def test_a_bad_cell_among_numbers_is_missing_and_reported(read, cell):
    found = read(f"x,y\n1,a\n{cell},b\n3,a\n")
    np.testing.assert_array_equal(found.frame.x, [1, np.nan, 3])
    assert found.findings == [Finding("unreadable-values", "x", 1)]


def test_numbers_with_a_catch_all_stay_categories(read):
    frame = read("doors,y\n" + "2,a\n3,a\n4,b\n5more,b\n" * 10).frame
    assert set(frame.doors) == {"2", "3", "4", "5more"}


def test_a_word_among_numeric_labels_is_a_label(read):
    assert read("x,y\n" + "1,0\n2,1\n" * 60 + "3,other\n", target="y").frame.y[120] == "other"


def test_repeated_and_blank_names_follow_pandas(read, tmp_path):
    found = read(",a,a,a.1,y\n0,1,2,3,x\n1,4,5,6,y\n")
    assert list(found.frame) == list(pd.read_csv(tmp_path / "table.csv"))
    assert found.findings == [Finding("repeated-name", "a.2")]


def test_line_breaks_and_quotes_in_cells_survive(read):
    assert read('"a\nb",y\n"1\n""2""",x\n').frame.to_dict("list") == {
        "a\nb": ['1\n"2"'],
        "y": ["x"],
    }


def test_short_rows_keep_their_place(read):
    assert list(read("a,b,c\n1,2,3\n4,5\n7,8,9\n").frame.a) == [1, 4, 7]


@pytest.mark.parametrize(
    ("content", "option", "settled", "first"),
    [
        ("x;y\n1,234;a\n5,678;b\n", "--decimal", {"decimal": ","}, 1.234),
        ("x;y\n1,234;a\n5,678;b\n", "--decimal", {"decimal": "."}, 1234),
        ("x,y\n01/02/2024,a\n03/04/2024,b\n", "--dates", {"dates": "dmy"}, dt.datetime(2024, 2, 1)),
        ("x,y\n01/02/2024,a\n03/04/2024,b\n", "--dates", {"dates": "mdy"}, dt.datetime(2024, 1, 2)),
    ],
)
def test_what_is_ambiguous_names_its_option(read, content, option, settled, first):
    with pytest.raises(FeatureliftError, match=f"'x'.*{option}"):
        read(content)
    assert read(content, **settled).frame.x[0] == first


def test_another_column_settles_the_decimal_mark(read):
    assert list(read("x;z;w\n1,234;0,5;1.200\n5,678;2,25;950\n").frame.iloc[0]) == [
        1.234,
        0.5,
        1200,
    ]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("\n,,\n", {}, "empty"),
        ("a,b\n", {}, "no rows"),
        (written(), {"target": "lable"}, "Did you mean 'label'?"),
        ("ab,AB\n1,2\n", {"target": "Ab"}, "'ab' or 'AB'"),
        ("a,b\n1,2\n3,4,5\n6,7\n", {}, "Row 3 has 3 cells"),
        ('a,b\n1,2\n"3,4\n5,6\n', {}, "quote"),
        ('a,b\n1,2\n3,"4\n5,6\n', {}, "quote"),
        (written().encode("cp1251"), {"encoding": "utf-8"}, "Row 1 is not in utf-8"),
        (written(), {"encoding": "klingon"}, "no such encoding"),
        (written(), {"header_row": 99}, "--header-row"),
        (written(), {"separator": "ab"}, "--separator"),
        (bytes(range(256)), {}, "not text"),
        (b"PK\x03\x04 cut short", {}, "workbook"),
        (b"PAR1 cut short", {}, "Parquet"),
        (",".join(map(str, range(5001))) + "\n", {}, "limit is 5,000"),
    ],
    ids=lambda value: str(value)[:20].encode("unicode_escape").decode(),
)
def test_refusals(read, content, options, message):
    with pytest.raises(FeatureliftError, match=re.escape(message)):
        read(content, **options)


def test_too_many_rows_or_bytes(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    with pytest.raises(FeatureliftError, match="more than 5 rows"):
        read(written())
    monkeypatch.setattr(reading, "MAX_BYTES", 5)
    with pytest.raises(FeatureliftError, match="larger than"):
        read(written())


def test_a_missing_file_suggests_the_nearest(tmp_path):
    (tmp_path / "sales.csv").touch()
    with pytest.raises(FeatureliftError, match=r"Did you mean .*sales\.csv"):
        read_table(tmp_path / "sale.csv")


def test_a_frame_of_any_types_is_cleaned_and_not_changed():
    frame = pd.DataFrame(
        {
            0: [1, "n/a", 2.5],
            "flag": [True, False, True],
            "count": pd.array([1, None, 3], dtype="Int64"),
            "at": pd.date_range("2024-01-01 23:00", periods=3, tz="Asia/Tokyo"),
            "took": pd.to_timedelta([1, 2, 3], unit="min"),
            "tags": [["a"], [], None],
        }
    ).set_axis([7, 7, 9])
    before = frame.copy()
    cleaned = clean_frame(frame).frame
    assert list(cleaned.iloc[0]) == [1, "True", 1, pd.Timestamp("2024-01-01 23:00"), 60, "['a']"]
    assert_frame_equal(frame, before)


def test_a_last_row_with_one_value_is_no_note(read):
    rows = "id,town,x\n" + "C-1,New York,5\n" * 5 + "C-2,,\n,New York,\n,,7\n"
    assert len(read(rows + "Exported by the shop\n").frame) == 8
