"""Jinja, set up to write Quarto Markdown and to stop at anything undefined.

Comments are `<# … #>`, because `{#` opens a Quarto id.
"""

import base64
import difflib
import json
import math
import re
import string
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from numbers import Integral, Rational, Real
from typing import Any, NoReturn, Self

import jinja2
from jinja2 import meta, nodes
from jinja2.environment import TemplateModule
from jinja2.utils import missing

from featurelift.errors import FeatureliftError, MistakeAt
from featurelift.paths import TEMPLATES
from featurelift.rendering.locale import Locale, Number
from featurelift.rendering.template_files import loader, syntax_mistake

_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in string.punctuation}


def entities(value: object) -> str:
    """Any text, safe on one line of raw HTML or in an attribute: no markup, no shortcode."""
    return re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]+", " ", str(value)).translate(_ENTITIES)


def text(value: object) -> str:
    """Any text, safe in Markdown prose, a heading, a caption or a table cell."""
    return f"`<span>{entities(value)}</span>`{{=html}}"


def literal(value: object) -> str:
    """A setting's text where Quarto reads Markdown and also derives plain text from it."""
    return re.sub(r"[][\\`*_<>{}$@~^&|#]", r"\\\g<0>", str(value))


def code(value: object) -> str:
    """Like `text`, set as inline code."""
    return f"`<code>{entities(value)}</code>`{{=html}}"


def timing(shown: str) -> str:
    """A measured time, marked so that a review does not count it as a change."""
    marked = f"[{shown}]{{.timing}}"
    if isinstance(shown, Number):
        marked = Number(marked)
        marked.value = shown.value
    return marked


@dataclass(frozen=True)
class Picture:
    """An SVG figure as an `<img>` needs it. A linked one is told its theme by the page."""

    source: str
    width: int
    height: int
    linked: bool

    @classmethod
    def of(cls, svg: bytes, address: str = "") -> Self:
        """Linked from `address` or, without one, embedded."""
        points = re.findall(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)[0]
        width, height = (round(float(side) * 4 / 3) for side in points)
        source = address or f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        return cls(source, width, height, linked=bool(address))


def render(template: str, locale: Locale, /, **values: Any) -> str:
    """Fill a template of the locale's project, or else ours. An error names its file and line."""
    try:
        return _environment(locale).get_template(template).render(values)
    except jinja2.TemplateSyntaxError as error:
        raise syntax_mistake(error, _environment(locale)) from None
    except MistakeAt:
        raise
    except Exception as error:  # a template's expressions can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        places = [f"{f.filename}:{f.lineno}" for f in frames if f.filename.endswith(".j2")]
        if isinstance(error, jinja2.TemplateNotFound):
            message = f"{locale.templates / str(error.name)} is missing"
        elif places:
            message = str(error)
        else:
            raise
        # A fault inside a shared macro is usually in the call, so that comes first.
        calls = [place for place in places if str(TEMPLATES / "shared") not in place]
        if not calls and isinstance(error, FeatureliftError):
            raise  # about a catalogue, which it names
        raise FeatureliftError(": ".join([*(calls or places)[-1:], message])) from None


def calls_of(function: str, template: str, locale: Locale) -> Iterator[tuple[str, list[Any]]]:
    """The place and the literal arguments of each call, in a template and all that it takes in."""
    environment, names = _environment(locale), [template]
    for name in names:
        try:
            source, file, _ = loader(locale.templates).get_source(environment, name)
            tree = environment.parse(source)
        except jinja2.TemplateError, MistakeAt:  # rendering will report it
            continue
        names += sorted({n for n in meta.find_referenced_templates(tree) if n} - set(names))
        for call in tree.find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name == function:
                literals = [each.value for each in call.args if isinstance(each, nodes.Const)]
                yield f"{file}:{call.lineno}", literals


class _Undefined(jinja2.StrictUndefined):
    @property
    def _undefined_message(self) -> str:
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint or owner is missing:
            return super()._undefined_message
        if isinstance(owner, Mapping):
            known, problem = list(map(str, owner)), f"no value is named {name!r}"
        else:
            known = [each for each in dir(owner) if not each.startswith("_")]
            problem = f"no macro is named {name!r}"
            if not isinstance(owner, TemplateModule):  # its members are too many to list
                return f"this {type(owner).__name__} has no {name!r}{nearest(str(name), known)}"
        return f"{problem} (there are: {', '.join(known) or 'none'}){nearest(str(name), known)}"


def nearest(name: str, known: Iterable[str]) -> str:
    """The end of a message about a name that may be misspelt."""
    close = difflib.get_close_matches(name, list(known), n=1)
    return f". Did you mean '{close[0]}'?" if close else ""


def _fail(message: str) -> NoReturn:
    raise FeatureliftError(message)


def _column(locale: Locale, values: Iterable[Any], digits: int | None = None) -> list[str]:
    """The cells of a table's column, whose numbers all get the same decimals."""
    values = list(values)
    if digits is None:
        # Through text, since a float32 has digits as a float that it never had as itself.
        fractions = [v for v in values if isinstance(v, Real) and not isinstance(v, Rational)]
        digits = _decimals([float(str(v)) for v in fractions if math.isfinite(v)])
    return [_cell(locale, value, digits) for value in values]


def _decimals(numbers: list[float]) -> int:
    """All that measured values have; for computed ones, three significant digits of the least."""
    sizes = [size for number in numbers if (size := abs(round(number, 10)))]
    for digits in range(7):
        if all(math.isclose(round(size, digits), size, rel_tol=1e-14) for size in sizes):
            return digits
    return min(max(2 - math.floor(math.log10(min(sizes))), 0), 10)


def _cell(locale: Locale, value: Any, digits: int) -> str:
    """A cell of a table: a number in the page's language, a dash for a gap, or else text."""
    if str(value) in ("nan", "NaT", "<NA>", "None") and not isinstance(value, str):
        return "—"
    if isinstance(value, bool) or not isinstance(value, Real) or math.isinf(value):
        return text(value)
    return locale.number(float(value), None if isinstance(value, Integral) else digits)


def _strict(function: Callable[..., str]) -> Callable[..., str]:
    """Make an undefined argument fail by its name, not as a value of the wrong type."""

    def call(*arguments: Any, **named: Any) -> str:
        for argument in arguments:
            str(argument)
        return function(*arguments, **named)

    return call


@lru_cache(8)
def _environment(locale: Locale) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=loader(locale.templates),
        undefined=_Undefined,
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.do"],
    )
    environment.filters.update(
        entities=entities,
        text=text,
        literal=literal,
        code=code,
        timing=timing,
        quoted=lambda value: json.dumps(str(value), ensure_ascii=False),
        column=partial(_column, locale),
        number=_strict(locale.number),
        brief=_strict(locale.brief),
        percent=_strict(locale.percent),
    )
    environment.globals.update(
        set_heading=lambda *_: None,  # a lesson's page replaces it
        fail=_fail,
        lang=locale.code,
        t=locale.text,
        entry=locale.entry,
        plural=_strict(locale.plural),
    )
    return environment
