"""Draws in the site's style, in one language, and saves as SVG."""

import re
import sys
from collections.abc import Iterator

from matplotlib.figure import Figure

from featurelift.rendering.style import styled, to_svg
from featurelift.site.cache import Files
from featurelift.site.steps.execution import Call
from featurelift.site.steps.step import FILES


def carry_out(call: Call) -> Files:
    step, files = call.step, {}
    with styled():
        declaration, drawn = call.run()
        for each in drawn if isinstance(drawn, Iterator) else [(declaration.name, drawn)]:
            name, picture = each if isinstance(each, tuple) and len(each) == 2 else ("", each)
            figure = getattr(picture, "figure", None)  # Axes and seaborn's grids have one too
            if not isinstance(figure, Figure) or not re.fullmatch(r"\w[\w.-]*", str(name)):
                raise declaration.error(
                    "must return a matplotlib Figure, or yield pairs of a name and a Figure."
                )
            address = f"{FILES}{step.language}/figures/{step.lesson.address(name)}.svg"
            if address in files:
                raise declaration.error(f"yields two figures named '{name}'.")
            files[address] = to_svg(figure)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    return files
