"""A study as self-contained web pages and as a few lines of plain text."""

import re
from collections.abc import Sequence

from featurelift.paths import ASSETS
from featurelift.rendering.locale import Locale
from featurelift.rendering.templating import Picture, render
from featurelift.study.conclusion import conclude
from featurelift.study.diagnostics import confusion_rows
from featurelift.study.figures import draw_study
from featurelift.study.result import MODELS, Study
from featurelift.study.wording import class_names
from featurelift.tables.limits import MIN_CELL


def render_pages(study: Study, languages: Sequence[str]) -> dict[str, str]:
    return {language: render_page(study, Locale(language)) for language in languages}


def render_page(study: Study, locale: Locale) -> str:
    page = _rendered(
        "page.html.j2",
        study,
        locale,
        min_cell=MIN_CELL,
        confusion_rows=confusion_rows(study.checks.confusion) if study.classes else [],
        pictures={name: Picture.of(svg) for name, svg in draw_study(study, locale).items()},
        styles=(ASSETS / "study.css").read_text(encoding="utf-8"),
    )
    # The catalogue marks code with backticks. Users' own have become entities by now.
    return re.sub(r"`([^`]+)`", r'<code class="nowrap">\1</code>', page)


def summary(study: Study, language: str) -> str:
    return _rendered("summary.txt.j2", study, Locale(language), plain=_plain)


def _rendered(template: str, study: Study, locale: Locale, **values: object) -> str:
    return render(
        f"study/{template}",
        locale,
        s=study,
        c=conclude(study),
        models=MODELS,
        class_names=class_names(study, locale),
        **values,
    )


def _plain(text: str) -> str:
    """Users' text with nothing that a terminal would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def framed(page: str, locale: Locale) -> str:
    return render("study/frame.html.j2", locale, page=page)
