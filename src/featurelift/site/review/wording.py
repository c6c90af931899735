"""Two versions of a section, compared by sentence and then by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from featurelift.site.review.reading import LINK, without_links

ALIKE = 0.4  # sentences that share less are not one sentence edited
# A number is one word, whatever groups its digits.
_WORD = re.compile(rf"{LINK}\S+|\d+(?:[.,\xa0\u202f]\d+)*|\w+|\s+|.")


class Piece(NamedTuple):
    kind: Literal["kept", "removed", "added"]
    text: str


Edit = list[Piece]


def edits(old: list[str], new: list[str]) -> list[Edit]:
    found: list[Edit] = []
    for tag, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        before, after = old[start:end], new[first:last]
        if tag == "equal":
            continue
        if len(before) == len(after):  # such as a table's rows, each with a new number
            found += map(_by_word, before, after, strict=True)
        else:
            found.append(_by_word("\n".join(before), "\n".join(after)))
    return found


def _by_word(old: str, new: str) -> Edit:
    before, after = _WORD.findall(old), _WORD.findall(new)
    # Comparing takes quadratic time, which only the heuristic for common words tames.
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > 1000)
    shared = sum(_letters(before[a : a + size]) for a, _, size in matcher.get_matching_blocks())
    if shared < ALIKE * min(_letters(before), _letters(after)):
        return [piece for piece in (Piece("removed", old), Piece("added", new)) if piece.text]
    return [piece for piece in _pieces(matcher, before, after) if piece.text]


def _letters(words: list[str]) -> int:
    return sum(len(word) for word in words if word.isalnum())


def _pieces(matcher: SequenceMatcher[str], before: list[str], after: list[str]) -> Iterator[Piece]:
    removed = added = ""
    for tag, start, end, first, last in matcher.get_opcodes():
        old, new = "".join(before[start:end]), "".join(after[first:last])
        # A space between two changed words belongs to the change.
        if tag != "equal" or (old == " " and (removed or added) and end < len(before)):
            removed, added = removed + old, added + new
            continue
        yield from (Piece("removed", removed), Piece("added", added))
        yield Piece("kept", without_links(old))
        removed = added = ""
    yield from (Piece("removed", removed), Piece("added", added))
