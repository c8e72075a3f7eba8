"""Four real data sets. Sources, licences and credit are in data/README.md."""

from pathlib import Path

import numpy as np
from numpy import ndarray as Array


def _read(name: str) -> dict[str, Array]:
    path = Path(__file__).parent / "data" / f"{name}.csv"
    table = np.genfromtxt(path, delimiter=",", names=True, dtype=None, encoding="utf-8")
    return {column: table[column] for column in table.dtype.names or ()}


def penguins() -> dict[str, Array]:
    """Palmer penguins: `species`, `bill_depth_mm`, `flipper_length_mm`, `body_mass_g`.

    >>> len(penguins()["species"])
    342
    """
    return _read("penguins")


def rand_health() -> dict[str, Array]:
    """RAND Health Insurance Experiment, one row per person and year.

    Columns: `doctor_visits`, `physical_limitation`, `chronic_diseases`, `poor_health`, `group`.
    Rows that may be the same person share a `group`: keep them on one side of a split.

    >>> int(rand_health()["poor_health"].sum())
    302
    """
    return _read("rand_health")


def mauna_loa() -> dict[str, Array]:
    """Weekly carbon dioxide at Mauna Loa, 1958 to 2001: `year` (with a fraction), `co2_ppm`.

    >>> len(mauna_loa()["co2_ppm"])
    2225
    """
    return _read("mauna_loa")


def grunfeld() -> dict[str, Array]:
    """Eleven US firms over twenty years: `firm`, `investment`, `value`, `capital`.

    >>> len(set(grunfeld()["firm"]))
    11
    """
    return _read("grunfeld")
