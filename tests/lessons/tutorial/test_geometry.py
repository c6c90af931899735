import io

import numpy as np
import pandas as pd
import pytest

from featurelift.errors import FeatureliftError
from featurelift.lessons.tutorial.data.geometry import generate
from featurelift.lessons.tutorial.data.sources import COMPLEX, SIMPLE
from featurelift.lessons.tutorial.data.supplied import read_supplied

TABLES = generate()
CLEAN = TABLES[SIMPLE].decode()


def test_geometry():
    table = pd.read_csv(io.BytesIO(TABLES[COMPLEX]), index_col=0)
    centre, radius = np.repeat([0, 0, 10, 10], 629), np.repeat([2.5, 2, 2.5, 2], 629)
    distance = np.hypot(table["features_1"] - centre, table["features_2"] - centre)
    assert np.abs(distance - radius).max() < 0.008
    assert table["label"].tolist() == np.where(radius == 2, "A", "B").tolist()
    assert set(table["features_3"]) == set(range(100))
    assert TABLES[COMPLEX].startswith(TABLES[SIMPLE])


def supplied(tmp_path, text):
    (tmp_path / SIMPLE).write_text(text, encoding="utf-8", newline="")
    return pd.read_csv(io.BytesIO(read_supplied([tmp_path / SIMPLE])[SIMPLE]))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "\ufeffRings\n\n" + CLEAN.replace("features", "Features").replace(",A", ",a ") + ",,,,\n",
        "\n".join(line.partition(",")[2] for line in CLEAN.splitlines()),
    ],
    ids=["excel", "typed", "no index"],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, text):
    pd.testing.assert_frame_equal(supplied(tmp_path, text), pd.read_csv(io.StringIO(CLEAN)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (CLEAN.replace("features_2", "other"), "No column 'features_2'"),
        (CLEAN.replace("1,2.5,", "1,oops,", 1), "features_1 has no number in data row 2"),
        (CLEAN.replace(",B", ",C", 1), "neither A nor B in data row 1"),
        (CLEAN.replace(",A", ",B"), "each need at least"),
    ],
    ids=["empty", "column", "number", "label", "one class"],
)
def test_a_malformed_file_is_named_with_its_fault(tmp_path, text, message):
    with pytest.raises(FeatureliftError, match=f"{SIMPLE}.*{message}"):
        supplied(tmp_path, text)
