"""Writes a set of files into a folder that may hold the user's own.

A manifest in the folder lists what we wrote, with checksums. Nothing else is ever replaced or
deleted, and no file is touched until every new one is on disk.
"""

import hashlib
import json
import shutil
import signal
import tempfile
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from featurelift.errors import FeatureliftError
from featurelift.paths import user_cache

MANIFEST_FORMAT = 1


@dataclass(frozen=True)
class Destination:
    """A folder, as one command (`owner`) sees it."""

    folder: Path
    owner: str

    def check(self, names: Collection[str], keep_edited: Collection[str] = ()) -> None:
        """Refuse if writing these files would replace what the user made or edited."""
        _, written = self._read_manifest()
        for name in names:
            path = self.folder / name
            blocked = [p for p in path.parents if p.exists() and not p.is_dir()]
            if blocked:
                raise FeatureliftError(f"{blocked[0]} is a file, not a folder. Change --out.")
            if path.is_dir() or (path.exists() and name not in written):
                reason = f"`featurelift {self.owner}` did not write it"
            elif path.exists() and name in keep_edited and _checksum_of(path) not in written[name]:
                reason = "it was edited after it was written"
            else:
                continue
            raise FeatureliftError(f"Not replacing {path}: {reason}. Move it or change --out.")

    def check_writable(self) -> None:
        """Only trying tells, since permissions say nothing of a read-only disk."""
        try:
            nearest = next(
                p
                for p in (self.folder, *self.folder.absolute().parents)
                if p.exists() or p.is_symlink()
            )
            with tempfile.TemporaryDirectory(dir=nearest) as trial:
                missing = self.folder.absolute().parts[len(nearest.absolute().parts) :]
                Path(trial, *(part for part in missing if part != "..")).mkdir(
                    parents=True, exist_ok=True
                )
        except OSError as error:
            raise FeatureliftError(
                f"Cannot write to {self.folder}: {error.strerror}. Change --out."
            ) from None

    def holds(self, stamp: str) -> bool:
        """Whether the files written under this stamp are all there, unchanged."""
        found, written = self._read_manifest()
        return found == stamp and all(
            _checksum_of(self.folder / name) in checksums for name, checksums in written.items()
        )

    def publish(
        self, files: Mapping[str, bytes], stamp: str = "", keep_edited: Collection[str] = ()
    ) -> None:
        """Make our files in the folder exactly `files`."""
        from filelock import FileLock

        lock = user_cache() / "locks" / _checksum(bytes(self.folder.resolve()))[:2]
        staging = self.folder / f".featurelift-{self.owner}-staging"
        lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock):
            self.check(files, keep_edited)
            try:
                staging.mkdir(parents=True, exist_ok=True)
                self._replace(files, stamp, staging)
            finally:
                shutil.rmtree(staging, ignore_errors=True)

    def _replace(self, files: Mapping[str, bytes], stamp: str, staging: Path) -> None:
        _, old = self._read_manifest()
        new = {name: [_checksum(content)] for name, content in files.items()}
        changed = [name for name in new if _checksum_of(self.folder / name) not in new[name]]
        for number, name in enumerate(changed):
            (staging / str(number)).write_bytes(files[name])
        with _uninterrupted():
            # Should the process be killed from here on, both versions still count as ours.
            both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
            self._write_manifest("", both, staging)
            for number, name in enumerate(changed):
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / str(number)).replace(self.folder / name)
            for name in old.keys() - new.keys():
                if _checksum_of(self.folder / name) in old[name]:
                    self._remove(Path(name))
            self._write_manifest(stamp, new, staging)

    def _remove(self, name: Path) -> None:
        (self.folder / name).unlink()
        for parent in name.parents[:-1]:
            if not any((self.folder / parent).iterdir()):
                (self.folder / parent).rmdir()

    @property
    def _manifest(self) -> Path:
        return self.folder / f".featurelift-{self.owner}.json"

    def _read_manifest(self) -> tuple[str | None, dict[str, list[str]]]:
        try:
            manifest = json.loads(self._manifest.read_bytes())
            inside = {
                name: checksums
                for name, checksums in manifest["files"].items()
                if not Path(name).anchor and ".." not in Path(name).parts
            }
            return manifest["stamp"], inside
        except OSError, ValueError, KeyError, TypeError, AttributeError:
            return None, {}

    def _write_manifest(self, stamp: str, files: dict[str, list[str]], staging: Path) -> None:
        manifest = {"format": MANIFEST_FORMAT, "stamp": stamp, "files": files}
        (staging / "manifest").write_text(json.dumps(manifest, indent=1, sort_keys=True))
        (staging / "manifest").replace(self._manifest)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of(path: Path) -> str | None:
    return _checksum(path.read_bytes()) if path.is_file() else None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl+C and termination back for the few milliseconds that the renames take."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])
