"""model.py: a model as pandas and numpy code that a person can read."""

import textwrap

from featurelift.arrays import Floats
from featurelift.formulas.additive import Curve, Link, Term, name_of
from featurelift.formulas.bounds import held
from featurelift.formulas.model import Model
from featurelift.formulas.numpy_code import ACCESSORS, expression
from featurelift.formulas.python import reader_source
from featurelift.formulas.standalone import source_of
from featurelift.tables.columns import places_among

_MODULE = '''\
"""A model made by featurelift. `predict(df)` scores a table like the one studied."""

{imports}

TARGET = {target!r}
{classes}

def predict(df: pd.DataFrame) -> pd.DataFrame:
    """{answer}"""
    score = np.tile({intercept}, (len(df), 1)) + sum(terms(df).values())
{response}

def terms(df: pd.DataFrame) -> dict[str, np.ndarray]:
    """What each term adds to each row's score, the most important first."""
    table = read_columns(df)

{accessors}
    with np.errstate(all="ignore"):
        return {{
{terms}        }}


def curve(x, knots, values, missing):
    """Straight between the knots and flat beyond them."""
    lines = [np.interp(x, knots, line) for line in np.reshape(values, (len(knots), -1)).T]
    return np.where(np.isfinite(x)[:, None], np.column_stack(lines), missing)


def effects(cells, levels, missing, other):
    """`other` is for a level that is rare or new."""
    return np.vstack([*levels.values(), missing, other])[places_among(list(levels), cells)]


{reader}

# The rest reads cells however they are spelled, and is the same for every table.


{helpers}'''

_NUMBER = '    return pd.DataFrame({{"prediction": {}}}, index=df.index)\n'
_CLASSES = """\
    chances = np.exp(score - score.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    result = pd.DataFrame(chances, df.index, [f"probability_{name}" for name in CLASSES])
    result.insert(0, "prediction", np.array(CLASSES, dtype=object)[chances.argmax(axis=1)])
    return result
"""
_BOUNDED = "    score = held(score, {})  # levels off at the target's bounds\n"
_RESPONSES: dict[Link, tuple[str, str]] = {
    "identity": ("The terms add up to the prediction.", _NUMBER.format("score[:, 0]")),
    "log": (
        "The terms add up to the logarithm of the prediction, which has a ceiling.",
        _NUMBER.format("np.exp(np.minimum(score[:, 0], CEILING))"),
    ),
    "logit": (
        "The terms add up to the log odds of the second class.",
        "    score = np.hstack([np.zeros_like(score), score])\n" + _CLASSES,
    ),
    "softmax": ("The terms add up to a score for each class.", _CLASSES),
}


def to_python(model: Model) -> str:
    """Users' text enters only through `repr`, so it stays text."""
    additive = model.additive
    reader, uses = reader_source(
        [t.formula for t in additive.terms], model.schema, model.date_parts
    )
    answer, response = _RESPONSES[additive.link]
    if additive.bounds:
        limits = (f"{name}={_number(x)}" for name, x in additive.bounds._asdict().items())
        response = _BOUNDED.format(", ".join(limits).replace("inf", "np.inf")) + response
        uses = [*uses, held]
    imports, helpers = source_of([*uses, places_among])
    return _MODULE.format(
        imports=imports,
        target=model.target,
        classes=f"CLASSES = {list(model.classes)!r}\n" if model.classes else "",
        answer=answer,
        intercept=_scores(additive.intercept),
        response=response.replace("CEILING", repr(additive.ceiling)),
        accessors=ACCESSORS,
        terms=textwrap.indent("".join(map(_term, additive.terms)), " " * 12),
        reader=reader,
        helpers=helpers,
    )


def _term(term: Term) -> str:
    if isinstance(term, Curve):
        call, first = "curve", expression(term.formula, strict=True)
        lists = [_listed("knots=[", list(map(_number, term.knots)), "]")]
        lists += [_listed("values=[", list(map(_scores, term.values)), "]")]
        last = f"missing={_scores(term.missing)},"
    else:
        call, first = "effects", f"table[{term.name!r}]"
        pairs = [
            f"{level!r}: {_scores(x)}" for level, x in zip(term.levels, term.values, strict=True)
        ]
        lists = [_listed("levels={", pairs, "}")]
        last = f"missing={_scores(term.missing)},\nother={_scores(term.other)},"
    arguments = textwrap.indent("\n".join([f"{first},", *lists, last]), "    ")
    return f"{name_of(term)!r}: {call}(\n{arguments}\n),\n"


def _listed(opening: str, items: list[str], closing: str) -> str:
    """On one line if it fits, and otherwise in filled lines."""
    if len(line := f"{opening}{', '.join(items)}{closing},") <= 84:
        return line
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) > 78:
            lines.append("")
        lines[-1] += f"{item}, "
    return "\n".join([opening, *(f"    {line.rstrip()}" for line in lines), f"{closing},"])


def _scores(values: Floats) -> str:
    return _number(values[0]) if len(values) == 1 else f"[{', '.join(map(_number, values))}]"


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0") if abs(value) < 1e15 else repr(float(value))
