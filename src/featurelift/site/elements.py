"""Reading HTML with its nesting in view."""

from html.parser import HTMLParser
from typing import NamedTuple

_VOID = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "wbr",
}


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]


class OpenElements(HTMLParser):
    """A parser that knows which elements it is inside."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[Element] = []

    def opening(self, element: Element) -> None:
        """Called before the element is among the open ones."""

    def closing(self, element: Element) -> None:
        """Called while it still is."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.opening(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        while any(element.tag == tag for element in self.open):
            self.closing(self.open[-1])
            if self.open.pop().tag == tag:
                break
