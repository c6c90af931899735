"""A study as self-contained web pages and as a few lines of plain text."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from featurelift.paths import ASSETS
from featurelift.rendering import quarto
from featurelift.rendering.locale import Locale
from featurelift.rendering.templating import Picture, render
from featurelift.study.aggregates import confusion_rows
from featurelift.study.conclusion import conclude
from featurelift.study.figures import draw_study
from featurelift.study.result import MODELS, Study
from featurelift.study.wording import class_names
from featurelift.tables.limits import MIN_CELL


def render_pages(study: Study, languages: Sequence[str]) -> dict[str, str]:
    """HTML by language. One call of Quarto renders them all, since starting it is the slow part."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        styles = (ASSETS / "study.css").read_text(encoding="utf-8")
        files = {
            "_quarto.yml": "project:\n  type: default\n",
            "_head.html": render("study/head.html.j2", Locale(languages[0]), styles=styles),
            **{f"{language}.qmd": _source(study, Locale(language)) for language in languages},
        }
        for file, content in files.items():
            (folder / file).write_text(content, encoding="utf-8")
        quarto.find().render(folder)
        return {code: (folder / f"{code}.html").read_text(encoding="utf-8") for code in languages}


def _source(study: Study, locale: Locale) -> str:
    pictures = {name: Picture.of(svg) for name, svg in draw_study(study, locale).items()}
    return render(
        "study/report.qmd.j2",
        locale,
        s=study,
        c=conclude(study),
        models=MODELS,
        min_cell=MIN_CELL,
        class_names=class_names(study, locale),
        confusion_rows=confusion_rows(study.confusion),
        picture=pictures.__getitem__,
    )


def summary(study: Study, language: str) -> str:
    return render(
        "study/summary.txt.j2",
        Locale(language),
        s=study,
        c=conclude(study),
        models=MODELS,
        plain=_plain,
    )


def _plain(text: str) -> str:
    """Users' text with nothing that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def framed(page: str, locale: Locale) -> str:
    return render("study/frame.html.j2", locale, page=page)
