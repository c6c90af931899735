"""A folder of lessons, and where each part of it lies."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from featurelift import paths
from featurelift.errors import FeatureliftError
from featurelift.rendering.locale import Locale, overlaid
from featurelift.site.cache import Files, read_tree
from featurelift.site.settings import LANGUAGE, Settings, read_settings

FRONT_PAGE = "index"
_SUFFIX = ".qmd.j2"


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    module: str | None  # None for pages that compute nothing
    pages: dict[str, str]  # each page's template, under templates/LANG/

    @property
    def is_front(self) -> bool:
        return FRONT_PAGE in self.pages

    def address(self, file: str) -> str:
        """The lesson on the front page has the top of each folder; the others have their own."""
        return file if self.is_front else f"{self.name}/{file}"

    def qualified(self, name: str) -> str:
        """A name that is the lesson's own in the whole project."""
        return name if self.is_front or name == self.name else f"{self.name}.{name}"


@dataclass(frozen=True, eq=False)
class Project:
    root: Path
    settings: Settings

    @classmethod
    def at(cls, folder: Path) -> Self:
        """The project in a folder or, if it holds none, the one that comes with the package."""
        settings = read_settings(folder.resolve()) or _defaults()
        return cls(settings.path.parent, settings)

    @property
    def templates(self) -> Path:
        return self.root / "templates"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def code(self) -> Path:
        """The folder that holds the lessons' modules."""
        if package := self.settings.ours.get("lessons"):
            return paths.PACKAGE.parent.joinpath(*package.split("."))
        return self.root / "src"

    @property
    def manual_language(self) -> str | None:
        language: str | None = self.settings.ours.get("manual")
        if language and language not in self.languages:
            raise self.settings.error("manual", "takes one of the project's languages.")
        return language

    @cached_property
    def languages(self) -> list[str]:
        """The first is for readers who have none of them."""
        folders = (path.name for path in self.templates.glob("*") if path.is_dir())
        found = sorted(filter(LANGUAGE.fullmatch, folders), key=lambda code: (code != "en", code))
        if not (languages := self.settings.ours.get("languages") or found):
            raise FeatureliftError(f"{self.templates} has no language folder, such as ru or en.")
        for code in set(languages) - set(found):
            raise self.settings.error("languages", f"lists '{code}', but templates/ lacks it.")
        return list(dict.fromkeys(languages))

    def locale(self, language: str) -> Locale:
        return Locale(language, self.templates)

    @cached_property
    def lessons(self) -> list[Lesson]:
        """One for each template, or folder of templates, that any language has."""
        pages: dict[str, dict[str, str]] = defaultdict(dict)
        owners: dict[str, str] = {}
        for template in sorted({each for code in self.languages for each in self._pages(code)}):
            parts = template.removesuffix(_SUFFIX).split("/")
            lesson, page = parts[0], parts[-1]
            if (other := owners.setdefault(page.casefold(), template)) != template:
                raise FeatureliftError(f"{other} and {template} would both become {page}.html.")
            pages[lesson][page] = template
        if not pages:
            folder = self.templates / self.languages[0]
            raise FeatureliftError(f"{folder} has no page. Add one, such as lesson{_SUFFIX}.")
        return [Lesson(name, self._module(name), found) for name, found in pages.items()]

    def own_data(self, lesson: str) -> list[Path]:
        return sorted([*self.data.glob(lesson), *self.data.glob(f"{lesson}.*")])

    def assets(self) -> Files:
        return read_tree(paths.ASSETS) | read_tree(self.root / "report")

    def quarto_settings(self) -> dict[str, Any]:
        return overlaid(_defaults().quarto, self.settings.quarto)

    def sources(self) -> list[Path]:
        """The files and folders that shape the site, the package's own among them."""
        own = [self.settings.path, self.templates, self.data, self.root / "report", self.code]
        manual = [self.root / "docs"] if self.manual_language else []
        ours = [paths.PACKAGE, paths.ASSETS, paths.TEMPLATES, paths.QUARTO_SETTINGS]
        return list(dict.fromkeys([*own, *manual, *ours]))

    def _pages(self, language: str) -> list[str]:
        folder = self.templates / language
        found = []
        for path in [*folder.glob("[!._]*"), *folder.glob("[!._]*/[!._]*")]:
            name = path.relative_to(folder).as_posix()
            if name.endswith((".qmd", ".md", ".md.j2")):
                raise FeatureliftError(f"{path}: a page's name ends in {_SUFFIX}.")
            if name.endswith(_SUFFIX):
                if not re.fullmatch(r"[\w/-]+", name.removesuffix(_SUFFIX)):
                    raise FeatureliftError(f"{path}: a name takes letters, digits, - and _ only.")
                found.append(name)
        return found

    def _module(self, lesson: str) -> str | None:
        if not (self.code / f"{lesson}.py").is_file() and not (self.code / lesson).is_dir():
            return None
        return ".".join(filter(None, [self.settings.ours.get("lessons"), lesson]))


def _defaults() -> Settings:
    settings = read_settings(paths.PROJECT)
    assert settings is not None
    return settings
