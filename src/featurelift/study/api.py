"""`featurelift.report`: the study from Python."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from featurelift.errors import FeatureliftError
from featurelift.rendering.locale import Locale
from featurelift.study import page
from featurelift.study.folder import CODE, RESULTS, Folder, chosen_languages
from featurelift.study.plan import make_plan
from featurelift.study.record import to_record
from featurelift.study.result import Study
from featurelift.study.run import run_study
from featurelift.tables import Schema, clean_frame
from featurelift.tables.frames import is_frame


class Report:
    """A finished study. Print it for the summary, show it in a notebook, or save it."""

    def __init__(self, study: Study, lang: str | None = None) -> None:
        self._study = study
        self._language = chosen_languages(lang)[0]
        self._pages: dict[str, str] = {}

    @property
    def results(self) -> dict[str, Any]:
        """The contents of results.json."""
        return to_record(self._study)

    @property
    def code(self) -> str:
        """The contents of features.py."""
        return self._study.code

    @property
    def schema(self) -> Schema:
        """How the columns that the models use were read."""
        return self._study.schema

    def html(self, lang: str | None = None) -> str:
        """The report as one self-contained page."""
        (language,) = chosen_languages(lang or self._language)
        return self._rendered([language])[language]

    def save(self, folder: str | os.PathLike[str], lang: str | None = None) -> Path:
        """Write a page for each language (or only `lang`), features.py and results.json.

        Returns the page to open.
        """
        out = Folder.checked(Path(folder), lang)
        pages = {f"{code}.html": text for code, text in self._rendered(out.languages).items()}
        results = json.dumps(self.results, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
        out.write({**pages, CODE: self.code, RESULTS: results})
        return out.path / f"{out.languages[0] if lang else self._language}.html"

    def _rendered(self, languages: list[str]) -> dict[str, str]:
        if missing := [language for language in languages if language not in self._pages]:
            self._pages |= page.render_pages(self._study, missing)
        return {language: self._pages[language] for language in languages}

    def __repr__(self) -> str:
        return page.summary(self._study, self._language)

    def _repr_html_(self) -> str:
        # In a frame, neither the notebook's styles nor the report's reach the other.
        return page.framed(self.html(), Locale(self._language))


def report(
    frame: Any,
    target: str,
    *,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    category: str | Sequence[str] = (),
    group: str | None = None,
    time: str | None = None,
    lang: str = "en",
    decimal: str | None = None,
    dates: str | None = None,
) -> Report:
    """Find out whether logistic regression on this table is held back by tuning or by features.

    `frame` is a pandas, Polars or Arrow table. `drop` leaves columns out, `keep` uses ones that
    look like ids or free text, and `category` reads ones of numbers as categories. Rows that
    share a value of `group` stay on one side of a split; with `time`, later rows are the test.
    `decimal` ("." or ",") and `dates` ("dmy" or "mdy") settle how ambiguous text is read.
    Raises FeatureliftError if the table cannot be studied.
    """
    if not is_frame(frame):
        raise FeatureliftError(f"report() takes a DataFrame, not {type(frame).__name__}.")
    chosen_languages(lang)
    drop, keep, category = (
        [names] if isinstance(names, str) else list(names) for names in (drop, keep, category)
    )
    labels = [name for name in (target, group, *drop) if name is not None]
    table = clean_frame(frame, as_text=labels, category=category, decimal=decimal, dates=dates)
    plan = make_plan(table, target, drop=drop, keep=keep + category, group=group, time=time)
    return Report(run_study(plan), lang)
