"""The text of a file, and the encoding that it was in."""

import re
from itertools import islice

import chardet

from featurelift.errors import FeatureliftError

_LIKELY = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252"]
_NOT_TEXT = (
    "The file is not text in UTF-8, UTF-16, cp1251 or cp1252. If it is text, give --encoding."
)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    encoding = (
        encoding
        or chardet.detect(
            _telling_part(data),
            include_encodings=_LIKELY,
            no_match_encoding="cp1251",
            compat_names=False,
        )["encoding"]
    )
    if encoding is None:
        raise FeatureliftError(_NOT_TEXT)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise FeatureliftError(f"--encoding {encoding}: no such encoding.") from None
    except UnicodeDecodeError as error:
        row = len(re.findall("\r\n?|\n", data[: error.start].decode(encoding, "replace"))) + 1
        raise FeatureliftError(
            f"Row {row} is not in {encoding}. Mend it, or try another --encoding."
        ) from None
    if "\0" in text[:40]:
        raise FeatureliftError(_NOT_TEXT)
    return text, encoding.lower().replace("_", "-").removesuffix("-sig")


def _telling_part(data: bytes) -> bytes:
    """The cells that are not ASCII. Among columns of digits, a Russian word would be outvoted."""
    if b"\0" in data[:200]:
        return data[:2000]
    if data.isascii():
        return b""  # for which chardet answers UTF-8
    found = islice(re.finditer(rb"[\x80-\xff][^,;\t\r\n]*", data), 2000)
    cells = (data[max(0, cell.start() - 20) : cell.end()] for cell in found)
    return b" ".join(re.split(rb"[,;\t\r\n]", cell)[-1] for cell in cells) + b"\n"
