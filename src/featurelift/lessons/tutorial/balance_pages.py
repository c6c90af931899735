"""The site's sample report. It is apart from `balance` so that restyling it fits no model."""

from featurelift.lessons import files
from featurelift.paths import languages
from featurelift.study.page import render_pages
from featurelift.study.result import Study


@files("sample-report")
def render(report: Study) -> dict[str, bytes]:
    pages = render_pages(report, languages())
    return {f"{language}/sample-report.html": page.encode() for language, page in pages.items()}
