import numpy as np
import pytest
from sklearn.model_selection import ParameterGrid, StratifiedKFold, train_test_split

from benchmarks.plain_grid import plain_search
from featurelift.evaluation.logistic import fit_limits
from featurelift.lessons.tutorial.data.geometry import make_rings
from featurelift.lessons.tutorial.grid import search_grid, source_grid
from featurelift.lessons.tutorial.tuning import distinct_model


@pytest.fixture(scope="module")
def training():
    table = make_rings([0], {"B": 2.5, "A": 2.0}, seed=0)
    X, _, y, _ = train_test_split(
        table.drop(columns="label"), table["label"], test_size=0.2, random_state=42
    )
    return X.to_numpy(), y.eq("B").to_numpy()


@pytest.mark.filterwarnings("ignore")  # the plain search warns about nearly every candidate
def test_scores_and_refusals_equal_plain_grid_search(training):
    grid = source_grid()
    candidates = ParameterGrid(grid)
    sample = [candidates[i] for i in np.random.default_rng(0).choice(len(candidates), 300)]
    folds = list(StratifiedKFold(5).split(*training))
    expected = plain_search(sample).fit(*training).cv_results_["mean_test_score"]
    assert [distinct_model(c) is None for c in sample] == np.isnan(expected).tolist()
    assert np.isfinite(expected).sum() > 50
    for candidate, score in zip(sample, expected, strict=True):
        if np.isfinite(score):
            # Every limit is searched, so that reused fits are compared too.
            narrow = {name: [value] for name, value in candidate.items()}
            found = search_grid(narrow | {"max_iter": grid["max_iter"]}, *training, folds)
            assert found.set_index("max_iter")["score"][candidate["max_iter"]] == score


def test_the_whole_grid_holds_few_distinct_models():
    candidates = ParameterGrid(source_grid())
    models = [(str(model), c["max_iter"]) for c in candidates if (model := distinct_model(c))]
    assert (len(candidates), len(models), len(set(models))) == (50_000, 13_000, 815)


def test_a_fit_is_reused_only_if_it_converged_below_the_limit(training):
    models = fit_limits({"solver": "saga"}, [10, 900, 1000], *training)
    assert models[900] is models[1000]
    assert models[10].n_iter_[0] == 10 < models[1000].n_iter_[0]
