import tomllib

import pytest

from featurelift.errors import FeatureliftError
from featurelift.paths import TEMPLATES, catalogue_path, languages
from featurelift.rendering.locale import Locale

EN, RU = Locale("en"), Locale("ru")
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}


def test_numbers_follow_the_language():
    assert (EN.number(-1234.5), RU.number(-1234.5)) == ("−1,234.5", "−1\xa0234,5")
    assert (EN.percent(0.4881), RU.percent(0.4881)) == ("48.8%", "48,8\xa0%")
    assert (EN.percent(1.0), EN.number(2.5, 2), EN.number(2.6, 0)) == ("100%", "2.50", "3")


def test_rounding_makes_no_negative_zero_and_no_false_perfection():
    assert EN.number(-0.001, 2) == "0.00"
    assert EN.percent(0.99996) == "99.9%"


@pytest.mark.parametrize(("count", "word"), [(1, "строка"), (22, "строки"), (11, "строк")])
def test_russian_plurals(count, word):
    assert RU.plural("tutorial.table_rows", count) == f"{count} {word}"


def test_a_missing_string_or_value_is_an_error():
    with pytest.raises(FeatureliftError, match="no translation"):
        RU.text("site.no_such_key")
    with pytest.raises(FeatureliftError, match="needs a value"):
        RU.text("site.hint")


def keys(table):
    if not isinstance(table, dict) or table.keys() <= PLURAL_FORMS:
        return {()}
    # A language overrides whichever of Quarto's labels it needs to.
    return {(key, *rest) for key in table.keys() - {"quarto"} for rest in keys(table[key])}


@pytest.mark.parametrize("area", sorted({path.stem for path in TEMPLATES.glob("locale/*/*.toml")}))
def test_every_language_has_every_string(area):
    texts = (catalogue_path(code, area).read_text(encoding="utf-8") for code in languages())
    first, *others = (keys(tomllib.loads(text)) for text in texts)
    assert {key for other in others for key in other ^ first} == set()
