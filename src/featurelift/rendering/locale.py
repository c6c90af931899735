"""Short strings, numbers and plurals in one language.

A key such as `site.tables.accuracy` is the entry `tables.accuracy` of `locale/LANG/site.toml`.
"""

import math
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from numbers import Integral, Real
from operator import getitem
from pathlib import Path
from typing import Any

import babel
from babel.numbers import format_decimal, format_percent

from featurelift.errors import FeatureliftError, MistakeAt
from featurelift.paths import TEMPLATES, catalogue_path
from featurelift.rendering.catalogue import check_shapes, line_of, read_catalogue


class Number(str):
    """A formatted number that remembers its value, so that a table can also be saved as CSV."""

    value: float


def _number(text: str, value: float) -> Number:
    number = Number(text.replace("-", "−" if text.strip("-0.,%\xa0") else ""))
    number.value = value
    return number


def _plain(value: Any) -> float:
    """Babel takes Python's numbers only, and would write NaN as if it were one."""
    if not isinstance(value, Real) or not math.isfinite(value):
        raise FeatureliftError(f"a finite number is needed here, not {reprlib.repr(value)}")
    return int(value) if isinstance(value, Integral) else float(value)


@dataclass(frozen=True, eq=False)
class Locale:
    """A project's `templates` folder may add to the package's strings, and replace any of them."""

    code: str
    templates: Path = TEMPLATES
    _catalogues: dict[str, Any] = field(default_factory=dict, repr=False)

    def entry(self, key: str) -> Any:
        """The string, list or table under a key. A missing one is an error, never a fallback."""
        area, *names = key.split(".")
        ours, theirs = (
            catalogue_path(self.code, area, each) for each in (TEMPLATES, self.templates)
        )
        if area not in self._catalogues:
            base, changes = read_catalogue(ours), read_catalogue(theirs)
            check_shapes(theirs, changes, base)
            self._catalogues[area] = overlaid(base, changes)
        try:
            return reduce(getitem, names, self._catalogues[area])
        except KeyError, TypeError:
            model = catalogue_path("en", area)
            hint = f" Translate {model}." if model.exists() and not ours.exists() else ""
            raise FeatureliftError(f"{theirs}: no translation for '{key}'.{hint}") from None

    def pick(self, **texts: str) -> str:
        """The text for this language: `locale.pick(ru="Вес", en="Weight")`."""
        if self.code not in texts:
            raise FeatureliftError(f"there is no text for the language '{self.code}'")
        return texts[self.code]

    def text(self, key: str, /, **values: object) -> str:
        """A string with its `{placeholders}` filled in."""
        entry = self.entry(key)
        try:
            return str.format(entry, **values)
        except KeyError as missing:
            problem = f"needs a value for {missing} (there are: {', '.join(values) or 'none'})"
        except TypeError:
            problem = "is not a text"
        except ValueError, IndexError:
            problem = "has a brace that marks no {placeholder}. Write it twice to show it"
        area, *names = key.split(".")
        theirs, problem = catalogue_path(self.code, area, self.templates), f"'{key}' {problem}."
        line = line_of(theirs, names)
        raise MistakeAt(theirs, line, problem) if line else FeatureliftError(problem)

    def plural(self, key: str, count: int, /, **values: object) -> str:
        """The form of a key (`one`, `few`, `many`, `other`) that suits `{n}`."""
        form = babel.Locale.parse(self.code).plural_form(_plain(count))
        return self.text(f"{key}.{form}", n=self.number(count), **values)

    def number(self, value: float, digits: int | None = None) -> Number:
        """With exactly `digits` decimals, or as many as the value has."""
        pattern = "#,##0.##########" if digits is None else f"#,##0.{'0' * digits}".rstrip(".")
        return _number(format_decimal(_plain(value), pattern, self.code), value)

    def brief(self, value: float, apart: float | None = None) -> str:
        """To three digits, or to as many as tell it from a value that far `apart`."""
        if value == round(value) and 1900 <= value <= 2100 and abs(apart or 100) < 100:
            return str(round(value))  # a year, most likely
        size = abs(value) or 1.0
        if not 1e-5 < size < 1e12:
            return f"{value:.3g}".replace(".", self.number(0.5)[1])
        places = max(
            2 - math.floor(math.log10(size)), 1 - math.floor(math.log10(abs(apart or size)))
        )
        return self.number(round(value, min(places, 10)) + 0.0)

    def percent(self, share: float, digits: int = 1) -> Number:
        """`48.8%`; exactly none or all drop their decimals."""
        share = _plain(share)
        decimals = "" if share in (0, 1) or not digits else "." + "0" * digits
        usual = babel.Locale.parse(self.code).percent_formats[None].pattern
        pattern = usual.replace("0", f"0{decimals}", 1)
        # A score with mistakes in it must not round up to a perfect one.
        shown = min(share, 1 - 10 ** -(digits + 2)) if digits and share < 1 else share
        return _number(format_percent(shown, pattern, self.code), share)


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Nested tables, with only the entries that `changes` has replaced."""
    both = {
        k: v for k, v in changes.items() if isinstance(v, dict) and isinstance(base.get(k), dict)
    }
    return {**base, **changes} | {key: overlaid(base[key], table) for key, table in both.items()}
