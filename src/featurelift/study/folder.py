"""The folder that a report is written to."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from featurelift.errors import FeatureliftError
from featurelift.paths import languages
from featurelift.rendering.destination import Destination

CODE, RESULTS = "features.py", "results.json"
MODEL_JSON, MODEL_PY, MODEL_SQL = "model.json", "model.py", "model.sql"
_EDITABLE = [CODE, MODEL_JSON, MODEL_PY, MODEL_SQL]


def chosen_languages(lang: str | None) -> list[str]:
    """The one language asked for, or all of them with English first."""
    known = sorted(languages(), key=lambda code: code != "en")
    if lang is None:
        return known
    if lang.lower() not in known:
        raise FeatureliftError(f"No language {lang!r}. Choose from {', '.join(known)}.")
    return [lang.lower()]


@dataclass(frozen=True)
class Folder:
    path: Path
    languages: list[str]

    @classmethod
    def checked(cls, path: Path, lang: str | None) -> Self:
        """Refuses at once if a report there cannot be written, or would replace the user's work."""
        codes = chosen_languages(lang)
        pages = [f"{code}.html" for code in codes]
        destination = Destination(path, "report")
        destination.check([*pages, RESULTS, *_EDITABLE], keep_edited=_EDITABLE)
        destination.check_writable()
        return cls(path, codes)

    def write(self, files: Mapping[str, str]) -> None:
        encoded = {name: text.encode() for name, text in files.items()}
        Destination(self.path, "report").publish(encoded, keep_edited=_EDITABLE)
