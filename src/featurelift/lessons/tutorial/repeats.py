"""How much of the warm-up is luck: the same models on many fresh samples."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from featurelift.lessons import Accuracy, experiment
from featurelift.lessons.tutorial.xor import Xor, classifiers, make_xor

SAMPLES = 40


@dataclass(frozen=True)
class Samples:
    count: int
    tree: Accuracy  # pooled over the test rows of all samples
    forest: Accuracy
    tree_wins: int
    forest_wins: int
    ties: int
    perfect_with_penalty: int  # samples where the product alone classifies every test row
    perfect_without_penalty: int


@experiment("samples")
def run(xor: Xor) -> Samples:
    test_rows = xor.raw.rows
    seeds = range(xor.seed + 1, xor.seed + 1 + SAMPLES)
    correct = np.array([_correct_rows(xor.rows, test_rows, seed) for seed in seeds])
    tree, forest, penalised, free = correct.T
    return Samples(
        count=SAMPLES,
        tree=Accuracy.of(int(tree.sum()), SAMPLES * test_rows),
        forest=Accuracy.of(int(forest.sum()), SAMPLES * test_rows),
        tree_wins=int((tree > forest).sum()),
        forest_wins=int((tree < forest).sum()),
        ties=int((tree == forest).sum()),
        perfect_with_penalty=int((penalised == test_rows).sum()),
        perfect_without_penalty=int((free == test_rows).sum()),
    )


def _correct_rows(rows: int, test_rows: int, seed: int) -> list[int]:
    table = make_xor(rows, seed)
    X, y = table[["x1", "x2"]].to_numpy(), (table["label"] == "B").to_numpy()
    product = X.prod(axis=1, keepdims=True)
    train, test = train_test_split(np.arange(rows), test_size=test_rows, random_state=seed)
    models = classifiers()
    attempts = [
        (models["tree"], X),
        (models["forest"], X),
        (LogisticRegression(), product),
        (models["logistic"], product),
    ]
    return [
        int((model.fit(columns[train], y[train]).predict(columns[test]) == y[test]).sum())
        for model, columns in attempts
    ]
