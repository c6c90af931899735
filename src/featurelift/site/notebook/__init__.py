"""Turns a page, filled in with `notebook` true, into a Jupyter notebook that stands alone."""

import json
import re
from typing import Any

from featurelift.site.cache import Files
from featurelift.site.notebook.needs import preparation
from featurelift.site.notebook.prose import Origin, Prose
from featurelift.site.project import Project

__all__ = ["Origin", "from_article"]

_CODE_CELL = re.compile(r"^```\{cell\}\n(.*?)\n```$", re.MULTILINE | re.DOTALL)


def from_article(article: str, origin: Origin, project: Project, published: Files) -> bytes:
    """`published` holds the files that the page puts on the site."""
    parts = _CODE_CELL.split(article)
    prose = Prose("\n".join(parts[::2]), origin)
    cells: list[dict[str, Any]] = []
    for position, part in enumerate(parts):
        if position % 2:
            cells.append(_cell("code", part))
        else:
            sections = re.split(r"(?=^<a id=)", prose.for_jupyter(part), flags=re.MULTILINE)
            cells += [_cell("markdown", text) for text in sections if text.strip()]
    note, code = preparation(parts[1::2], origin, project, published)
    first = [_cell("markdown", prose.for_jupyter(note))] if note else []
    if code:  # folded, since it is mostly packed data
        first.append(_cell("code", code) | {"metadata": {"jupyter": {"source_hidden": True}}})
    cells[1:1] = first  # under the title
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
            "featurelift": {"language": origin.locale.code},
        },
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)],
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _cell(kind: str, text: str) -> dict[str, Any]:
    cell = {"cell_type": kind, "metadata": {}, "source": text.strip().splitlines(keepends=True)}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})
