"""`featurelift.report`: the study from Python."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from featurelift.errors import FeatureliftError
from featurelift.formulas.model import Model
from featurelift.formulas.model_module import to_python
from featurelift.formulas.sql import to_sql
from featurelift.formulas.storing import to_json
from featurelift.rendering.locale import Locale
from featurelift.study import page
from featurelift.study.folder import (
    CODE,
    MODEL_JSON,
    MODEL_PY,
    MODEL_SQL,
    RESULTS,
    Folder,
    chosen_languages,
)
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

    @property
    def model(self) -> Model:
        """The model, refitted on all rows."""
        return self._study.model

    def predict(self, table: Any, reasons: int = 0) -> pd.DataFrame:
        """The model's predictions for a later table; see `Model.predict`."""
        return self.model.predict(table, reasons)

    def html(self, lang: str | None = None) -> str:
        """The report as one self-contained page."""
        (language,) = chosen_languages(lang or self._language)
        return self._rendered([language])[language]

    def save(
        self, folder: str | os.PathLike[str], lang: str | None = None, sql: str | None = None
    ) -> Path:
        """Write a page for each language (or only `lang`), the model, the features and the results.

        `sql` names another dialect for model.sql. Returns the page to open.
        """
        out = Folder.checked(Path(folder), lang)
        pages = {f"{code}.html": text for code, text in self._rendered(out.languages).items()}
        results = json.dumps(self.results, indent=2, ensure_ascii=False, allow_nan=False) + "\n"
        model = self.model
        forms = {
            MODEL_JSON: to_json(model),
            MODEL_PY: to_python(model),
            MODEL_SQL: to_sql(model, sql),
        }
        out.write({**pages, **forms, CODE: self.code, RESULTS: results})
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
    task: str | None = None,
    positive: Any = None,
    lang: str = "en",
    decimal: str | None = None,
    dates: str | None = None,
) -> Report:
    """Study a table: a readable model, and whether plain regression lacks tuning or features.

    `frame` is a pandas, Polars or Arrow table. `drop` leaves columns out, `keep` uses ones that
    look like ids or free text, and `category` reads ones of numbers as categories. Rows that
    share a value of `group` stay on one side of a split; with `time`, later rows are the test.
    `task` ("classes" or "numbers") overrides what the target is taken for, and `positive` names
    the class that the page explains. `decimal` ("." or ",") and `dates` ("dmy" or "mdy") settle how
    ambiguous text is read. Raises FeatureliftError if the table cannot be studied.
    """
    if not is_frame(frame):
        raise FeatureliftError(f"report() takes a DataFrame, not {type(frame).__name__}.")
    chosen_languages(lang)
    drop, keep, category = (
        [names] if isinstance(names, str) else list(names) for names in (drop, keep, category)
    )
    labels = [name for name in (target, group, *drop) if name is not None]
    table = clean_frame(frame, as_text=labels, category=category, decimal=decimal, dates=dates)
    plan = make_plan(
        table,
        target,
        drop=drop,
        keep=keep + category,
        group=group,
        time=time,
        task=task,
        positive=None if positive is None else str(positive),
    )
    return Report(run_study(plan), lang)
