"""Categories, and the digits that are codes rather than amounts."""

import numpy as np
import pandas as pd

from featurelift.tables.cells import to_key
from featurelift.tables.kinds.evidence import Habits
from featurelift.tables.limits import MIN_CELL
from featurelift.tables.names import words_of
from featurelift.tables.schema import Category
from featurelift.tables.summaries import known_levels

_POSTAL = {"zip", "zipcode", "postcode", "postalcode", "postal", "post", "plz", "fips", "pincode"}
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "да", "нет", "0", "1"}
_MISSING_TO_PANDAS = ("None", "NA", "N/A", "n/a", "null", "NULL")


def describe_levels(column: pd.Series, fewest_rows: int = 1) -> Category:
    levels = tuple(known_levels(column, fewest_rows))
    lost = [level for level in levels if level in _MISSING_TO_PANDAS]
    return Category(levels, lost[0] if len(lost) == 1 and not column.hasnans else None)


def are_codes(name: str, sample: pd.Series) -> bool:
    """Zeros in front, or the name of a postcode, make digits a label."""
    digits = sample[sample.str.fullmatch("[0-9]+")]
    if len(digits) <= 0.9 * len(sample):
        return False
    widths, words = digits.str.len(), words_of(name)
    if digits.str.fullmatch("0[0-9]{3,}").any():
        return True
    head = words[-2] if words[-1] == "code" and len(words) > 1 else words[-1]
    if head in _POSTAL and (head != "post" or words[-1] == "code"):
        return bool(widths.between(3, 6).all())
    return "индекс" in words and bool((widths == 6).all())


def written_levels(
    cells: pd.Series, habits: Habits, is_label: bool = False
) -> tuple[pd.Series, Category, int]:
    """Spellings of one level become the commonest of them. Also counts the cells so changed."""
    codes, distinct = cells.factorize()
    spellings = pd.DataFrame({"text": distinct.str.normalize("NFC"), "rows": np.bincount(codes)})
    keys = to_key(spellings["text"]).str.replace(r"^(-?[0-9]+)[.,]00?$", r"\1", regex=True)
    if not habits.writes_na and _na_is_a_level(spellings, keys, is_label):
        keys = keys.mask(spellings["text"] == "NA", "na")
    usual = spellings["text"].where(keys.notna())
    if (shared := keys.duplicated(keep=False) & keys.notna()).any():
        ranked = spellings[shared].sort_values("rows", ascending=False, kind="stable")
        usual = usual.mask(shared, ranked.groupby(keys[shared])["text"].transform("first"))
    text = usual.astype("str").iloc[codes].reset_index(drop=True)
    respelled = int(spellings["rows"][usual.notna() & (usual != spellings["text"])].sum())
    return text, describe_levels(text, MIN_CELL), respelled


def _na_is_a_level(spellings: pd.DataFrame, keys: pd.Series, is_label: bool) -> bool:
    """North America among EU and APAC; or a sizeable class in a column with no other blanks."""
    rows = spellings["rows"][spellings["text"] == "NA"].sum()
    if not rows or keys.dropna().isin(_YES_OR_NO).all():
        return False
    if spellings["text"][keys.notna()].str.fullmatch("[A-Z]{2,5}").all():
        return True
    return bool(is_label and keys.isna().sum() == 1 and rows >= 0.1 * spellings["rows"].sum())
