"""A copy of the project to edit, and a server for a built site. The tests use both too."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from featurelift import paths


def copy_project(folder: Path) -> None:
    """Run the copy from `folder`, with its `src` on PYTHONPATH."""
    folder.mkdir(exist_ok=True)
    for source in [paths.PACKAGE, *paths.BUNDLED]:
        place = folder / source.relative_to(paths.PROJECT)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, place)


@contextmanager
def served(site: Path, prefix: str = "/") -> Iterator[str]:
    """The address, on loopback, of a site that is served while the block runs."""
    handler = partial(_Pages, directory=str(site), prefix=prefix)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


class _Pages(SimpleHTTPRequestHandler):
    """Like GitHub Pages: the site under a prefix, and its 404 page for whatever is missing."""

    def __init__(self, *arguments: Any, prefix: str, **options: Any) -> None:
        self.prefix = prefix
        super().__init__(*arguments, **options)

    def translate_path(self, path: str) -> str:
        inside = path.startswith(self.prefix)
        return super().translate_path(path.removeprefix(self.prefix[:-1]) if inside else "/outside")

    def send_error(self, code: int, *_: object) -> None:
        page = Path(self.directory, "404.html")
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(page.read_bytes() if page.exists() else b"")

    def log_message(self, *_: object) -> None:
        pass
