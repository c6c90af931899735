"""Find, install and run Quarto."""

from featurelift.rendering.quarto.finder import find, offered
from featurelift.rendering.quarto.program import Quarto

__all__ = ["Quarto", "find", "offered"]
