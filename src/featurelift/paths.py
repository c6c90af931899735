"""Where the package's own files and the user's cache are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the top-level folders inside the package; a checkout has them beside src/.
PROJECT = PACKAGE / "_project" if (PACKAGE / "_project").is_dir() else PACKAGE.parents[1]
ASSETS = PROJECT / "report"
DATA = PROJECT / "data"
DOCS = PROJECT / "docs"
TEMPLATES = PROJECT / "templates"
QUARTO_SETTINGS = PROJECT / "_quarto.yml"
BUNDLED = [ASSETS, DATA, DOCS, TEMPLATES, QUARTO_SETTINGS]


def user_cache() -> Path:
    """Holds what is downloaded: Quarto and the published tables."""
    return platformdirs.user_cache_path("featurelift")


def step_cache() -> Path:
    """Holds what is computed: experiments, figures and pages."""
    return Path(os.environ.get("FEATURELIFT_CACHE") or user_cache() / "steps").absolute()


def languages() -> list[str]:
    """Those that the package has strings for."""
    return sorted(path.name for path in (TEMPLATES / "locale").iterdir() if path.is_dir())


def catalogue_path(language: str, area: str, templates: Path = TEMPLATES) -> Path:
    return templates / "locale" / language / f"{area}.toml"
