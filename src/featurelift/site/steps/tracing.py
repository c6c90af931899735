"""Notes what running code reads, so that no author has to declare it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePath
from typing import Any


@dataclass
class Trace:
    """Absolute paths."""

    read: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)
    listed: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)  # as a Path, which any library may have read
    online: bool = False


_current: Trace | None = None


@contextmanager
def tracing() -> Iterator[Trace]:
    global _current
    _listen()
    trace = _current = Trace()
    as_text = PurePath.__str__

    # Compiled libraries open files unseen, but a Path has to become text on its way to them.
    def noted(path: PurePath) -> str:
        _note(trace.mentioned, text := as_text(path))
        return text

    PurePath.__str__ = noted  # type: ignore[method-assign, assignment]
    try:
        yield trace
    finally:
        PurePath.__str__ = as_text  # type: ignore[method-assign]
        _current = None


@cache
def _listen() -> None:
    sys.addaudithook(_on_event)  # a hook cannot be removed, so there is one for good


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if _current is None:
        return
    if event == "socket.connect":
        _current.online |= isinstance(arguments[1], tuple)
    elif event == "sqlite3.connect":
        _note(_current.read, arguments[0])
    elif event in ("open", "os.listdir", "os.scandir") and not _is_importing():
        if event != "open":
            _note(_current.listed, arguments[0] or ".")
            return
        if not arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            _note(_current.read, arguments[0])
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            _note(_current.written, arguments[0])


def _is_importing() -> bool:
    """The search for a module lists folders that have nothing to do with the result."""
    caller = str(sys._getframe(2).f_globals.get("__name__"))
    return caller.startswith(("importlib", "_frozen_importlib"))


def _note(paths: set[str], path: Any) -> None:
    if isinstance(path, str | bytes | os.PathLike):  # or else a descriptor
        paths.add(os.path.abspath(os.fsdecode(path)))
