"""Which columns a model may learn from. The values decide; a name only settles a doubt.

No decision here looks at the target.
"""

import re
from typing import Literal

import numpy as np
import pandas as pd

from featurelift.tables.names import words_of
from featurelift.tables.schema import Column

Unusable = Literal["empty", "constant", "id", "repeated-id", "free-text"]
Hint = Literal["id", "person", "owner", "serial", "amount"]

_SAMPLE = 2_000
_ID = r"id|uid|uuid|guid|ид|идентификатор"
_NAME = r"name|surname|username|login|фио|имя|фамилия|логин"
_PERSON = r"customer|cust|client|user|patient|клиента?|пользовател[ья]|пациента?"
# What is known by a number of its own.
_OWNER = (
    r"account|acct|invoice|order|contract|policy|ticket|card|phone|tel|mobile|passport|ssn|tin|inn"
    r"|iban|employee|member|student|сч[её]та?|заказа?|договора?|полиса?|карт[аы]|телефона?|тел"
    r"|паспорта?|инн|снилс|огрн|сотрудника?|накладн(ая|ой)"
)
_SERIAL = r"index|idx|row|no|nr|num|number|key|code|ref|№|#|номер|код"
_AMOUNT = (
    r"amount|balance|revenue|income|salary|price|cost|sales|total|sum|value|count|volume|budget"
    r"|profit|assets|cap|gdp|population|bytes|size|сумма|остаток|баланс|выручка|доход|зарплата"
    r"|цена|стоимость|оборот|количество|число|объ[её]м|бюджет|прибыль|активы|население"
)
_CONTACT = r"\S+@\S+\.\S+|https?://\S+|\+\d[\d ()-]{8,}|[0-9a-fA-F-]{24,}"


def why_unusable(name: str, column: pd.Series, read_as: Column) -> Unusable | None:
    """`column` comes from the table without its repeated rows."""
    filled = column.dropna()
    distinct = filled.nunique()
    if distinct == 0:
        return "empty"
    if distinct == 1:
        # One value and blanks is a tick box, unless the value is a lone remark.
        return "constant" if len(filled) == len(column) or len(filled) < 5 else None
    is_number = filled.dtype.kind in "if"
    is_measured = read_as.kind in ("date", "duration") or "unit" in read_as.options()
    if is_measured or (is_number and (filled % 1 != 0).any()):
        return None
    hint, share = _hint(words_of(name)), distinct / len(filled)
    if is_number:
        if _counts_rows(name, filled.to_numpy(dtype=float), share):
            return "id"
        identifies = _numbers_identify(filled.unique().astype(float), share, hint)
    else:
        sample = filled.iloc[:: len(filled) // _SAMPLE + 1].drop_duplicates()
        length = sample.str.count(r"\S+").mean()
        identifies = _text_identifies(sample, distinct, share, hint)
        is_prose = (length >= 4 and share > 0.2) or (length >= 7 and distinct > 20)
        if (is_prose and not identifies) or (share > 0.7 and length >= 3):
            return "free-text"
        if share > 0.7:
            return "id"
    if identifies or (hint == "id" and (distinct > 10 or share > 0.5)):
        return "id" if share > 0.9 else "repeated-id"
    return None


def _hint(words: list[str]) -> Hint | None:
    """An English name ends with what it is about, and a Russian one starts with it."""

    def among(pattern: str, *candidates: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in candidates)

    head = words[0] if re.match("[а-яё№#]", words[0]) else words[-1]
    if among(_ID, words[0], words[-1]):
        return "id"
    if among(_AMOUNT, *words) and not among(_SERIAL, head):
        return "amount"
    if among(_NAME, head) or all(among(_PERSON, word) for word in words):
        return "person" if among(_PERSON, *words) or len(words) == 1 else "serial"
    numbered = among(_SERIAL, head) and among(f"{_PERSON}|{_OWNER}", *words)
    if numbered or among(_OWNER, head):
        return "owner"
    return "serial" if among(_SERIAL, head) else None


def _counts_rows(name: str, values: np.ndarray, share: float) -> bool:
    steps = np.diff(values)
    # A counter may start over.
    if share > 0.2 and (re.fullmatch(r"Unnamed: 0(\.\d+)?", name) or (steps == 1).mean() > 0.9):
        return True
    if share < 1 or len(values) < 10:
        return False
    with_gaps = len(values) >= 50 and (steps > 0).all() and np.ptp(values) < 0.1 * values[0]
    return bool(np.ptp(values) < 1.5 * len(values) or (steps == steps[0]).all() or with_gaps)


def _numbers_identify(distinct: np.ndarray, share: float, hint: Hint | None) -> bool:
    """Ids are all of one length and never round; amounts spread over several lengths."""
    if hint == "amount" or distinct.min() < 0 or (distinct % 100 == 0).mean() > 0.5:
        return False
    widths = np.bincount(np.log10(np.maximum(distinct, 1)).astype(int) + 1)
    width = widths.argmax() * (widths.max() >= 0.8 * len(distinct))
    named = hint in ("person", "owner")
    if width >= 10 or (named and width >= 7):
        return True
    if len(distinct) <= 10:
        return False
    if named:
        # Numbered one by one, or with gaps that no count of a few things would have.
        return bool(width >= 4 or (len(distinct) > 20 and np.ptp(distinct) < 3 * len(distinct)))
    # Amounts of seven digits do not coincide by chance.
    return bool((width >= 7 and share < 0.8) or (hint == "serial" and width >= 5))


def _text_identifies(sample: pd.Series, distinct: int, share: float, hint: Hint | None) -> bool:
    if sample.str.fullmatch(_CONTACT).mean() > 0.5 or (hint == "person" and distinct > 20):
        return True
    # Round digits are a range, such as "10,000 to 14,999".
    digits = sample.str.count("[0-9]").mask(sample.str.contains("(?:00|99)[^0-9]*$"), 0)
    if (digits >= 7).mean() > 0.7:
        return distinct > 10 or hint in ("person", "owner", "serial")
    if hint == "owner":
        return bool(distinct > 10 and (digits >= 2).mean() > 0.7)
    return hint in ("person", "serial") and share > 0.2 and not digits.any()
