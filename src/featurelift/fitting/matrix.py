"""Tell the numbers from the categories in an encoded and scaled matrix."""

from collections.abc import Iterator

import numpy as np

from featurelift.arrays import Floats, Ints
from featurelift.fitting.bases import FINE_KNOTS, ROUGH_KNOTS, Basis
from featurelift.fitting.ids import Ids
from featurelift.tables.limits import COMMON_LEVELS, MAX_LEVELS

MANY_COLUMNS = 100  # past which fine shapes for each would take most of the time and memory


def terms_of(columns: Floats, min_level_rows: int) -> Iterator[tuple[Basis, list[int]]]:
    """A basis for each column, or for each run of columns that one-hot encode a category."""
    run: list[int] = []
    codes = np.zeros(columns.shape[1], dtype=np.intp)

    def finished() -> Iterator[tuple[Basis, list[int]]]:
        if len(run) == 1:
            yield Basis.of_numbers(columns[run[0]]), run
        elif run:
            yield Basis.of_levels(codes), run

    flags = [bool(((line == line.max()) ^ (line == line.min())).all()) for line in columns]
    knots = FINE_KNOTS if flags.count(False) <= MANY_COLUMNS else ROUGH_KNOTS
    for place, (values, is_flag) in enumerate(zip(columns, flags, strict=True)):
        high = values == values.max()
        if high.all():
            continue
        may_be_rare = not is_flag and len(run) >= COMMON_LEVELS // 2
        rare = _rare_levels(values, codes) if may_be_rare else None
        if not is_flag or codes[high].any():
            yield from finished()
            run, codes = [], np.zeros_like(codes)
        if is_flag:
            run.append(place)
            codes[high] = len(run)
        elif rare:
            yield rare, [place]
        else:
            yield (own := Basis.of_numbers(values, knots)), [place]
            if ids := Ids.of(values, own, min_level_rows):
                yield ids, [place]
    yield from finished()


def _rare_levels(values: Floats, common: Ints) -> Basis | None:
    """If the column counts 1, 2, 3 and so on, in any unit, on the rows with no common level."""
    if (values[common > 0] > values.min()).any():
        return None
    counts = (values - values.min()) / np.diff(np.unique(values)).min()
    if counts.max() > MAX_LEVELS or not np.allclose(counts, counts.round()):
        return None
    return Basis.of_levels(counts.round().astype(np.intp), is_rare=True)
