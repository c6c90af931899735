"""The live exercise under each puzzle, on the article's own training and test rows."""

from featurelift.lessons import Exercise, exercise
from featurelift.lessons.tutorial.rings import Rings
from featurelift.lessons.tutorial.two_rings import TwoRings
from featurelift.lessons.tutorial.xor import Xor


@exercise
def xor(xor: Xor) -> Exercise:
    return Exercise(*xor.puzzle.split())


@exercise
def rings(rings: Rings) -> Exercise:
    # It opens on a pair of columns that keeps the rings' secret.
    return Exercise(*rings.puzzle.split(), axes=["features_1", "features_3"])


@exercise
def two_rings(two_rings: TwoRings) -> Exercise:
    return Exercise(*two_rings.puzzle.split())
