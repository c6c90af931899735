from xml.etree import ElementTree

import matplotlib as mpl

from featurelift.rendering import marks
from featurelift.rendering.locale import Locale
from featurelift.rendering.style import canvas, styled, to_svg


@styled()
def drawn(label):
    figure, axes = canvas(Locale("ru"), label)
    axes.plot([0, 1], [0, 1])
    return to_svg(figure)


def test_labels_stay_text_and_ticks_follow_the_language():
    label = "$a$ <script> 1.23456 列"
    texts = set(ElementTree.fromstring(drawn(label)).itertext())
    assert {label, "0,5"} <= texts


def test_a_figure_is_the_same_whatever_the_users_settings():
    plain = drawn("x")
    with mpl.rc_context({"lines.linewidth": 9}):
        assert drawn("x") == plain
        assert mpl.rcParams["lines.linewidth"] == 9


def test_classes_differ_by_shape_as_well_as_colour():
    assert len({marks.marker(label) for label in range(8)}) == 8
    assert len({(marks.colour(label), marks.marker(label)) for label in range(20)}) == 20
