"""Cuts a page into what a hit can open: its top, each section, and each hint or answer."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "summary"}
_INLINE = {"a", "abbr", "b", "code", "del", "em", "i", "kbd", "mark", "span", "strong", "sub", "u"}
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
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


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts = [_Part()]
        # For each open element: its tag, its part, and where its text goes, if anywhere.
        self._open: list[tuple[str, _Part, list[str] | None]] = [
            ("", self.parts[0], self.parts[0].prose)
        ]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _VOID:
            self._end_word(tag)
            return
        _, part, sink = self._open[-1]
        attributes = dict(attrs)
        classes = (attributes.get("class") or "").split()
        if sink is None or tag in _SKIPPED_TAGS or _SKIPPED_CLASSES.intersection(classes):
            sink = None
        elif tag in ("section", "details") and (anchor := attributes.get("id")):
            self.parts.append(part := _Part(anchor, part))
            sink = part.prose
        elif tag in ("pre", "table"):
            sink = part.code_and_tables
        elif tag in _HEADINGS and not part.title:
            sink = part.title
        self._open.append((tag, part, sink))
        self._end_word(tag)

    def handle_endtag(self, tag: str) -> None:
        for depth in reversed(range(len(self._open))):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break
        self._end_word(tag)

    def handle_data(self, data: str) -> None:
        if (sink := self._open[-1][2]) is not None:
            sink.append(data)

    def _end_word(self, tag: str) -> None:
        if tag not in _INLINE:
            self.handle_data(" ")


def _joined(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())
