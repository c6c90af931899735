"""What the page on machines asserts."""

from featurelift.lessons import Results, claim


@claim
def raw_misses_most_failures(r: Results) -> bool:
    return bool(r.raw.value > 0.96 and r.caught["raw"].high < 0.5)


@claim
def silence_scores_nearly_as_well(r: Results) -> bool:
    return bool(r.caught["silent"].correct == 0 and r.silent.value > r.raw.value - 0.015)


@claim
def each_law_means_failure(r: Results) -> bool:
    return all(r.table["failure"][holds].all() and holds.any() for _, holds in r.laws.items())


@claim
def laws_raise_no_false_alarm(r: Results) -> bool:
    return bool(r.justified["engineered"].value == 1)


@claim
def laws_beat_boosting(r: Results) -> bool:
    catches_more = r.caught["engineered"].value > r.caught["catboost"].value
    return bool(r.engineered.low > r.catboost.high and catches_more)


@claim
def search_finds_the_three_laws(r: Results) -> bool:
    laws = [["air_temp", "process_temp", "speed"], ["speed", "torque"], ["torque", "type", "wear"]]
    first, others = r.formula_columns[:3], r.formula_columns[3:]
    return sorted(first) == laws and all(set(columns) <= set(laws[-1]) for columns in others)


@claim
def search_lies_between(r: Results) -> bool:
    return bool(r.catboost.value < r.search.value <= r.engineered.value)


@claim
def misses_are_worn_tools(r: Results) -> bool:
    return bool(r.missed_worn > r.missed / 2 and r.worn_that_fail < 0.1)
