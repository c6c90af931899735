"""Cuts a page into what a hit can open: its top, each section, and each hint or answer."""

import re
from dataclasses import dataclass, field

from featurelift.site.elements import Element, OpenElements

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "summary"}
_INLINE = {"a", "abbr", "b", "code", "del", "em", "i", "kbd", "mark", "span", "strong", "sub", "u"}
_SKIPPED_TAGS = {"button", "nav", "script", "style", "svg", "template"}
# Widgets, measured times, the links to tables' files, and the list of lessons.
_SKIPPED_CLASSES = {"play", "play-absent", "timing", "download", "contents"}
# Half of a page's tags only colour code or lay out formulas, whose source is in the annotation.
_COLOURED_CODE = re.compile(r"(?s)<pre\b.*?</pre>")
_COLOURS = re.compile(r"</?(?:span|a)\b[^>]*>")
_FORMULA = re.compile(r"(?s)<math\b.*?(?:<annotation\b[^>]*>(.*?)</annotation>\s*</\w+>)?</math>")


@dataclass(frozen=True)
class Passage:
    anchor: str  # empty for the top of the page
    title: str
    trail: list[str]  # the titles of the page and the sections that hold it
    prose: str
    code_and_tables: str


def passages_of(html: str) -> list[Passage]:
    main = html[html.find("<main") : html.rfind("</main>")]
    main = _COLOURED_CODE.sub(lambda code: _COLOURS.sub("", code[0]), main)
    reader = _Reader()
    reader.feed(_FORMULA.sub(r"\1", main))
    reader.close()
    return [part.finished() for part in reader.parts]


@dataclass
class _Part:
    anchor: str = ""
    parent: _Part | None = None
    title: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    code_and_tables: list[str] = field(default_factory=list)

    def finished(self) -> Passage:
        title, *texts = map(_joined, [self.title, self.prose, self.code_and_tables])
        return Passage(self.anchor, title, self.trail(), *texts)

    def trail(self) -> list[str]:
        return [*self.parent.trail(), _joined(self.parent.title)] if self.parent else []


class _Reader(OpenElements):
    def __init__(self) -> None:
        super().__init__()
        self.parts = [_Part()]
        # By depth: an open element's part, and where its text goes, if anywhere.
        self._places: dict[int, tuple[_Part, list[str] | None]] = {
            0: (self.parts[0], self.parts[0].prose)
        }

    def opening(self, element: Element) -> None:
        tag, attributes = element
        self._end_word(tag)
        part, sink = self._places[len(self.open)]
        classes = attributes.get("class", "").split()
        if sink is None or tag in _SKIPPED_TAGS or _SKIPPED_CLASSES.intersection(classes):
            sink = None
        elif tag in ("section", "details") and (anchor := attributes.get("id")):
            self.parts.append(part := _Part(anchor, part))
            sink = part.prose
        elif tag in ("pre", "table"):
            sink = part.code_and_tables
        elif tag in _HEADINGS and not part.title:
            sink = part.title
        self._places[len(self.open) + 1] = part, sink

    def closing(self, element: Element) -> None:
        self._end_word(element.tag)

    def handle_data(self, data: str) -> None:
        if (sink := self._places[len(self.open)][1]) is not None:
            sink.append(data)

    def _end_word(self, tag: str) -> None:
        if tag not in _INLINE:
            self.handle_data(" ")


def _joined(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())
