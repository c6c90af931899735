"""Rebuilds the site after each edit, and keeps a browser showing it."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from featurelift import progress
from featurelift.errors import FeatureliftError
from featurelift.site.preview_server import PreviewServer
from featurelift.site.project import Project


def run_preview(project: Project, out: Path, *, data: str | None, port: int) -> None:
    try:
        server = PreviewServer(out, port)
    except OSError as error:
        raise FeatureliftError(
            f"Cannot use port {port}: {error.strerror}. Change --port."
        ) from None
    # A new process each time: it sees edited Python, and no error in it can end the preview.
    command = [sys.executable, "-m", "featurelift", "build", f"--out={out}"]
    watched = project.sources()
    if data is not None:
        command.append(f"--data={data}")
        watched.append(Path(data))

    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        edits = _edits(watched, out)
        next(edits)  # the watch begins here, so an edit during the coming build is not lost
        server.announce(_build(command))
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the preview)", flush=True)
        for _ in edits:
            server.announce(_build(command))


def _edits(paths: list[Path], out: Path) -> Iterator[None]:
    """Yields once the watch has begun, and then after each edit."""
    ignore = watchfiles.DefaultFilter(ignore_paths=[out.resolve()])
    while True:
        present = _identities(paths)
        changes = watchfiles.watch(
            *present, watch_filter=ignore, step=15, yield_on_timeout=True, rust_timeout=200
        )
        next(changes)
        yield
        for changed in changes:
            # A watch misses a new folder, and a file that an editor has replaced.
            if _identities(paths) != present:
                break
            if changed:
                yield


def _identities(paths: list[Path]) -> dict[Path, tuple[int, float]]:
    found = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            found[path] = status.st_ino, status.st_mtime if path.is_file() else 0
    return found


def _build(command: list[str]) -> str:
    """Run the build, passing its progress on. Returns its error, or nothing if it succeeded."""
    lines = []
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as build:
        try:
            for line in build.stderr or ():
                progress.say(line.rstrip())
                lines.append(line)
        except BaseException:
            build.terminate()
            raise
    if build.returncode == 0:
        return ""
    return "".join(line for line in lines if not line.startswith("done ")) or "The build failed."
