"""The two tables that the puzzles start from."""

import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from featurelift.lessons import experiment, files
from featurelift.lessons.tutorial.data import geometry, sources, supplied


@dataclass(frozen=True)
class Tables:
    origin: str
    csv: dict[str, bytes]  # by file name
    published: dict[str, Any]
    ring_settings: dict[str, Any]

    @contextmanager
    def at_hand(self) -> Iterator[None]:
        """Lets a listing read a table by its bare name, as a reader would."""
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for name, content in self.csv.items():
                Path(name).write_bytes(content)
            yield


@experiment(record=False)
def run(data: str | None) -> Tables:
    source = sources.locate(data)
    csv = supplied.read_supplied(source.files) if source.files else geometry.generate()
    return Tables(source.origin, csv, sources.published_facts(), sources.ring_settings())


@files("tables")
def downloads(tables: Tables) -> dict[str, bytes]:
    if tables.origin == "published":  # the authors' files have no licence, so we link to them
        return {}
    return {f"data/{name}": csv for name, csv in tables.csv.items()}
