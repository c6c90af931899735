"""The files that the exercises and the playground fetch."""

import dataclasses
import json

from featurelift.lessons.tutorial.playground import Dataset, Playground, draw
from featurelift.site.cache import Files

FOLDER = "assets/play/data"
_THUMBNAIL_ROWS = 220


def files(playground: Playground) -> Files:
    """A CSV for each dataset, and a catalogue with all else that the playground shows."""
    datasets = playground.datasets
    catalogue = {name: _entry(dataset) for name, dataset in datasets.items()}
    return {
        f"{FOLDER}/catalogue.json": json.dumps(catalogue, separators=(",", ":")).encode(),
        **{
            f"{FOLDER}/{name}.csv": dataset.pool.to_csv(index=False, lineterminator="\n").encode()
            for name, dataset in datasets.items()
        },
    }


def _entry(dataset: Dataset) -> dict[str, object]:
    few = draw(dataset.pool, 0, _THUMBNAIL_ROWS).table
    plane = few.iloc[:, :2]
    percents = (100 * (plane - plane.min()) / (plane.max() - plane.min())).round().astype(int)
    return {
        "most_rows": len(dataset.pool),
        "most_noise": dataset.most_noise,
        "reference": dataclasses.asdict(dataset.reference),
        "answer": dataset.answer,
        "thumbnail": [rows.to_numpy().tolist() for _, rows in percents.groupby(few["label"])],
    }
