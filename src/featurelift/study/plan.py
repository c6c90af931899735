"""From a table to everything that the models need. Every refusal happens here, before any fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from featurelift.arrays import Ints
from featurelift.errors import FeatureliftError
from featurelift.evaluation import splits
from featurelift.study.copies import near_copies
from featurelift.study.leaks import giveaways
from featurelift.study.outcomes import Outcome
from featurelift.study.roles import why_unusable
from featurelift.study.target import MIN_ROWS, read_outcome
from featurelift.tables import Finding, Schema, Source, Table, clean_frame, find_column
from featurelift.tables.dates import PARTS, date_part
from featurelift.tables.names import to_names
from featurelift.tables.units import joined, same_rows

SMALL_TABLE = 2_000
FEW_MINORITY_ROWS = 250
FEW_UNITS = 100
MIN_GROUPS = 5


@dataclass(frozen=True)
class Input:
    """Where a column of the models' table comes from."""

    source: str
    part: str | None = None


@dataclass(frozen=True)
class Plan:
    source: Source
    schema: Schema  # of the columns that are used
    rows_read: int
    columns_read: int
    target: str
    group: str | None
    time: str | None
    outcome: Outcome
    X: pd.DataFrame
    inputs: dict[str, Input]
    rows: splits.Rows  # its `y` are the outcome's strata
    folds: list[splits.Fold]
    findings: list[Finding]

    @property
    def date_parts(self) -> dict[str, tuple[str, str]]:
        return {name: (each.source, each.part) for name, each in self.inputs.items() if each.part}


def make_plan(
    table: Table,
    target: str,
    *,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    group: str | None = None,
    time: str | None = None,
    task: str | None = None,
    positive: str | None = None,
) -> Plan:
    frame, names, columns = table.frame, list(table.frame), dict(table.schema.columns)
    target = find_column(target, names)
    drop, keep = ([find_column(name, names) for name in given] for given in (drop, keep))
    group, time = (None if name is None else find_column(name, names) for name in (group, time))
    if target in (*drop, *keep, group, time):
        raise FeatureliftError(f"Column {target!r} is the target and cannot have another role.")

    undated = pd.Series(False, frame.index) if time is None else _undated(time, frame[time])
    outcome, kept, about_target = read_outcome(target, frame[~undated], task, positive)
    if undated.any() or not kept.all():
        frame = frame[~undated][kept].reset_index(drop=True)
    y = outcome.strata

    left_out = dict.fromkeys(drop, "dropped")
    if group is not None:
        left_out[group] = "group"
    if time is not None and columns[time].kind != "date":
        left_out[time] = "time"
    # Copies of rows would disguise an id; but among a few distinct rows anything looks like one.
    distinct = frame[~pd.Series(same_rows(frame)).duplicated()]
    judged = distinct if len(distinct) >= 50 and frame.shape[1] > 2 else frame
    for name in [name for name in names if name not in (target, *left_out)]:
        reason = why_unusable(name, judged[name], columns[name])
        if reason and (name not in keep or reason in ("empty", "constant")):
            left_out[name] = reason
        elif reason == "repeated-id" and columns[name].kind == "number":
            as_levels = clean_frame(frame[[name]], category=[name])
            frame, columns = frame.assign(**as_levels.frame), columns | as_levels.schema.columns
    used = [name for name in names if name != target and name not in left_out]
    X, inputs = _inputs(frame[used], names, time)
    if not inputs:
        reasons = ", ".join(f"{name!r}: {why}" for name, why in list(left_out.items())[:5])
        raise FeatureliftError(
            f"No column is left to predict {target!r} from"
            + (f" ({reasons}). --keep COLUMN uses one anyway." if reasons else ".")
        )

    unit, about_units = _units(frame[used], y, None if group is None else frame[group])
    moments = None if time is None else frame[time].factorize(sort=True)[0]
    rows = splits.Rows(y, unit, moments, grouped=group is not None)
    folds = _folds(rows, outcome.y, group, time)
    findings = [
        *(Finding("leak", name) for name in giveaways(frame[used], outcome, rows)),
        *(Finding(left_out[name], name) for name in names if name in left_out),
        *(finding for finding in table.findings if finding.column not in left_out),
        *(Finding("date-parts", name) for name in used if columns[name].kind == "date"),
        *(
            Finding("missing-values", name, int(n))
            for name, n in frame[used].isna().sum().items()
            if n
        ),
        *([Finding("missing-time", time, int(undated.sum()))] if undated.any() else []),
        *about_target,
        *about_units,
    ]
    return Plan(
        source=table.source,
        schema=replace(table.schema, columns=columns).only(used),
        rows_read=len(table.frame),
        columns_read=len(names),
        target=target,
        group=group,
        time=time,
        outcome=outcome,
        X=X,
        inputs=inputs,
        rows=rows,
        folds=folds,
        findings=findings,
    )


def _undated(name: str, column: pd.Series) -> pd.Series:
    if column.dtype.kind not in "ifM" or column.nunique() < 2:
        raise FeatureliftError(
            f"--time needs a column of dates or numbers that vary, and {name!r} is not one."
        )
    return column.isna()


def _inputs(
    frame: pd.DataFrame, taken: list[str], time: str | None
) -> tuple[pd.DataFrame, dict[str, Input]]:
    """The columns as the models see them: numbers, categories, and dates in parts."""
    values, inputs = {}, {}
    for name, column in frame.items():
        if column.dtype.kind != "M":
            values[name], inputs[name] = column, Input(name)
            continue
        # When testing on the future, its years are ones that training has not seen.
        for part in PARTS[name == time :]:
            if (numbers := date_part(column, part)).nunique() > 1:
                taken = to_names([*taken, f"{name}_{part}"])
                values[taken[-1]], inputs[taken[-1]] = numbers, Input(name, part)
    return pd.DataFrame(values, copy=False), inputs


def _units(frame: pd.DataFrame, y: Ints, groups: pd.Series | None) -> tuple[Ints, list[Finding]]:
    """Rows that must stay together: copies, near-copies, and the members of a group."""
    unit = np.arange(len(frame))
    if groups is not None:
        codes = groups.factorize()[0]
        unit = pd.factorize(np.where(codes < 0, -1 - unit, codes))[0]
    same = same_rows(frame)
    first = np.unique(same, return_index=True)[1]
    repeats = len(frame) - len(first)
    natural = [Finding("natural-repeats", count=repeats)] * bool(repeats)
    if repeats and splits.repeats_are_natural(frame, len(first)):
        return unit, natural
    findings = [Finding("duplicates", count=repeats)] * bool(repeats)
    if (near := near_copies(frame.iloc[first] if repeats else frame, y[first])) is not None:
        same = near[same]
        findings.append(Finding("near-copies", count=len(first) - int(near.max()) - 1))
    if groups is None or not findings:
        return same if groups is None else unit, findings
    merged = joined(unit, same)
    # Rows that coincide across most groups are common cases, not copies.
    return (merged, findings) if merged.max() + 1 >= (unit.max() + 1) / 4 else (unit, natural)


def _folds(
    rows: splits.Rows, y: np.ndarray, group: str | None, time: str | None
) -> list[splits.Fold]:
    if group is not None and rows.units < MIN_GROUPS:
        raise FeatureliftError(
            f"--group needs at least {MIN_GROUPS} separate groups, and {group!r} has {rows.units}."
        )
    if group is None and rows.units < MIN_ROWS / 2:
        raise FeatureliftError(f"Too few rows: only {rows.units} differ from one another.")
    small = (
        len(rows.y) < SMALL_TABLE
        or rows.units < FEW_UNITS
        or np.count_nonzero(rows.y) < FEW_MINORITY_ROWS
    )
    folds = splits.make_folds(rows, splits.FOLDS if small else 1)
    tested = np.concatenate([test for _, test in folds] or [np.zeros(1, dtype=np.intp)])
    if not np.ptp(y[tested]) or rows.take(tested).units < 2:
        by = " and ".join(repr(name) for name in (group, time) if name is not None)
        raise FeatureliftError(
            f"A split that respects {by or 'duplicate rows'} leaves only one class or value "
            "to train on or to test on."
        )
    return folds
