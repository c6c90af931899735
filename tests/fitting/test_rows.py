import numpy as np
import pandas as pd

from featurelift.fitting.rows import MAX_ROWS, sample_rows, split_rows


def test_groups_linked_by_a_copy_stay_together():
    rng = np.random.default_rng(0)
    frame, groups = pd.DataFrame(rng.random((200, 3))), np.arange(200) // 5
    frame.iloc[5::10] = frame.iloc[::10].to_numpy()
    fitted, held, _ = split_rows(frame, np.arange(200) % 2, groups, rng)
    assert len(held) == 40
    assert not set(fitted // 10) & set(held // 10)


def test_rows_equal_by_chance_are_all_kept():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(2, size=(200, 2)))
    fitted, held, _ = split_rows(frame, np.asarray(frame[0] ^ frame[1]), None, rng)
    assert (len(fitted), len(held)) == (160, 40)


def test_a_large_table_keeps_its_rare_class():
    classes = (np.arange(300_000) < 200).astype(int)
    rows = sample_rows(classes, np.random.default_rng(0))
    assert (len(rows), classes[rows].sum()) == (MAX_ROWS, 200)
