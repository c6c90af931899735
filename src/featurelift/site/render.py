"""Renders each language as its own Quarto project, and only the pages that the cache lacks."""

import json
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import yaml

from featurelift import progress
from featurelift.errors import FeatureliftError
from featurelift.rendering.locale import Locale, overlaid
from featurelift.rendering.quarto import Quarto
from featurelift.site.cache import Cache, Files, key_of, read_tree
from featurelift.site.markup import SITE_ROOT, mended
from featurelift.site.project import Project

_FOR_QUARTO = (".scss", ".bib", ".csl", ".lua")  # the files of report/ that settings may name
_SEARCH = "search.json"
_LIBRARIES = "site_libs/"
# Where Quarto keeps its analysis of the theme, which is a third of the time to render one page.
_MEMO = ".quarto/project-cache"


@dataclass(frozen=True)
class Page:
    name: str
    markdown: str
    origin: Path  # the file to edit
    translated: bool


@dataclass(frozen=True)
class Edition:
    """The site in one language."""

    locale: Locale
    settings: str  # this language's additions to _quarto.yml
    pages: list[Page]


def render_editions(
    project: Project, editions: list[Edition], quarto: Quarto, cache: Cache
) -> Files:
    settings = overlaid(project.quarto_settings(), {"project": {"output-dir": "_site"}})
    common = {name: c for name, c in project.assets().items() if name.endswith(_FOR_QUARTO)}
    common["_quarto.yml"] = yaml.safe_dump(settings, sort_keys=False).encode()
    names = ", ".join(edition.locale.code for edition in editions)
    with progress.waiting(f"pages ({names})"), ThreadPoolExecutor(2) as pool:
        rendered = list(pool.map(lambda each: _render(each, common, quarto, cache), editions))
    return {name: content for files in rendered for name, content in files.items()}


def _render(edition: Edition, common: Files, quarto: Quarto, cache: Cache) -> Files:
    setup = common | {"_quarto-language.yml": edition.settings.encode()}
    setup_key = key_of(setup, quarto.version, Path(__file__).read_bytes())
    keys = {page: key_of(setup_key, page.name, page.markdown) for page in edition.pages}
    # What all pages share: Quarto's styles and scripts, and its memo.
    shared = cache.get(setup_key) or {}
    entries = {page: entry for page, key in keys.items() if shared and (entry := cache.get(key))}
    if stale := [page for page in edition.pages if page not in entries]:
        started = time.perf_counter()
        memo = {name: content for name, content in shared.items() if name.startswith(_MEMO)}
        output = _run_quarto(quarto, setup | memo, stale)
        shared |= {n: c for n, c in output.items() if n.startswith((_MEMO, _LIBRARIES))}
        cache.put(setup_key, shared)
        for page in stale:
            entries[page] = _entry(page, output)
            cache.put(keys[page], entries[page])
        label = stale[0].name if len(stale) == 1 else f"{len(stale)} pages"
        progress.done(f"render {label} ({edition.locale.code})", time.perf_counter() - started)

    files = {name: content for name, content in shared.items() if name.startswith(_LIBRARIES)}
    for page in edition.pages:
        html = mended(entries[page]["html"].decode(), page.name, page.translated, edition.locale)
        files[f"{page.name}.html"] = html.encode()
    search = [item for page in edition.pages for item in json.loads(entries[page]["search"])]
    files[_SEARCH] = json.dumps(search, ensure_ascii=False).replace(SITE_ROOT, "../").encode()
    return {f"{edition.locale.code}/{name}": content for name, content in files.items()}


def _entry(page: Page, output: Files) -> Files:
    """One page and its part of the search index."""
    file = f"{page.name}.html"
    search = [item for item in json.loads(output[_SEARCH]) if item["href"].split("#")[0] == file]
    return {"html": output[file], "search": json.dumps(search).encode()}


def _run_quarto(quarto: Quarto, setup: Files, pages: list[Page]) -> Files:
    """The rendered files, and Quarto's memo."""
    sources = {f"{page.name}.qmd": page.markdown.encode() for page in pages}
    with tempfile.TemporaryDirectory(prefix="featurelift-") as scratch:
        folder = Path(scratch)
        for name, content in (setup | sources).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        try:
            quarto.render(folder, "--profile", "language")
        except FeatureliftError as error:
            raise FeatureliftError(f"{_origin_of(str(error), pages)}{error}") from None
        memo = {f"{_MEMO}/{name}": content for name, content in read_tree(folder / _MEMO).items()}
        return read_tree(folder / "_site") | memo


def _origin_of(error: str, pages: list[Page]) -> str:
    """Quarto knows only the staged files; the author needs the template and, if known, the line."""
    for reference, page in product(re.findall(r"crossref (@[\w-]+)", error), pages):
        lines = page.origin.read_text(encoding="utf-8-sig").splitlines()
        for number, line in enumerate(lines, start=1):
            if reference in line:
                return f"{page.origin}:{number}: "
    blamed = [page for page in pages if len(pages) == 1 or f"{page.name}.qmd" in error]
    return f"{blamed[-1].origin}: " if blamed else ""
