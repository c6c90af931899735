"""Where the article's two tables come from: the generator, a folder or the authors' repository."""

import hashlib
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from featurelift import progress
from featurelift.errors import FeatureliftError
from featurelift.paths import DATA, user_cache

SIMPLE, COMPLEX = FILES = ("simple_classification.csv", "complex_classification.csv")


@dataclass(frozen=True)
class Source:
    origin: Literal["generated", "published", "custom"]
    files: tuple[Path, ...] = ()


def ring_settings() -> dict[str, Any]:
    return tomllib.loads((DATA / "tutorial/rings.toml").read_text(encoding="utf-8"))


def published_facts() -> dict[str, Any]:
    facts = tomllib.loads((DATA / "tutorial/published.toml").read_text(encoding="utf-8"))
    url = "https://raw.githubusercontent.com/{repository}/{commit}/{folder}/".format(**facts)
    return {**facts, "url": url}


def locate(data: str | None) -> Source:
    """Resolve `--data`. The published files are recognised by checksum, wherever they lie."""
    if data is None:
        return Source("generated")
    facts = published_facts()
    folder = Path(data)
    if data == "published":
        folder = user_cache() / "published"
        download(facts["url"], facts["sha256"], folder)
    if not folder.is_dir():
        raise FeatureliftError(f"--data {data}: no such folder. Give a folder or 'published'.")
    for name in FILES:
        if not (folder / name).is_file():
            raise FeatureliftError(f"--data {data}: {name} is missing from the folder.")
    same = all(_has_checksum(folder / name, facts["sha256"][name]) for name in FILES)
    return Source("published" if same else "custom", tuple(folder.resolve() / n for n in FILES))


def download(url: str, checksums: dict[str, str], folder: Path) -> None:
    """Fetch the files that the folder lacks. One with another checksum is never kept."""
    for name, checksum in checksums.items():
        if _has_checksum(folder / name, checksum):
            continue
        import pooch

        pooch.get_logger().setLevel("WARNING")
        try:
            with progress.step(f"download {name}"):
                pooch.retrieve(url + name, f"sha256:{checksum}", name, folder)
        except ValueError:
            raise FeatureliftError(f"{url}{name} does not have the expected checksum.") from None
        except OSError as error:
            raise FeatureliftError(
                f"Could not download {url}{name} ({type(error).__name__}). Save the files in a "
                "folder and pass it as --data, or leave --data out to regenerate the tables."
            ) from None


def _has_checksum(path: Path, checksum: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum
