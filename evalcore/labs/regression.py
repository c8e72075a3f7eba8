"""Labs on errors in predicted numbers."""

import numpy as np
from matplotlib.axes import Axes
from numpy import ndarray as Array

from .._support.tables import Table
from .._support.writing import percent
from ..datasets import noisy_line
from ..metrics import mae, mse, r2, rmse
from ..plots.palette import BLUE, GREEN, INK, MUTED, ORANGE, mark
from .engine.lab import Lab
from .readouts import two

METRICS = {"MSE": mse, "RMSE": rmse, "MAE": mae, "R²": r2}


def line() -> Lab:
    """Tilt and lift a line, and compare its errors with those of the mean."""
    x, y = noisy_line(13, noise=1)
    mean = np.full(len(y), y.mean())
    lab = Lab("line", "Can your line beat the mean?")
    lab.slider("slope", "Slope", [i / 4 for i in range(-10, 11)], 2.0, two)
    lab.slider("intercept", "Intercept", range(-2, 5), 1)
    axes = dict(xlim=(-3.3, 3.3), ylim=(-10, 12), xticks=[-3, 0, 3], yticks=[-10, 0, 10], bottom=24)
    yours, flat = lab.panel("Your line's errors", **axes), lab.panel("The mean's errors", **axes)

    def draw(ax: Axes, predicted: Array, colour: str) -> None:
        ax.vlines(x, y, predicted, color=colour, lw=2.5)
        ax.plot(x[[0, -1]], predicted[[0, -1]], color=INK, lw=2)

    lab.draws(yours)(lambda ax, slope, intercept: draw(ax, slope * x + intercept, ORANGE))
    draw(flat.ax, mean, MUTED)
    for panel in (yours, flat):
        lab.draws(panel)(lambda ax: ax.plot(x, y, **mark(BLUE, size=6)))

    @lab.readout
    def metrics(slope: float, intercept: int) -> Table:
        rows = [
            [name, *(two(metric(y, guess)) for metric in METRICS.values())]
            for name, guess in [("line", slope * x + intercept), ("mean", mean)]
        ]
        return Table(["guess", *METRICS], rows)

    @lab.sentence
    def meaning(slope: float, intercept: int) -> str:
        fit = r2(y, slope * x + intercept)
        if abs(fit) < 0.005:
            return "R² is 0.00: your line does about as well as always guessing the mean."
        return (
            f"R² is {two(fit)}: your line has {percent(abs(fit))} {'less' if fit > 0 else 'more'} "
            "squared error than always guessing the mean."
        )

    return lab


def outlier() -> Lab:
    """Grow one error among twenty, and watch RMSE and MAE part."""
    sizes, truth = range(1, 41), np.zeros(20)

    def errors(size: int) -> Array:
        return np.append(np.ones(19), size)

    lab = Lab("outlier", "One bad miss")
    lab.slider("size", "The last error", sizes, 1)
    bars = lab.panel(
        "Twenty errors; nineteen are 1",
        xlim=(0, 21),
        ylim=(0, 41),
        xticks=[1, 10, 20],
        xlabel="case",
    )
    bars.ax.bar(range(1, 20), 1, color=MUTED)
    lab.draws(bars)(lambda ax, size: ax.bar(20, size, color=ORANGE))
    both = lab.panel("The two metrics", top=50, xlim=(0, 41), ylim=(0, 10), xlabel="the last error")
    looks = {"RMSE": mark(BLUE, ls="-"), "MAE": mark(GREEN, "s", ls="--")}
    both.key(looks)
    lab.drag(both, "size", sizes)
    values = {name: [METRICS[name](truth, errors(size)) for size in sizes] for name in looks}

    @lab.draws(both)
    def curves(ax: Axes, size: int) -> None:
        for name, look in looks.items():
            ax.plot(sizes[:size], values[name][:size], markevery=[-1], **look)

    @lab.sentence
    def meaning(size: int) -> str:
        e = errors(size)
        return (
            f"RMSE {two(rmse(truth, e))}, MAE {two(mae(truth, e))}. The last case makes "
            f"{percent(size**2 / np.sum(e**2))} of the squared error and "
            f"{percent(size / e.sum())} of the absolute error."
        )

    return lab
