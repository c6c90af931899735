"""Archives, encodings, quotes, workbooks and Parquet files as other programs write them."""

import datetime as dt
import decimal
import gzip
import io
import json
import zipfile

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from featurelift import FeatureliftError
from featurelift.tables import clean_frame, read_table, reading

TEXT = "товар,вес,цена,y\n" + "".join(f"гайка,{i},{i * 7 % 11},a\n" for i in range(30))


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def test_archives(read):
    for packed in (gzip.compress(TEXT.encode()), zipped(table=TEXT)):
        assert_frame_equal(read(packed).frame, read(TEXT).frame)
    with pytest.raises(FeatureliftError, match="holds 2 files"):
        read(zipped(one=TEXT, two=TEXT))
    with pytest.raises(FeatureliftError, match="archive"):
        read(gzip.compress(TEXT.encode())[:-30])


def test_the_limit_is_on_the_unpacked_size(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 500)
    with pytest.raises(FeatureliftError, match="larger than"):
        read(gzip.compress(TEXT.encode()))


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (["annulé", "payé"], "cp1252"),
        (["Düsseldorf", "Gießen"], "cp1252"),
        (["м", "ж"], "cp1251"),
        (["ДА", "НЕТ"], "cp1251"),
        (["yes", "no"], "utf-8"),
    ],
)
def test_a_few_words_among_many_digits_settle_the_encoding(read, words, encoding):
    rows = [f"{i / 7},{i / 3},{i / 11},{words[i % 2]}" for i in range(200)]
    table = read("\n".join(["a,b,c,y", *rows]).encode(encoding))
    assert (list(table.frame.y[:2]), table.source.encoding) == (words, encoding)


def test_a_bad_byte_is_located(read):
    with pytest.raises(FeatureliftError, match="Row 14 is not in utf-8"):
        read(TEXT.encode().replace(b",12,", b",\xff12,"), encoding="utf-8")


@pytest.mark.parametrize("closing", ['"болт', 'pipe 2"'])
@pytest.mark.parametrize("last", [6, 20])
def test_stray_quotes_do_not_swallow_rows(read, closing, last):
    text = TEXT.replace("гайка,5,", '"гайка,5,').replace(f"гайка,{last},", f"{closing},{last},")
    with pytest.raises(FeatureliftError, match=f"Row 7 has a quote .* row {last + 2}"):
        read(text)


def test_prose_of_several_lines_is_one_cell(read):
    note = "Flat 2, 14 High St, Leeds\nUK, by noon, please\nring, twice"
    assert read(TEXT.replace("гайка,5,", f'"{note}",5,')).frame["товар"][5] == note


@pytest.mark.parametrize("label", ['"{}"', "модель {}"])
def test_r_leaves_the_row_names_unnamed(read, label):
    header, *rows = TEXT.splitlines()
    named = [f"{label.format(number)},{row}" for number, row in enumerate(rows, 1)]
    assert_frame_equal(read("\n".join([header, *named])).frame.iloc[:, 1:], read(TEXT).frame)


def test_an_unquoted_decimal_comma_is_not_taken_for_row_names(read):
    with pytest.raises(FeatureliftError, match="more cells"):
        read("weight,y\n" + "".join(f"{i * 37},5,a\n" for i in range(30)))


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in [["Продажи"], ["филиал", "x", "y"], *([None, i, "a"] for i in range(6))]:
        book.active.append(row)
    return book


def test_merged_cells_are_filled_and_a_hidden_sheet_is_passed_over(book, tmp_path):
    book.active["A3"], book.active["A7"] = "Омск", "Leeds"
    for cells in ("A1:C1", "A3:A6", "A7:A8"):
        book.active.merge_cells(cells)
    hidden = book.create_sheet("old", 0)
    hidden.sheet_state = "hidden"
    for row in [["x", "y"], *[[1, "b"]] * 50]:
        hidden.append(row)
    book.save(path := tmp_path / "t.xlsx")
    assert list(read_table(path, target="y").frame["филиал"]) == ["Омск"] * 4 + ["Leeds"] * 2
    assert len(read_table(path, sheet="old").frame) == 50


def test_a_far_cell_is_refused_unless_it_is_only_formatted(book, tmp_path):
    book.active["AB900000"].number_format = "0.00"
    book.save(path := tmp_path / "t.xlsx")
    assert len(read_table(path).frame) == 6
    book.active["AB900000"] = "итог"
    book.save(path)
    with pytest.raises(FeatureliftError, match="cell AB900000"):
        read_table(path)


ARROW = pa.table(
    {
        "day": [dt.date(2024, 1, 31), None],
        "until": [dt.datetime(9999, 12, 31), dt.datetime(2020, 1, 1, 5)],
        "big": pa.array([2**63 + 2048, 1], pa.uint64()),
        "price": [decimal.Decimal("19.99"), None],
        "town": ["Тверь", None],
    }
)
EXPECTED = pd.DataFrame(
    {
        "day": pd.Series(["2024-01-31", None], dtype="datetime64[us]"),
        "until": pd.Series(["9999-12-31 00:00", "2020-01-01 05:00"], dtype="datetime64[us]"),
        "big": [2.0**63 + 2048, 1],
        "price": [19.99, None],
        "town": ["Тверь", None],
    }
)


@pytest.mark.parametrize("writer", ["BigQuery", "Spark", "pandas on Arrow"])
def test_parquet_of_other_programs(tmp_path, writer):
    path, backed = tmp_path / "t.parquet", ARROW.to_pandas(types_mapper=pd.ArrowDtype)
    table = pa.Table.from_pandas(backed)
    if writer == "BigQuery":
        metadata = table.schema.pandas_metadata
        metadata["columns"][0]["numpy_type"] = "dbdate"
        table = table.replace_schema_metadata({"pandas": json.dumps(metadata)})
    pq.write_table(table, path, use_deprecated_int96_timestamps=writer == "Spark")
    assert_frame_equal(read_table(path).frame, EXPECTED, check_exact=True)


@pytest.mark.parametrize(
    "frame", [ARROW, pl.from_arrow(ARROW), ARROW.to_pandas(types_mapper=pd.ArrowDtype)], ids=type
)
def test_frames_of_other_libraries(frame):
    assert_frame_equal(clean_frame(frame).frame, EXPECTED, check_exact=True)


def test_parquet_keeps_a_category_of_numbers(tmp_path):
    pd.DataFrame({"shop": pd.Categorical([7, 8])}, index=[5, 2]).to_parquet(tmp_path / "t")
    assert read_table(tmp_path / "t").frame.to_dict("list") == {"shop": ["7", "8"]}
