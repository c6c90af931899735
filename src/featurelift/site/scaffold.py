"""`featurelift new`: a small project that builds and publishes as it is."""

import base64
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from featurelift import paths
from featurelift.errors import FeatureliftError
from featurelift.site.cache import Files, read_tree

_WHEEL = b"Wheel-Version: 1.0\nGenerator: featurelift\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_project(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FeatureliftError(f"{folder} is not an empty folder. Name a new one.")
    # Hidden files are kept under plain names, so that they do not act on this repository.
    starter = read_tree(paths.TEMPLATES / "starter")
    files = {name.replace("dot-", ".", 1): content for name, content in starter.items()}
    files["docs/guide.md"] = (paths.DOCS / "extending.md").read_bytes()
    # featurelift is on no package index, so a project carries the copy that made it.
    name, wheel = _own_wheel()
    files |= {f"vendor/{name}": wheel}
    files["requirements.txt"] += f"./vendor/{name}\n".encode()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _own_wheel() -> tuple[str, bytes]:
    """The installed package, packed again. There may be no source or build tool to do it from."""
    installed = metadata.distribution("featurelift")
    stem = f"featurelift-{installed.version}"
    files: Files = {f"featurelift/{name}": c for name, c in read_tree(paths.PACKAGE).items()}
    for source in paths.BUNDLED:
        inside = read_tree(source) if source.is_dir() else {"": source.read_bytes()}
        files |= {
            f"featurelift/_project/{source.name}/{n}".rstrip("/"): c for n, c in inside.items()
        }
    for name in ("METADATA", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = str(installed.read_text(name)).encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_checksum(c)},{len(c)}" for name, c in files.items()]
    files[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
