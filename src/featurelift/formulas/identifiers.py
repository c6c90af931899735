"""Formulas as names that any library accepts."""

import re

from featurelift.tables.columns import unique_names

_WORDS = {
    "==": "is",
    "!=": "is_not",
    ">=": "at_least",
    "<=": "at_most",
    ">": "above",
    "<": "below",
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "per",
    "^": "pow",
}


def identifiers(texts: list[str]) -> list[str]:
    """`torque * speed` becomes `torque_times_speed`. No two are alike."""
    names = []
    for text in texts:
        # Quoted names and categories keep their signs out of it.
        parts = re.findall(r'`[^`]*`|"[^"]*"|[=!<>]=|\w+|\S', text)
        names.append("_".join(re.findall(r"\w+", " ".join(_WORDS.get(p, p) for p in parts))))
    taken = unique_names(names)
    while any("." in name for name in taken):
        taken = unique_names([name.replace(".", "_") for name in taken])
    return taken
