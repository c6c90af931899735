"""A store of computed files, found by a key over everything that went into them."""

import hashlib
import json
import os
import tempfile
import time
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, bytes]
_UNUSED_DAYS = 30


def key_of(*parts: object) -> str:
    """A digest of JSON-like values and bytes."""
    text = json.dumps(parts, sort_keys=True, default=lambda raw: hashlib.sha256(raw).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def files_under(folder: Path) -> list[Path]:
    """All but hidden files, backups and byte code."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        found += [Path(parent, n) for n in names if n[0] != "." and not n.endswith("~")]
    return sorted(filter(Path.is_file, found))


def read_tree(folder: Path) -> Files:
    """The files under a folder, by relative name."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_under(folder)}


@dataclass(frozen=True)
class Cache:
    """One zip file an entry: a rename makes it appear whole, and its CRCs reveal damage."""

    folder: Path

    def get(self, key: str) -> Files | None:
        path = self.folder / f"{key}.zip"
        try:
            with zipfile.ZipFile(path) as entry:
                files = {name: entry.read(name) for name in entry.namelist()}
                if entry.comment != _seal(key, files):
                    return None
            os.utime(path)
        except Exception:  # a damaged zip fails in many ways, and each means "compute it again"
            return None
        return files

    def put(self, key: str, files: Files) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".part", delete=False) as part:  # noqa: SIM117
            with zipfile.ZipFile(part, "w") as entry:
                entry.comment = _seal(key, files)
                for name, content in files.items():
                    entry.writestr(name, content)
        Path(part.name).replace(self.folder / f"{key}.zip")

    def forget_unused(self) -> None:
        oldest = time.time() - _UNUSED_DAYS * 86400
        # The patterns match only our own names: the folder may be one the user chose.
        for path in [*self.folder.glob("[0-9a-f]" * 32 + ".zip"), *self.folder.glob("tmp*.part")]:
            with suppress(FileNotFoundError):  # another build got there first
                if path.stat().st_mtime < oldest:
                    path.unlink()


def _seal(key: str, files: Files) -> bytes:
    """CRCs cover each file; this covers the list of them."""
    return key_of(key, sorted(files)).encode()
