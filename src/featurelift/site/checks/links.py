"""Every address in the site leads somewhere, and nothing is loaded from another site."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from featurelift.site.checks.document import Document, Fault

# Under a sub-path, so that a link which assumes the domain's root shows up as broken.
_UNPUBLISHED = "https://site.invalid/repository/"
_STYLE_ADDRESS = re.compile(r"""(?:url\(\s*["']?|@import\s*["'])([^"')\s]+)""")
_SCRIPT_ADDRESS = re.compile(
    r"""\b(?:from|import|fetch|sendBeacon|WebSocket|EventSource|src\s*=)\s*\(?\s*["'`]"""
    r"""((?:(?:https?|wss?):)?//[^"'`]+|\.\.?/[^"'`$]+\.js)["'`]"""
)


class _Reference(NamedTuple):
    address: str
    is_loaded: bool = True  # as opposed to followed on a click
    is_image: bool = False


def faults(folder: Path, documents: dict[str, Document]) -> Iterator[Fault]:
    links = documents["index.html"].attributes_of("link")
    base = next((a["href"] for a in links if a.get("rel") == "canonical"), _UNPUBLISHED)
    ids = {name: set(document.ids()) for name, document in documents.items()}
    sources = {name: _page_references(document) for name, document in documents.items()}
    for name, references in (sources | dict(_file_references(folder))).items():
        for address, is_loaded, is_image in references:
            try:
                url, anchor = urldefrag(urljoin(base + name, address))
            except ValueError:
                yield Fault(name, "broken-link", address)
                continue
            if url.startswith(base):
                target = unquote(url.removeprefix(base).partition("?")[0])
                if (folder / target).is_dir():
                    target = Path(target, "index.html").as_posix()
                if not (folder / target).is_file() or (is_image and not address):
                    yield Fault(name, "missing-image" if is_image else "broken-link", address)
                elif anchor and target in ids and unquote(anchor) not in ids[target]:
                    yield Fault(name, "broken-anchor", address)
            elif not urlsplit(address).netloc and not urlsplit(address).scheme:
                yield Fault(name, "broken-link", f"{address} leaves the site's folder")
            elif (urlsplit(url).hostname or "").endswith(".invalid"):
                yield Fault(name, "broken-link", f"{address} is a placeholder")
            elif is_loaded and urlsplit(url).netloc:
                yield Fault(name, "outside-request", address)


def _page_references(document: Document) -> list[_Reference]:
    found = []
    for tag, attributes in document.elements:
        if tag == "img" or "src" in attributes:
            found.append(_Reference(attributes.get("src", ""), is_image=tag == "img"))
        if "href" in attributes:
            followed = tag == "a" or attributes.get("rel") in ("canonical", "alternate")
            found.append(_Reference(attributes["href"], is_loaded=not followed))
        if attributes.get("property") == "og:image":
            found.append(_Reference(attributes.get("content", ""), is_image=True))
        choices = filter(str.strip, attributes.get("srcset", "").split(", "))
        found += [_Reference(choice.split()[0], is_image=True) for choice in choices]
        found += [_Reference(attributes[name]) for name in ("poster", "data") if name in attributes]
    for pattern, texts in [(_STYLE_ADDRESS, document.styles), (_SCRIPT_ADDRESS, document.scripts)]:
        found += [_Reference(address) for text in texts for address in pattern.findall(text)]
    return found


def _file_references(folder: Path) -> Iterator[tuple[str, list[_Reference]]]:
    # Quarto's own scripts name optional services that the site never turns on; the browser
    # tests watch what those scripts really request.
    patterns = {"**/*.css": _STYLE_ADDRESS, "assets/**/*.js": _SCRIPT_ADDRESS}
    patterns["sitemap.xml"] = re.compile(r'(?:<loc>|href=")([^<"]+)')
    for glob, pattern in patterns.items():
        for path in sorted(folder.glob(glob)):
            text = path.read_text(encoding="utf-8", errors="replace")
            text = re.sub(r'url\("data:[^"]*"\)', "", text)  # an inline SVG may hold url(#id)
            yield path.relative_to(folder).as_posix(), list(map(_Reference, pattern.findall(text)))
