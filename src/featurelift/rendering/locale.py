"""Short strings, numbers and plurals in one language.

A key such as `figures.grid.chance` is the entry `grid.chance` of `locale/LANG/figures.toml`.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import babel
from babel.numbers import format_decimal, format_percent

from featurelift.errors import FeatureliftError
from featurelift.paths import catalogue_path


class Number(str):
    """A formatted number that remembers its value, so that a table can also be saved as CSV."""

    value: float


def _number(text: str, value: float) -> Number:
    number = Number(text.replace("-", "−" if text.strip("-0.,%\xa0") else ""))
    number.value = value
    return number


@dataclass(frozen=True)
class Locale:
    code: str

    def entry(self, key: str) -> Any:
        """The string, list or table under a key. A missing one is an error, never a fallback."""
        area, *names = key.split(".")
        path = catalogue_path(self.code, area)
        try:
            found = _read_catalogue(path)
            for name in names:
                found = found[name]
        except (KeyError, TypeError, FileNotFoundError):
            raise FeatureliftError(f"{path}: no translation for '{key}'") from None
        return found

    def text(self, key: str, /, **values: object) -> str:
        """A string with its `{placeholders}` filled in."""
        try:
            return str(self.entry(key).format(**values))
        except KeyError as missing:
            raise FeatureliftError(f"'{key}' ({self.code}) needs a value for {missing}") from None

    def plural(self, key: str, count: int, /, **values: object) -> str:
        """The form of a key (`one`, `few`, `many`, `other`) that suits `{n}`."""
        form = babel.Locale.parse(self.code).plural_form(count)
        return self.text(f"{key}.{form}", n=self.number(count), **values)

    def number(self, value: float, digits: int | None = None) -> Number:
        """With exactly `digits` decimals, or as many as the value has."""
        pattern = "#,##0.##########" if digits is None else f"#,##0.{'0' * digits}".rstrip(".")
        return _number(format_decimal(value, pattern, self.code), value)

    def percent(self, share: float, digits: int = 1) -> Number:
        """`48.8%`; exactly none or all drop their decimals."""
        decimals = "" if share in (0, 1) or not digits else "." + "0" * digits
        usual = babel.Locale.parse(self.code).percent_formats[None].pattern
        pattern = usual.replace("0", f"0{decimals}", 1)
        # A score with mistakes in it must not round up to a perfect one.
        shown = min(share, 1 - 10 ** -(digits + 2)) if digits and share < 1 else share
        return _number(format_percent(shown, pattern, self.code), share)


@cache
def _read_catalogue(path: Path) -> Any:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise FeatureliftError(f"{path}: {error}") from None
