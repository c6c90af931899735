"""Finds the user's Quarto, or falls back on our own."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from featurelift.errors import FeatureliftError
from featurelift.rendering.quarto.installer import VERSION, own_quarto
from featurelift.rendering.quarto.program import HOW_TO_SUPPLY, OLDEST, Quarto


def identity() -> str:
    """Changes when `find` may give another Quarto, and costs nothing to ask."""
    path = Path(_offered() or "")
    return f"{VERSION} {path} {path.stat().st_mtime if path.is_file() else ''}"


def _offered() -> str | None:
    """The executable that QUARTO_PATH (a file or its folder) or PATH offers, not yet tried."""
    if not (chosen := os.environ.get("QUARTO_PATH")):
        return shutil.which("quarto")
    folders = os.pathsep.join([chosen, str(Path(chosen, "bin"))])
    return shutil.which("quarto", path=folders) or chosen


def find() -> Quarto:
    """QUARTO_PATH, else a suitable Quarto on PATH, else our own, installed on first use."""
    executable = _offered()
    if executable and (version := _working_version(executable)):
        return Quarto(Path(executable).absolute(), version)
    if os.environ.get("QUARTO_PATH"):
        raise FeatureliftError(
            f"QUARTO_PATH={executable} is not a working, recent Quarto. {HOW_TO_SUPPLY}"
        )
    return own_quarto()


def _working_version(executable: str) -> str | None:
    try:
        version = subprocess.check_output([executable, "--version"], stderr=subprocess.DEVNULL)
        # --version only reads a file; this starts Deno and Pandoc.
        subprocess.check_output([executable, "pandoc", "--version"], stderr=subprocess.DEVNULL)
    except OSError, subprocess.CalledProcessError:
        return None
    recent = tuple(map(int, re.findall(rb"\d+", version)[:2])) >= OLDEST
    return version.decode().strip() if recent else None
