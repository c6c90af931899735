"""The files that the playground fetches."""

import dataclasses
import json

from featurelift.lessons import files
from featurelift.lessons.tutorial.playground import Dataset, Playground, draw

FOLDER = "assets/play/data"
_THUMBNAIL_ROWS = 220


@files("playground")
def catalogue_and_pools(playground: Playground) -> dict[str, bytes]:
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
