"""Find, install and run Quarto."""

from featurelift.rendering.quarto.finder import find, identity
from featurelift.rendering.quarto.program import Quarto

__all__ = ["Quarto", "find", "identity"]
