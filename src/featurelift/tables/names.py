"""Match the column names that users type to those in the table."""

import difflib
import unicodedata
from collections.abc import Iterable

from featurelift.errors import FeatureliftError


def fold(name: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def find_column(wanted: object, names: Iterable[str]) -> str:
    """The column called `wanted`, whatever its letter case or stray spaces."""
    names = list(names)
    if str(wanted) in names:
        return str(wanted)
    matches = [name for name in names if fold(name) == fold(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        spellings = " or ".join(map(repr, matches))
        raise FeatureliftError(f"Column {wanted!r} could be {spellings}. Type one exactly.")
    folded = {fold(name): name for name in names}
    if nearest := difflib.get_close_matches(fold(wanted), folded, n=1, cutoff=0.5):
        raise FeatureliftError(f"No column {wanted!r}. Did you mean {folded[nearest[0]]!r}?")
    shown = [repr(name[:40]) for name in names]
    if len(shown) > 8:
        shown[5:-3] = ["..."]
    raise FeatureliftError(
        f"No column {wanted!r} among {', '.join(shown)}. "
        "If these are not the column names, give --header-row or --separator."
    )
