"""Regenerates the article's ring tables from their geometry."""

import numpy as np
import pandas as pd

from featurelift.lessons import list_functions
from featurelift.lessons.tutorial.data.sources import ring_settings


def make_rings(centres: list[float], radii: dict[str, float], seed: int) -> pd.DataFrame:
    angles = np.arange(0, 2 * np.pi, 0.01)
    rings = [
        pd.DataFrame(
            {
                "features_1": centre + radius * np.cos(angles),
                "features_2": centre + radius * np.sin(angles),
                "label": label,
            }
        )
        for centre in centres
        for label, radius in radii.items()
    ]
    table = pd.concat(rings, ignore_index=True).round(2)
    table.insert(2, "features_3", np.random.default_rng(seed).integers(0, 100, len(table)))
    return table


def generate() -> dict[str, bytes]:
    """Both tables as CSV, by file name."""
    list_functions("make_rings", make_rings)
    settings = ring_settings()
    return {
        name: as_csv(make_rings(centres, settings["radii"], settings["noise_seed"]))
        for name, centres in settings["centres"].items()
    }


def as_csv(table: pd.DataFrame) -> bytes:
    text: str = table.to_csv(lineterminator="\n")
    return text.encode()
