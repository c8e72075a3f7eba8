"""Four real data sets, credited in data/README.md, and made-up ones that a seed repeats."""

from pathlib import Path

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import inputs
from ._support.randomness import random_generator
from .files.sheet import read_table


def _read(name: str) -> dict[str, Array]:
    return dict(read_table(Path(__file__).parent / "data" / f"{name}.csv"))


def penguins() -> dict[str, Array]:
    """Palmer penguins: `species`, `bill_depth_mm`, `flipper_length_mm`, `body_mass_g`."""
    return _read("penguins")


def rand_health() -> dict[str, Array]:
    """RAND Health Insurance Experiment, one row per person and year.

    Columns: `doctor_visits`, `physical_limitation`, `chronic_diseases`, `poor_health`, `group`.
    Rows that may be the same person share a `group`: keep them on one side of a split.
    """
    return _read("rand_health")


def mauna_loa() -> dict[str, Array]:
    """Weekly carbon dioxide at Mauna Loa, 1958 to 2001: `year` (with a fraction), `co2_ppm`."""
    return _read("mauna_loa")


def grunfeld() -> dict[str, Array]:
    """Eleven US firms over twenty years: `firm`, `investment`, `value`, `capital`."""
    return _read("grunfeld")


def rare_labels(n: int, positive_share: float) -> Array:
    """`n` labels in order: the given share of ones, then zeros.

    >>> rare_labels(5, 0.4)
    array([1, 1, 0, 0, 0])
    """
    if not 0 <= positive_share <= 1:
        raise ValueError(f"positive_share must be between 0 and 1, not {positive_share}.")
    return (np.arange(inputs.whole_number(n, "n", least=1)) < round(n * positive_share)).astype(int)


def clinic(
    n: int, *, positive_share: float = 0.5, noise: float = 8, seed: int = 0
) -> tuple[Array, Array]:
    """`(X, y)` for made-up people: `X` has pulse and blood sugar, and `y` is 1 for the ill.

    The illness raises one measurement or both. `noise` is how much they vary by chance.
    """
    rng = random_generator(seed, "data")
    y = rng.permutation(rare_labels(n, positive_share))
    angle = rng.uniform(-0.4, np.pi / 2 + 0.4, n)
    symptoms = 20 * np.column_stack([np.cos(angle), np.sin(angle)])
    return [70, 90] + y[:, None] * symptoms + rng.normal(0, noise, (n, 2)), y


def deliveries(n: int, *, noise: float = 0.5, seed: int = 0) -> tuple[Array, Array]:
    """`(km, minutes)` for made-up dinners: 22 minutes, 2 more for each km, and some noise."""
    km = np.linspace(1, 7, n)
    return km, 22 + 2 * km + random_generator(seed, "data").normal(0, noise, n)


def two_clouds(
    n: int, *, positive_share: float = 0.5, distance: float = 2.0, features: int = 2, seed: int = 0
) -> tuple[Array, Array]:
    """`(X, y)`: two round clouds of points, with centres `distance` standard deviations apart.

    >>> X, y = two_clouds(100, positive_share=0.02)
    >>> X.shape, int(y.sum())
    ((100, 2), 2)
    """
    rng = random_generator(seed, "data")
    y = rng.permutation(rare_labels(n, positive_share))
    return rng.normal(size=(n, features)) + y[:, None] * distance / np.sqrt(features), y


def two_moons(n: int, *, noise: float = 0.4, seed: int = 0) -> tuple[Array, Array]:
    """`(X, y)`: two interlocking crescents, blurred by `noise`."""
    rng = random_generator(seed, "data")
    y = rng.permutation(rare_labels(n, 0.5))
    angle = rng.uniform(0, np.pi, n)
    arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return np.where(y[:, None], -arc, arc) + rng.normal(0, noise, (n, 2)), y


def pure_noise(
    n: int, features: int, *, positive_share: float = 0.5, seed: int = 0
) -> tuple[Array, Array]:
    """`(X, y)` with no connection at all between the features and the labels."""
    rng = random_generator(seed, "data")
    return rng.normal(size=(n, features)), rng.permutation(rare_labels(n, positive_share))


def noisy_line(n: int, *, noise: float = 0.5, seed: int = 0) -> tuple[Array, Array]:
    """`(x, y)` with x evenly spaced from −3 to 3, and y = 2x + 1 plus noise.

    >>> noisy_line(3, noise=0)[1]
    array([-5.,  1.,  7.])
    """
    x = np.linspace(-3, 3, n)
    return x, 2 * x + 1 + random_generator(seed, "data").normal(0, noise, n)


def labels_from_counts(counts: ArrayLike) -> tuple[Array, Array]:
    """`(y_true, y_pred)` whose confusion matrix is `counts`.

    >>> labels_from_counts([[2, 1], [0, 1]])
    (array([0, 0, 0, 1]), array([0, 0, 1, 1]))
    """
    table = np.asarray(counts)
    truth, predicted = np.indices(table.shape).reshape(2, -1)
    return truth.repeat(table.ravel()), predicted.repeat(table.ravel())
