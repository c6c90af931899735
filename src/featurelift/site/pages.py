"""Fills the templates: a Quarto project for each language, and the files that need no Quarto."""

import csv
import io
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from featurelift.errors import FeatureliftError
from featurelift.paths import TEMPLATES, languages
from featurelift.rendering.locale import Locale
from featurelift.rendering.templating import Picture, render
from featurelift.site import manual, notebook
from featurelift.site.cache import Files
from featurelift.site.render import Page, Project

_SUFFIX = ".qmd.j2"


@dataclass(frozen=True)
class Material:
    """All that the steps computed."""

    results: dict[str, Any]
    listings: dict[str, Any]
    files: Files
    site_url: str
    claims: Collection[str]
    values: dict[str, Any]


@dataclass
class _Helpers:
    """The functions that one page's template may call."""

    material: Material
    language: str
    embed_pictures: bool = False
    tables: Files = field(default_factory=dict)
    _imported: set[str] = field(default_factory=set)

    def picture(self, name: str) -> Picture:
        address = f"figures/{name}.svg"
        svg = self.material.files.get(f"{self.language}/{address}")
        if svg is None:
            raise FeatureliftError(f"no figure is named '{name}'")
        return Picture.of(svg, "" if self.embed_pictures else address)

    def source_of(self, *names: str) -> dict[str, str]:
        """Listings joined into one, headed by the imports that the page has not shown yet."""
        if unknown := set(names) - self.material.listings.keys():
            raise FeatureliftError(f"no listing named '{unknown.pop()}' has run")
        parts = [self.material.listings[name] for name in names]
        imports = {line for part in parts for line in part["imports"]} - self._imported
        self._imported |= imports
        header = _import_block(imports)
        return {
            "code": "\n\n".join(filter(None, [header, *(part["code"] for part in parts)])),
            "output": "\n".join(part["output"] for part in parts if part["output"]),
        }

    def save_table(self, name: str, rows: list[list[object]]) -> str:
        text = io.StringIO()
        cells = ([getattr(cell, "value", cell) for cell in row] for row in rows)
        csv.writer(text, lineterminator="\n").writerows(cells)
        # The mark makes Excel read Cyrillic correctly.
        self.tables[f"{self.language}/tables/{name}.csv"] = text.getvalue().encode("utf-8-sig")
        return f"tables/{name}.csv"

    def claim(self, *names: str) -> str:
        if unknown := set(names) - set(self.material.claims):
            raise FeatureliftError(f"no claim is named '{unknown.pop()}'")
        return ""

    def offered(self) -> dict[str, Any]:
        names = ["picture", "source_of", "save_table", "claim"]
        return {name: getattr(self, name) for name in names}


def _import_block(lines: set[str]) -> str:
    names: dict[str, list[str]] = defaultdict(list)
    for line in sorted(lines):
        start, _, name = line.partition(" import ")
        names[start] += [name] if name else []
    plain = [start for start, found in names.items() if not found]
    return "\n".join(plain + [f"{s} import {', '.join(n)}" for s, n in names.items() if n])


def write_site(material: Material) -> tuple[list[Project], Files]:
    names = page_names()
    manual_pages = manual.pages()
    shared = {
        "r": material.results["experiments"],
        "results": material.results,
        **material.values,
        "site_url": material.site_url,
        "languages": {code: Locale(code) for code in languages()},
        "pages": names,
        "manual_language": manual.LANGUAGE,
        "notebook": False,
    }
    projects, files = [], manual.images()
    for language in languages():
        locale = Locale(language)
        pages = []
        for name in names:
            helpers = _Helpers(material, language)
            template = f"{language}/{name}{_SUFFIX}"
            text = render(template, locale, **shared, **helpers.offered(), page=name)
            pages.append(Page(name, text, TEMPLATES / template, translated=True))
            files |= helpers.tables
        if language == manual.LANGUAGE:
            for doc in manual_pages:
                text = render("shared/manual.qmd.j2", locale, **shared, page=doc.name, doc=doc)
                pages.append(Page(doc.name, text, doc.path, translated=False))
        projects.append(Project(locale, render("shared/project.yml.j2", locale, **shared), pages))

        helpers = _Helpers(material, language, embed_pictures=True)
        values = shared | helpers.offered() | {"page": "index", "notebook": True}
        article = render(f"{language}/index{_SUFFIX}", locale, **values)
        files[f"{language}/featurelift-{language}.ipynb"] = notebook.from_article(article, language)

    for name in ["index.html", "404.html", *(["sitemap.xml"] if material.site_url else [])]:
        text = render(f"shared/{name}.j2", Locale(manual.LANGUAGE), **shared, docs=manual_pages)
        files[name] = text.encode()
    return projects, files


def page_names() -> list[str]:
    """Every page that any language has; each language must then have them all."""
    found = (path for code in languages() for path in (TEMPLATES / code).glob(f"[!.]*{_SUFFIX}"))
    return sorted({path.name.removesuffix(_SUFFIX) for path in found})
