"""Sales of many shops, each with an effect of its own."""

import numpy as np
import pandas as pd


def shops(seed=0, rows=4000, count=400):
    """The table, each row's shop effect, and the generator. `rent` is fixed by the shop."""
    rng = np.random.default_rng(seed)
    shop = rng.integers(count, size=rows)
    X = pd.DataFrame(rng.uniform(1, 3, (rows, 2)), columns=["a", "b"])
    X = X.assign(shop=[f"s{each}" for each in shop], rent=rng.random(count)[shop])
    return X, rng.normal(size=count)[shop], rng


def numbered_shops(numbers=None, **sizes):
    """The number stands after `rent`, so that it cannot win by coming first."""
    X, effect, rng = shops(**sizes)
    shop = X.pop("shop").str[1:].astype(int).to_numpy()
    return X.assign(shop=shop if numbers is None else numbers[shop]), effect, rng
