"""The search: add the formula that is worth most, while one is worth anything."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from featurelift.fitting.climbing import best_tuned, climbed, ranked, varied
from featurelift.fitting.families.distances import distances, nearest_centres
from featurelift.fitting.families.growth import unions
from featurelift.fitting.families.laws import monomials, sums
from featurelift.fitting.families.pairs import pairs
from featurelift.fitting.families.scene import Columns, Family, Scene
from featurelift.fitting.families.triples import triples
from featurelift.fitting.judge import MATTERS, Judge
from featurelift.fitting.refining import refined, shortened
from featurelift.fitting.state import MAJOR, State, is_major_step
from featurelift.formulas.editing import is_condition
from featurelift.formulas.tree import Formula, apply

EVERY_TURN: tuple[Family, ...] = (pairs, monomials, sums)
FIRST_TURN: tuple[Family, ...] = (triples, distances, nearest_centres)
CLIMBS, STEPS = 3, 4  # fewer of both where little is to be gained
BEHIND = 0.55  # a seed with less than this share of the best one's gain waits for a later turn
TRIALS = 4
EARLY = 2  # so many formulas get a search each, since a law may take in the others' columns
STILL = 0.4  # of the best finalist's worth, which a runner-up has to keep
SPARE_TURNS = 3
DECISIVE = 0.4  # of the loss that the worthiest trial leaves


@dataclass(eq=False)
class Search:
    columns: Columns
    judge: Judge
    given: Sequence[Formula]
    aim: float = math.inf  # a trial that leaves more loss than this is not worth refining
    refused: set[frozenset[str]] = field(default_factory=set)
    # Those of the last search, with their worths.
    runners_up: dict[Formula, float] = field(default_factory=dict)

    def found(self, state: State) -> list[Formula]:
        return [formula for formula in state.terms if formula not in self.given]

    def steps(self, state: State, limit: int) -> Iterator[State]:
        """Ever better models."""
        failed = False
        for turn in range(limit + SPARE_TURNS):
            if (
                len(self.found(state)) >= limit
                or state.fit.losses.sum() <= MATTERS * state.guessing
            ):
                return
            refused = len(self.refused)
            better = self._with_a_runner_up(state) or self._improved(
                state, EVERY_TURN + FIRST_TURN * (turn == 0)
            )
            if not better and state.has_curves and self.found(state):
                better = self._improved(state, (), self._hidden_by_curves(state))
            if better:
                state, failed = better, False
                yield state
            elif failed or len(self.refused) == refused:
                return
            else:
                failed = True

    def with_formula(self, state: State, formula: Formula) -> State | None:
        """The state with this formula or a better form of it, if it is worth anything."""
        return self._with_best(state, self._scene(state), [formula], ())

    def finished(self, state: State) -> State:
        """Later formulas may have made an earlier one needless, or shown a better form of it."""
        for formula in self.found(state)[:-1]:
            without = state.changed(removed=[formula])
            if state.fit.evidence - without.fit.evidence < self.judge.prices.of(formula):
                state = without.settled()
            elif is_major_step(without.fit, state.fit):
                without = without.settled()  # or the curves that it took over would count for it
                state = refined(
                    without, self._scene(without), state.ending_with(formula), self.judge
                )
        state = self._joined(state)
        for formula in self.found(state):
            state = shortened(state, formula)
        return state

    def _joined(self, state: State) -> State:
        """Two like terms with one slope are one sum, which no score test would call for."""
        parts = self.found(state)
        if len(parts) != 2 or not all(state.fit.is_straight(state.terms[part]) for part in parts):
            return state
        total = apply("+", *parts)
        if not self.judge.prices.allows(total):
            return state
        trial = state.changed([total], parts)
        return trial if self.judge.worth(state, trial, parts) > 0 else state

    def _scene(self, state: State) -> Scene:
        return Scene(self.columns, state.fit, list(state.terms))

    def _hidden_by_curves(self, state: State) -> list[Formula]:
        """Curves can imitate a law well enough to hide it from a score test."""
        scene = self._scene(state.without_curves())
        seeds = varied(best_tuned(pairs(scene), scene, self.judge.prices, 3))
        hints = [
            seed for seed in islice(seeds, CLIMBS) if frozenset(seed.columns) not in self.refused
        ]
        sharper = [
            edge
            for f in hints
            if not is_condition(f)
            for edge in scene.scorer.sharp_edges(scene.sample.quantity(f))
        ]
        return hints + list(ranked(sharper, scene, self.judge.prices))[:2]

    def _improved(
        self, state: State, families: Sequence[Family], hints: Sequence[Formula] = ()
    ) -> State | None:
        """The state with one more formula, or with one in place of those that it takes in."""
        scene, prices = self._scene(state), self.judge.prices
        proposed = [formula for family in families for formula in family(scene)]
        proposed = [
            formula for formula in proposed if frozenset(formula.columns) not in self.refused
        ]
        seeds = list(islice(varied(best_tuned(proposed, scene, prices, 4)), CLIMBS))
        gains = dict(zip(seeds, scene.scorer.gains(seeds), strict=True))
        least = BEHIND * max(gains.values(), default=0)
        hopeful = [seed for seed in seeds if gains[seed] > max(least, 0.4 * prices.of(seed))]
        is_major = (
            max(gains.values(), default=0) > MAJOR * state.fit.losses.sum() / state.fit.dispersion
        )
        count, steps = (CLIMBS, STEPS) if is_major else (CLIMBS - 1, STEPS // 2)
        paths = [climbed(seed, scene, prices, steps) for seed in hopeful[:count]]
        finalists = ranked([path[0] for path in paths], scene, prices)
        finalists |= ranked([f for path in paths for f in (*path[:2], path[-1])], scene, prices)
        options = [f for f, worth in finalists.items() if worth > -0.5 * prices.of(f)][:TRIALS]
        options += (
            hints
            or [f for f, worth in ranked(unions(scene), scene, prices).items() if worth > 0][:3]
        )
        if hopeful and not state.has_curves:
            # A score test understates an exact law, so a shorter likeness of it may rank higher.
            readable = list(ranked(proposed, scene, prices))
            options.append(readable[scene.scorer.gains(readable).argmax()])
        self.runners_up = {best: finalists[best] for best, *_ in paths if best in finalists}
        return self._with_best(state, scene, options, hopeful)

    def _with_a_runner_up(self, state: State) -> State | None:
        """A finalist that the last winner took little from needs no new search."""
        waiting, self.runners_up = self.runners_up, {}
        if len(self.found(state)) < EARLY or not waiting:
            return None
        scene = self._scene(state)
        least = max(STILL * max(waiting.values()), 0)
        worths = ranked(waiting, scene, self.judge.prices)
        options = [formula for formula, worth in worths.items() if worth > least]
        self.runners_up = {f: waiting[f] for f in options[1:]}
        return self._with_best(state, scene, options[:1], ())

    def _with_best(
        self, state: State, scene: Scene, options: Sequence[Formula], hopeful: Sequence[Formula]
    ) -> State | None:
        prices = self.judge.prices
        trials = [
            trial for formula in dict.fromkeys(options) for trial in self._trials(state, formula)
        ]
        for worth, trial in _best_first(trials)[:2]:
            if worth < -0.4 * prices.of(trial.newest) or trial.fit.losses.sum() > self.aim:
                break
            replaced = [formula for formula in state.terms if formula not in trial.terms]
            without = state.without(replaced) if replaced else state
            trial = refined(without, self._scene(without) if replaced else scene, trial, self.judge)
            if self.judge.worth(state, trial, replaced) > 0:
                if self.judge.holds(state, trial):
                    return trial.settled()
                self.refused |= {frozenset(formula.columns) for formula in (trial.newest, *hopeful)}
        return None

    def _trials(self, state: State, formula: Formula) -> Iterator[tuple[float, State]]:
        if formula in state.terms:
            return
        trial = state.changed([formula])
        yield (worth := self.judge.worth(state, trial)), trial
        parts = [part for part in self.found(state) if set(part.columns) <= set(formula.columns)]
        if parts and worth > -self.judge.prices.of(formula):
            trial = trial.changed(removed=parts)
            yield self.judge.worth(state, trial, parts), trial


def _best_first(trials: Sequence[tuple[float, State]]) -> list[tuple[float, State]]:
    """By worth, except that a formula which does the whole job goes before a shorter half of it."""
    by_worth = sorted(trials, key=lambda each: -each[0])
    enough = DECISIVE * by_worth[0][1].fit.losses.sum() if trials else 0
    return sorted(by_worth, key=lambda each: each[0] <= 0 or each[1].fit.losses.sum() >= enough)
