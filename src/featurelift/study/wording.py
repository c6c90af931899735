"""Users' labels made fit to show: in the page's language, short, and still distinct."""

from collections.abc import Sequence
from os.path import commonprefix

from featurelift.rendering.locale import Locale
from featurelift.study.result import Study
from featurelift.tables.limits import MIN_CELL


def class_names(study: Study, locale: Locale) -> list[str]:
    named = [name for name, rows in study.classes.items() if rows >= MIN_CELL]
    numbers = range(1, len(study.classes) - len(named) + 1)
    return named + [locale.text("study.figure.small_class", number=number) for number in numbers]


def short(text: str, width: int) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= width else text[: width - 1] + "…"


def short_and_distinct(labels: Sequence[str], width: int) -> list[str]:
    """Labels that start alike lose their start instead of their end."""
    cut = [short(label, width) for label in labels]
    for alike in {label for label in cut if cut.count(label) > 1}:
        places = [place for place, label in enumerate(cut) if label == alike]
        shared = commonprefix([labels[place] for place in places])  # noqa: RUF071
        start = max(shared.rfind(" ", 0, -1) + 1, len(shared) - width // 2)
        for place in places:
            cut[place] = short("…" + labels[place][start:], width)
    return [
        label if cut.count(label) == 1 else f"{label} ({place + 1})"
        for place, label in enumerate(cut)
    ]
