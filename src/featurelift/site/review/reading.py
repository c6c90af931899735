"""A page as its reader meets it: sections of sentences, with measured times left out."""

import re
from dataclasses import dataclass, field

from featurelift.site.elements import Element, OpenElements

FRAME, TOP = "(frame)", ""  # the sections for the navigation and footer, and for the title
LINK = "→"  # starts the word that stands for a link's target

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    "p",
    "li",
    "tr",
    "pre",
    "div",
    "summary",
    "figcaption",
    "caption",
    "dt",
    "dd",
}
_BLOCKS |= {"section", "label", "option", "button", "nav", "footer", "main"}
_UNSEEN = {"head", "script", "style", "annotation"}
_SENTENCE_END = re.compile(r"(?<=[.!?…]) (?=[^a-zа-яё\d])")


@dataclass
class Section:
    title: str = ""
    sentences: list[str] = field(default_factory=list)


@dataclass
class Page:
    sections: dict[str, Section] = field(default_factory=dict)
    pictures: list[str] = field(default_factory=list)  # those embedded in it
    markup: list[object] = field(default_factory=list)  # its tags, scripts and styles


def read_page(html: str) -> Page:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    reader.end_block()
    return reader.page


def without_links(text: str) -> str:
    return re.sub(rf" {LINK}\S+( (?=[.,;:!?)]))?", "", text)


class _Reader(OpenElements):
    def __init__(self) -> None:
        super().__init__()
        self.page = Page()
        self._block: list[str] = []

    def opening(self, element: Element) -> None:
        tag, attributes = element
        if tag in _BLOCKS:
            self.end_block()
        elif tag in ("td", "th") and "".join(self._block).strip():
            self._block.append(" | ")
        elif tag == "br":
            self._block.append(" ")
        elif tag == "img":
            self._image(attributes)
        if any(each.tag == "main" for each in self.open):
            self.page.markup.append((tag, attributes.get("class"), attributes.get("id")))

    def closing(self, element: Element) -> None:
        target = element.attributes.get("href", "#")
        if element.tag == "a" and not target.startswith("#") and self._section() != FRAME:
            self.handle_data(f" {LINK}{target.replace(' ', '%20')} ")
        elif element.tag in _BLOCKS:
            self.end_block()

    def handle_data(self, data: str) -> None:
        if any(tag in ("script", "style") for tag, _ in self.open):
            if self._section() != FRAME:
                self.page.markup.append(data)
        elif not any(map(_is_unseen, self.open)):
            is_timing = any("timing" in _classes(element) for element in self.open)
            self._block.append("(time)" if is_timing else data)

    def end_block(self) -> None:
        text, self._block = "".join(self._block), []
        if not text.strip():
            return
        tags = {element.tag for element in self.open}
        section = self.page.sections.setdefault(self._section(), Section())
        if "pre" in tags:
            section.sentences += [line.rstrip() for line in text.split("\n") if line.strip()]
            return
        # Outside a number, a no-break space is only formatting.
        text, tied = re.subn(r"(?<!\d)\xa0|\xa0(?!\d)", " ", text)
        self.page.markup += ["no-break space"] * tied * ("main" in tags)
        text = re.sub(r"[ \t\r\n]+", " ", text).strip()
        section.sentences += [text] if "tr" in tags else _SENTENCE_END.split(text)
        if tags & _HEADINGS and not section.title:
            section.title = text

    def _image(self, attributes: dict[str, str]) -> None:
        if "dark-theme" in attributes.get("class", ""):  # the same picture again
            return
        if attributes.get("src", "").startswith("data:image/"):
            self.page.pictures.append(attributes["src"])
        if alt := attributes.get("alt"):
            self.end_block()
            self._block.append(f"[{alt}]")
            self.end_block()

    def _section(self) -> str:
        if not any(element.tag == "main" for element in self.open):
            return FRAME
        named = [a["id"] for tag, a in self.open if tag == "section" and a.get("id")]
        return named[-1] if named else TOP


def _classes(element: Element) -> list[str]:
    return element.attributes.get("class", "").split()


def _is_unseen(element: Element) -> bool:
    """The table of contents only repeats the headings."""
    return element.tag in _UNSEEN or element.attributes.get("role") == "doc-toc"
