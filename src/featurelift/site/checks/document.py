"""What the checks need to know about one HTML page."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from featurelift.site.elements import Element, OpenElements

_CODE = {"code", "pre", "kbd", "math", "textarea"}


class Fault(NamedTuple):
    page: str
    code: str
    detail: str

    def __str__(self) -> str:
        return f"{self.page}: {self.code}: {self.detail}"


class Text(NamedTuple):
    content: str
    is_code: bool
    section: str  # the id of the innermost section, or nothing


@dataclass
class Document:
    elements: list[Element] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    scripts: list[str] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)

    def attributes_of(self, tag: str) -> list[dict[str, str]]:
        return [element.attributes for element in self.elements if element.tag == tag]

    def ids(self) -> list[str]:
        return [attributes["id"] for _, attributes in self.elements if "id" in attributes]


def read_document(path: Path) -> Document:
    reader = _Reader()
    reader.feed(path.read_text(encoding="utf-8", errors="replace"))
    reader.close()
    return reader.document


class _Reader(OpenElements):
    def __init__(self) -> None:
        super().__init__()
        self.document = Document()

    def opening(self, element: Element) -> None:
        self.document.elements.append(element)
        if "style" in element.attributes:
            self.document.styles.append(element.attributes["style"])

    def handle_data(self, data: str) -> None:
        tags = {element.tag for element in self.open}
        if "script" in tags:
            self.document.scripts.append(data)
        elif "style" in tags:
            self.document.styles.append(data)
        elif data.strip() and "annotation" not in tags:
            sections = [e.attributes.get("id", "") for e in self.open if e.tag == "section"]
            self.document.texts.append(Text(data, bool(tags & _CODE), "".join(sections[-1:])))
