"""The site's sample report. It is apart from `sample` so that restyling it fits no model."""

from featurelift.paths import languages
from featurelift.study.page import render_pages
from featurelift.study.result import Study


def render(study: Study) -> dict[str, bytes]:
    pages = render_pages(study, languages())
    return {f"{language}/sample-report.html": page.encode() for language, page in pages.items()}
