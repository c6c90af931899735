"""A table inside a gzip or zip archive."""

import gzip
import io
import zipfile


def is_workbook(data: bytes) -> bool:
    if not data.startswith(b"PK\x03\x04"):
        return data.startswith(b"\xd0\xcf\x11\xe0")
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    return "[Content_Types].xml" in names or "mimetype" in names


def unpacked(data: bytes, limit: int = -1) -> bytes:
    """At most `limit` bytes of the one file in an archive. Anything else stays as it is."""
    if data.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit)
    if not data.startswith(b"PK\x03\x04") or is_workbook(data):
        return data
    archive = zipfile.ZipFile(io.BytesIO(data))
    files = [name for name in archive.namelist() if not name.endswith(("/", ".DS_Store"))]
    files = [name for name in files if not name.startswith("__MACOSX/")]
    if len(files) != 1:
        raise ValueError(f"it holds {len(files)} files. Unpack the one with the table")
    return archive.open(files[0]).read(limit)
