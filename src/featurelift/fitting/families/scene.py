"""What a family of candidates gets to look at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from featurelift.fitting.families import factors
from featurelift.fitting.families.factors import Factor, Factors
from featurelift.fitting.penalised import Fit
from featurelift.fitting.sample import Quantity, Sample
from featurelift.fitting.scoring import Scorer
from featurelift.formulas.tree import Formula

FOCUS = 24
MAX_SCANNED = 700


@dataclass(eq=False)
class Columns:
    """The factors of a sample's columns, each computed once."""

    sample: Sample
    _shapes: dict[str, list[Factor]] = field(default_factory=dict)

    def factors(self, name: str, pull: np.ndarray | None = None) -> Factors:
        if name not in self._shapes:
            x = self.sample.quantities.get(name)
            self._shapes[name] = list(factors.of_quantity(x)) if x else []
        levels = factors.of_levels(name, self.sample, pull)
        return Factors.of([*self._shapes[name], *levels], self.sample.rows)

    @cached_property
    def plain(self) -> dict[str, list[np.ndarray]]:
        """A line or a few levels of each column: enough to see a pure interaction."""
        sample = self.sample
        return {
            name: [x.standard.clip(-1.5, 1.5)]
            if (x := sample.quantities.get(name))
            else [factor.line for factor in islice(factors.of_levels(name, sample), 4)]
            for name in (*sample.numbers, *sample.codes)
        }

    @cached_property
    def bent(self) -> dict[str, list[np.ndarray]]:
        """The middle and the ends of each quantity."""
        return {
            name: [np.abs(x.standard) < 0.7, *((x.values > cut) for cut in x.cuts((0.12, 0.88)))]
            for name, x in self.sample.quantities.items()
        }


@dataclass(frozen=True, eq=False)
class Scene:
    columns: Columns
    fit: Fit
    chosen: list[Formula]

    @property
    def sample(self) -> Sample:
        return self.columns.sample

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.fit, self.sample)

    @cached_property
    def ranking(self) -> list[str]:
        """The columns, those that the model leans on most first."""
        weight = dict.fromkeys(self.columns.plain, 0.0)
        for basis, name in self.sample.bases.items():
            weight[name] += float((np.square(self.fit.curve(basis)) @ basis.shares).sum())
        used = {name for formula in self.chosen for name in formula.columns}
        return sorted(weight, key=lambda name: (name not in used, -weight[name]))

    @cached_property
    def leading(self) -> list[Quantity]:
        known = self.sample.quantities
        return [known[name] for name in self.ranking if name in known]

    @cached_property
    def scan(self) -> tuple[np.ndarray, np.ndarray]:
        """Centred lines that stand for the columns, the leading ones in more detail; and whose."""
        plain, bent = self.columns.plain, self.columns.bent
        owned = [(name, line) for name in self.ranking[:FOCUS] for line in bent.get(name, [])]
        owned += [(name, line) for name in self.ranking for line in plain[name]][:MAX_SCANNED]
        lines = np.array([line for _, line in owned], dtype=np.float32).reshape(
            -1, self.sample.rows
        )
        return self.scorer.centred(lines), np.array([name for name, _ in owned], dtype=object)


Family = Callable[[Scene], Iterable[Formula]]
