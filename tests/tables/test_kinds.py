"""Each way of writing a value keeps its meaning."""

import numpy as np
import pandas as pd
import pytest

from featurelift import FeatureliftError
from featurelift.tables import clean_frame

AMOUNTS = [-4120.5, 17.25, 930.0, -8.75, 1203456.5, *np.arange(40, 60) + 0.5]
DAYS = pd.date_range("2021-01-03 09:05", periods=40, freq="17D")
RUSSIAN_MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"


@pytest.fixture
def column(read):
    def column(cells, name="value", separator="\t", **options):
        lines = [f"{name}{separator}y", *(f"{cell}{separator}k" for cell in cells)]
        return read("\n".join(lines), **options).frame[name]

    return column


def russian(value):
    return f"{value:_.2f}".replace("_", "\u00a0").replace(".", ",")


@pytest.mark.parametrize(
    "spell",
    [
        lambda v: f"({-v:,.2f})" if v < 0 else f"{v:,.2f}",
        lambda v: f"(${-v:,.2f})" if v < 0 else f"${v:,.2f}",
        lambda v: f"({russian(-v)})" if v < 0 else russian(v),
        lambda v: f"{-v}-" if v < 0 else f"{v}",
        lambda v: russian(v).replace("-", "−") + "руб.",
        lambda v: russian(v) + " км/ч",
        lambda v: russian(v) + " м2",
        lambda v: f"{v}lb",
        lambda v: f"EUR {v}",
        lambda v: f"₹{v:,}".replace("1,203", "12,03"),
        lambda v: f"{v:_}".replace("_", "'"),
        lambda v: f"{v:e}" if abs(v) < 1e6 else f"{v}",
    ],
)
def test_numbers(column, spell):
    assert list(column(map(spell, AMOUNTS))) == AMOUNTS


def test_a_unit_may_be_declined(column):
    assert list(column(["1 год", "3 года", "12 лет"] * 4))[:3] == [1, 3, 12]
    assert list(column(["1 day", "30 days", "7 days"] * 4))[:3] == [1, 30, 7]


def test_different_units_are_not_one_quantity(column):
    assert column([f"{i} {'kg' if i % 2 else 'g'}" for i in range(40)]).dtype == "str"


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("separator", ";\t")
def test_bare_hundreds_show_that_three_digits_are_thousands(column, mark, separator):
    amounts = list(range(310, 9000, 237))
    cells = [f"{amount:_}".replace("_", mark) for amount in amounts]
    assert list(column(cells, "Оплата", separator)) == amounts


def test_points_before_three_digits_are_decimals_unless_cells_end_in_semicolons(column):
    cells = [f"{1 + i / 7:.3f}" for i in range(30)]
    assert column(cells, separator=",")[1] == 1.143
    with pytest.raises(FeatureliftError, match="--decimal"):
        column(cells, separator=";")


@pytest.mark.parametrize(("top", "bottom"), [("> 30", "<1"), ("более 30", "менее 1")])
def test_a_bound_lies_just_beyond_its_number(column, top, bottom):
    assert list(column([*range(1, 31), *[top] * 10, bottom]))[29:] == [30, *[31] * 10, 0]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("rooms", ["1", "2", "3", "4+"]),
        ("комнат", ["1", "2", "3", "более 3"]),
        ("network", ["3G", "4G", "5G"]),
        ("area", ["02134", "10001", "00501"]),
        ("Postal code", ["75008", "69001", "13002"]),
        ("Почтовый индекс", ["101000", "630090", "420111"]),
        ("build", ["2.3.11", "1.12.14", "4.1.10"]),
        ("версия", ["5.1.20", "5.2.21", "6.10.22"]),
        ("region", ["NA", "EMEA", "LATAM"]),
    ],
)
def test_digits_and_marks_that_are_levels(column, name, cells):
    assert list(column(cells * 20, name)) == cells * 20


def test_na_is_missing_where_the_file_writes_it_so(read):
    frame = read("state,age,y\n" + "NY,31,yes\nNA,NA,NA\nCA,45,no\n" * 9, target="y").frame
    assert frame.isna().sum().tolist() == [9, 9, 9]


def test_the_user_may_say_that_numbers_are_categories(column):
    assert list(column([3, 10, 3.0, 3], category=["VALUE"])) == ["3", "10", "3", "3"]
    frame = pd.DataFrame({"shop": pd.Categorical([3, 10, 3])})
    assert list(clean_frame(frame).frame.shop) == ["3", "10", "3"]


@pytest.mark.parametrize(
    "spell",
    [
        lambda d: f"{d.day} {RUSSIAN_MONTHS.split()[d.month - 1]} {d.year} г., {d:%H:%M}",
        lambda d: f"{d.day} {RUSSIAN_MONTHS.split()[d.month - 1][:3]}. {d.year} в {d:%H:%M}",
        lambda d: f"{d:%d.%m.%Y} г. {d:%H:%M}",
        lambda d: f"{d:%d.%m.%y, %H:%M:%S} MSK",
        lambda d: f"{d:%a, %d %b %Y %H:%M:%S} +0300",
        lambda d: f"{d:%B} {d.day}, {d.year} at {d:%I:%M %p}",
        lambda d: f"{d.month}/{d.day}/{d:%y %I:%M%p}",
        lambda d: f"{d:%Y-%m-%dT%H:%M:%S.%f}Z",
        lambda d: f"{d:%Y/%m/%d %H:%M}",
    ],
)
def test_dates(column, spell):
    assert list(column(map(spell, DAYS))) == list(DAYS)


def test_eight_digits_that_spell_days_are_dates(column):
    assert list(column(DAYS.strftime("%Y%m%d"))) == list(DAYS.normalize())


@pytest.mark.parametrize(("first", "last"), [(1938, 2006), (1951, 1968), (1995, 2031)])
@pytest.mark.parametrize("spelling", ["%d.%m.%y", "%d-%b-%y"])
def test_two_digit_years_stay_together(column, first, last, spelling):
    days = pd.date_range(str(first), str(last), periods=200).normalize()
    assert list(column(days.strftime(spelling))) == list(days)


def test_durations_are_seconds(column):
    assert list(column(["0:45:10", "26:00:00", "1 day, 0:00:01"])) == [2710, 93600, 86401]
