import numpy as np
import pandas as pd
import pytest

from featurelift import FeatureliftError

N = 200
RNG = np.random.default_rng(0)


def codes(plan):
    return {(finding.code, finding.column) for finding in plan.findings}


def never_on_both_sides(plan, values):
    values = np.asarray(values)
    return all(set(values[train]).isdisjoint(values[test]) for train, test in plan.folds)


@pytest.mark.parametrize(
    ("name", "values", "code"),
    [
        ("", range(N), "id"),
        ("index", range(N), "id"),
        ("n", RNG.permutation(N) + 1000, "id"),
        ("n", [*range(N // 2)] * 2, "id"),
        ("customerID", RNG.choice(10**6, N, replace=False), "id"),
        ("Номер договора", RNG.choice(10**6, N, replace=False), "id"),
        ("card", RNG.integers(10**15, 10**16, N), "id"),
        ("ref", [f"K-{i * 7919}" for i in range(N)], "id"),
        ("user_id", RNG.integers(0, 40, N), "repeated-id"),
        ("Patient", [f"Ann Lee{i % 25}" for i in range(N)], "repeated-id"),
        ("contact", [f"u{i % 20}@example.org" for i in range(N)], "repeated-id"),
        ("x", RNG.choice(RNG.integers(79 * 10**9, 80 * 10**9, 30), N), "repeated-id"),
        ("x", RNG.choice(RNG.integers(10**7, 10**8, 30), N), "repeated-id"),
        ("ИНН", RNG.choice(RNG.integers(10**9, 10**10, 8), N), "repeated-id"),
        (
            "документ",
            [f"60{i % 31 + 11} {731_417 + i % 31 * 977}" for i in range(N)],
            "repeated-id",
        ),
        ("x", [f"({201 + i % 25}) 555-01{i % 25 + 11}" for i in range(N)], "repeated-id"),
        ("invoice_no", [f"INV-{1001 + i % 45}" for i in range(N)], "repeated-id"),
        ("Customer", RNG.integers(1, 60, N), "repeated-id"),
        ("Номер клиента", RNG.choice(RNG.integers(10**4, 10**5, 30), N), "repeated-id"),
        ("tax_number", RNG.choice(RNG.integers(10**5, 10**6, 30), N), "repeated-id"),
        ("note", [f"called on day {i} about it" for i in range(N)], "free-text"),
        ("site", ["here"] * N, "constant"),
        ("blank", [None] * N, "empty"),
    ],
)
def test_columns_that_are_left_out(xor, plan, name, values, code):
    made = plan(xor(N).assign(**{name: values}))
    assert list(made.X) == ["a", "b"]
    assert (code, name or "Unnamed: 3") in codes(made)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("index", RNG.normal(size=N)),
        ("income", RNG.choice(10**6, N, replace=False)),
        ("x", np.sort(RNG.choice(10**6, N, replace=False))),
        ("x", RNG.integers(10**7, 10**8, N)),
        ("card_limit", RNG.choice(10**6, N, replace=False)),
        ("num_clicks", RNG.choice(10**6, N, replace=False)),
        ("Остаток на счёте", RNG.integers(10**5, 10**6, N)),
        ("Выручка", RNG.integers(10**9, 10**10, N)),
        ("calls_number", RNG.integers(0, 40, N)),
        ("loan", RNG.integers(10, 40, N) * 10**5),
        ("band", [f"{i % 15 + 10},000 to {i % 15 + 10},999" for i in range(N)]),
        ("paid", RNG.integers(0, 50, N)),
        ("number_of_calls", RNG.integers(0, 9, N)),
        ("town", [f"Saint Town {i % 60}" for i in range(N)]),
        ("ticked", ["x", None] * (N // 2)),
    ],
)
def test_columns_that_only_resemble_those_are_used(xor, plan, name, values):
    assert name in plan(xor(N).assign(**{name: values})).X


def test_drop_and_keep(xor, plan):
    assert list(plan(xor(N).assign(n=range(N)), drop=["A"], keep=["n"]).X) == ["b", "n"]


def test_a_kept_id_that_repeats_is_a_category(xor, plan):
    made = plan(xor(N).assign(shop_id=np.arange(N) * 7 % 20), keep=["shop_id"])
    assert (made.X.shop_id[1], made.schema.columns["shop_id"].kind) == ("7", "category")


def test_dates_become_the_parts_that_vary(xor, plan):
    made = plan(xor(N).assign(at=pd.date_range("2024-01-01", periods=N), at_day=1))
    assert list(made.X) == ["a", "b", "at_month", "at_day.1", "at_weekday"]


def test_labels_that_differ_by_case_or_spaces_are_one_class(xor, plan):
    frame = xor(N)
    frame.loc[:5, "y"] = ["YES", " yes ", "No", None, "n/a", "typo"]
    made = plan(frame)
    assert sorted(made.outcome.names) == ["no", "yes"]
    assert len(made.X) == N - 3
    assert {("missing-target", "y"), ("lone-class", "y")} <= codes(made)


def test_numeric_labels_are_one_class_however_written(xor, plan):
    assert plan(xor(N).assign(y=["1", "1.0", "0", "n/a"] * (N // 4))).outcome.names == ("1", "0")


@pytest.mark.parametrize("stray", ["unknown", "не знаю"])
def test_a_stray_word_does_not_split_numeric_labels(xor, plan, stray):
    labels = [stray, *["1", "1.0", "0", "0,0", "1"] * N][:N]
    assert plan(xor(N).assign(y=labels)).outcome.names == ("1", "0")


@pytest.mark.parametrize("others", [["EMEA", "LATAM"], ["Европа", "Азия"]])
def test_a_class_may_be_called_na(xor, plan, others):
    assert set(plan(xor(N).assign(y=RNG.choice(["NA", *others], N))).outcome.names) == {
        "NA",
        *others,
    }


COPIES = {
    "another batch": lambda f, n: f.assign(партия="абв"[n]),
    "another time and source": lambda f, n: f.assign(at=RNG.random(N), source=f"s{n}"),
    "rounded": lambda f, n: f.round(6 - 2 * n),
    "with noise": lambda f, n: f + RNG.normal(0, 0.002, f.shape),
}


@pytest.mark.parametrize("change", COPIES.values(), ids=COPIES)
def test_near_copies_stay_on_one_side(plan, change):
    frame, y = pd.DataFrame(RNG.normal(size=(N, 4))), RNG.random(N) < 0.5
    made = plan(pd.concat([change(frame, n).assign(y=y) for n in range(3)]))
    assert ("near-copies", None) in codes(made)
    assert never_on_both_sides(made, np.tile(np.arange(N), 3))


def test_rows_that_are_only_alike_are_no_copies(plan):
    frame = pd.DataFrame(RNG.normal(size=(N, 4)))
    tested_at_ages = pd.concat([frame.assign(age=age, y=RNG.random(N) < 0.5) for age in (1, 7, 28)])
    t = RNG.normal(size=2000)
    on_a_line = pd.DataFrame({"a": t, "b": 2 * t, "c": t**3, "y": t > 0})
    for table in (tested_at_ages, on_a_line):
        assert ("near-copies", None) not in codes(plan(table))


def leaks_for(yes):
    rows, noise = len(yes), RNG.random(len(yes))
    day = pd.Timestamp("2023") + pd.to_timedelta(RNG.integers(0, 400, rows), unit="D")
    return {
        "причина": np.where(yes, [f"код {i % 60}" for i in range(rows)], None),
        "filled for some": np.where(yes & (noise < 0.4), noise, np.nan),
        "возврат": np.where(yes & (noise < 0.9), 1 + noise, 0),
        "last seen": day + pd.to_timedelta(400 * yes * (noise < 0.6), unit="D"),
        "дата": day + pd.to_timedelta(400 * yes, unit="D"),
        "nearly always": np.where(yes ^ (noise < 0.01), "p", "q"),
    }


@pytest.mark.parametrize("share", [0.1, 0.5])
def test_every_kind_of_leak_is_named_and_a_strong_column_is_not(xor, plan, share):
    yes = RNG.random(1500) < share
    strong = {
        "strong": yes * 2.5 + RNG.normal(size=1500),
        "gaps": np.where(RNG.random(1500) < 0.2 + 0.5 * yes, np.nan, 1.0),
    }
    made = plan(xor(1500).assign(y=yes, **leaks_for(yes), **strong))
    assert {column for code, column in codes(made) if code == "leak"} == set(leaks_for(yes))


@pytest.mark.parametrize(
    ("y", "task", "kind"),
    [
        (RNG.normal(size=N), None, "numbers"),
        ([f"{i},5" for i in range(N)], None, "numbers"),
        (np.arange(N) % 60, None, "numbers"),
        (np.arange(N) % 6, None, "classes"),
        (np.arange(N) % 6, "numbers", "numbers"),
        (np.arange(N) % 40, "classes", "classes"),
    ],
)
def test_a_target_is_classes_or_numbers(xor, plan, y, task, kind):
    assert plan(xor(N).assign(y=y), task=task).outcome.kind == kind


def test_a_slip_in_a_numeric_target_is_left_out_and_counted(xor, plan):
    frame = xor(N)
    y = 20 + frame.a + frame.b
    made = plan(frame.assign(y=y.mask(y.index == 2).mask(y.index == 7, 99999)))
    assert ("stray-target", "y") in codes(made)
    np.testing.assert_allclose(made.outcome.y, y.drop([2, 7]))
    np.testing.assert_allclose(made.X.a, frame.a.drop([2, 7]))


def test_a_copy_of_a_numeric_target_in_other_units_is_a_leak(xor, plan):
    frame = xor(N)
    y = frame.a + 0.2 * frame.b
    assert {
        column for code, column in codes(plan(frame.assign(y=y, tax=np.exp(y)))) if code == "leak"
    } == {"tax"}


def test_small_tables_test_every_row_once_and_large_ones_a_fifth(xor, plan):
    tests = [test for _, test in plan(xor(N)).folds]
    assert len(tests) == 5
    assert sorted(np.concatenate(tests)) == list(range(N))
    ((train, test),) = plan(xor(3000)).folds
    assert len(test) == pytest.approx(600, abs=2)
    assert sorted([*train, *test]) == list(range(3000))


def test_duplicates_stay_on_one_side_even_with_their_own_ids(xor, plan):
    frame = pd.concat([xor(N)] * 3).assign(id=range(3 * N))
    assert never_on_both_sides(plan(frame), frame.a)


def test_a_giant_set_of_duplicates_does_not_unbalance_a_rare_class(xor, plan):
    frame = xor(1000).assign(y=np.arange(1000) >= 950)
    frame.iloc[500:951, :2] = 0.0
    assert [frame.y[test].sum() for _, test in plan(frame).folds] == [10] * 5


def test_rows_that_coincide_by_nature_are_split_freely(plan):
    frame = pd.DataFrame(RNG.choice(["p", "q"], (N, 3)), columns=["a", "b", "y"])
    made = plan(frame)
    assert ("natural-repeats", None) in codes(made)
    assert all(len(frame.iloc[train, :2].drop_duplicates()) == 4 for train, _ in made.folds)


def test_groups_and_duplicates_across_them_stay_on_one_side(xor, plan):
    frame = pd.concat([xor(N), xor(N)[:10]]).assign(shop=RNG.integers(0, 50, N + 10))
    made = plan(frame, group="shop")
    assert "shop" not in made.X
    assert never_on_both_sides(made, frame.shop)
    assert never_on_both_sides(made, frame.a)


@pytest.mark.parametrize("rows", [N, 3000])
@pytest.mark.parametrize("group", [None, "shop"])
def test_with_time_training_comes_before_testing(xor, plan, rows, group):
    at = pd.Timestamp("2024-01-01") + pd.to_timedelta(RNG.integers(0, 90, rows), unit="D")
    frame = xor(rows).assign(at=at, shop=RNG.integers(0, 40, rows))
    made = plan(frame, time="at", group=group)
    assert all(at[train].max() < at[test].min() for train, test in made.folds)
    assert never_on_both_sides(made, frame.shop) == bool(group)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda f: f.assign(y="same"), {}, "only one class"),
        (lambda f: f.assign(y=None), {}, "is empty"),
        (lambda f: f[:19], {}, "Too few rows"),
        (lambda f: f.assign(y=[f"k{i}" for i in range(N)]), {}, "too many for classes"),
        (lambda f: f, {"task": "numbers"}, "does not hold numbers"),
        (lambda f: f, {"positive": "maybe"}, "No class 'maybe'"),
        (lambda f: f[["y"]], {}, "No column is left"),
        (lambda f: f, {"drop": ["aa"]}, "Did you mean 'a'"),
        (lambda f: f, {"group": "y"}, "is the target"),
        (lambda f: f.assign(g=f.a > 0), {"group": "g"}, "at least 5"),
        (lambda f: f.assign(t=f.y), {"time": "t"}, "dates or numbers"),
        (lambda f: f.sort_values("y").assign(t=range(N)), {"time": "t"}, "only one class"),
    ],
)
def test_refusals(xor, plan, change, options, message):
    with pytest.raises(FeatureliftError, match=message):
        plan(change(xor(N)), **options)
