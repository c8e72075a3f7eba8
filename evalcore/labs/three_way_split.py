"""Labs on choosing by the test score, on flexibility and on the sizes of the parts."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy import ndarray as Array

from .._support.randomness import stream
from .._support.writing import percent
from ..datasets import two_clouds, two_moons
from ..metrics import accuracy, error_rate
from ..models import least_squares_classifier, nearest_neighbours
from ..plots.palette import BLUE, CLASSES, FAINT, GREEN, INK, MUTED, ORANGE, mark
from ..splits import holdout, three_way_split
from .engine.lab import Lab
from .readouts import counted, two


def peeking() -> Lab:
    """Keep the best of many coin-flippers, then score it on fresh data."""
    tries, sizes = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500], [50, 100, 200, 500, 1000, 5000]
    rng = stream(0, "peeking")
    # 1,000 contests at each size. The left panel shows the first.
    scores = {size: rng.binomial(size, 0.5, (1000, tries[-1])) / size for size in sizes}
    fresh = {size: rng.binomial(size, 0.5, (1000, tries[-1])) / size for size in sizes}
    heights = rng.uniform(0.9, 2.1, tries[-1])

    @cache
    def winners(candidates: int, size: int) -> tuple[Array, Array]:
        """Each contest's winner: its score on the test set and on fresh data."""
        best = np.arange(1000), scores[size][:, :candidates].argmax(axis=1)
        return scores[size][best], fresh[size][best]

    lab = Lab("peeking", "The best of many coin-flippers")
    lab.slider("candidates", "Candidates tried", tries, 1)
    lab.slider("size", "Test cases", sizes, 200, "{:,}".format)
    contest = lab.panel(
        "One contest: a dot for each candidate",
        left=16,
        xlim=(0.2, 0.8),
        ylim=(-0.4, 2.8),
        xticks=[0.3, 0.4, 0.5, 0.6, 0.7],
        yticks=[],
        xlabel="accuracy",
    )
    contest.ax.axvline(0.5, color=FAINT, lw=1.5)

    @lab.draws(contest)
    def dots(ax: Axes, candidates: int, size: int) -> None:
        field = scores[size][0, :candidates]
        best, again = (each[0] for each in winners(candidates, size))
        ax.plot(field, heights[:candidates], **mark(MUTED, size=6 if candidates <= 50 else 3))
        ax.plot([best, again], [heights[field.argmax()], 0.4], color=INK, lw=1, ls=":")
        ax.plot(best, heights[field.argmax()], **mark(ORANGE, "*", size=14))
        ax.plot(again, 0.4, **mark(GREEN, "D"))
        ax.text(0.5, 2.45, f"★ the winner: {percent(best, 1)}", ha="center", color=ORANGE)
        ax.text(
            0.5, -0.15, f"◆ the winner on fresh data: {percent(again, 1)}", ha="center", color=GREEN
        )

    trend = lab.panel(
        "Average of 1,000 contests",
        top=50,
        xscale="log",
        xlim=(0.85, 600),
        ylim=(0.47, 0.73),
        xticks=[1, 10, 100, 500],
        xticklabels=["1", "10", "100", "500"],
        yticks=[0.5, 0.6, 0.7],
        xlabel="candidates tried",
    )
    trend.ax.minorticks_off()
    trend.key(
        {"winner's test score": dict(color=ORANGE), "on fresh data": dict(color=GREEN, ls="--")}
    )
    lab.drag(trend, "candidates", tries)

    @lab.draws(trend)
    def curves(ax: Axes, candidates: int, size: int) -> None:
        so_far = [each for each in tries if each <= candidates]
        best, again = np.mean([winners(each, size) for each in so_far], axis=2).T
        ax.plot(so_far, best, color=ORANGE)
        ax.plot(so_far, again, color=GREEN, ls="--")
        ax.plot(candidates, again[-1], **mark(GREEN, "D", size=7))
        ax.plot(candidates, best[-1], **mark(ORANGE, "*", size=12))

    @lab.sentence
    def meaning(candidates: int, size: int) -> str:
        best, again = (each.mean() for each in winners(candidates, size))
        if candidates == 1:
            return f"One candidate, so no choosing: it averages {percent(best)}, like any coin."
        return (
            f"The best of {candidates} coin-flippers averages {percent(best)} on the test set that "
            f"chose it, and {percent(again)} on fresh data. The gap is luck."
        )

    return lab


def complexity() -> Lab:
    """Make a model more flexible, and watch training and validation error part."""
    X, y = two_moons(2000)
    parts = three_way_split(len(y), (1, 4.5, 4.5), stratify=y)._asdict()
    known, labels = X[parts["train"]], y[parts["train"]]
    ks = [199, 151, 101, 61, 35, 21, 13, 7, 5, 3, 1]
    models = {k: nearest_neighbours(k)(known, labels) for k in ks}
    errors = {
        part: {k: error_rate(y[rows], predict(X[rows])) for k, predict in models.items()}
        for part, rows in parts.items()
    }
    best = min(ks, key=errors["validation"].__getitem__)

    lab = Lab("complexity", "From too stiff to too flexible")
    lab.slider("k", "Flexibility", ks, ks[0], lambda k: counted(k, "neighbour"))
    lab.choice("test", "Test set", ["sealed", "opened"])
    limits = dict(xlim=(-2.6, 2.6), ylim=(-1.9, 1.9), xticks=[], yticks=[])
    plane = lab.panel("Training cases and the model's border", left=4, right=4, bottom=4, **limits)
    for label, look in enumerate(CLASSES[:2]):
        plane.ax.plot(*known[labels == label].T, **mark(*look, size=3.5, clip_on=True))
    grid = np.meshgrid(np.linspace(-2.6, 2.6, 90), np.linspace(-1.9, 1.9, 60))
    sides = {k: models[k](np.reshape(grid, (2, -1)).T).reshape(grid[0].shape) for k in ks}

    @lab.draws(plane)
    def border(ax: Axes, k: int) -> None:
        side = sides[k]
        ax.contourf(*grid, side, levels=[-1, 0.5, 2], colors=[ORANGE, BLUE], alpha=0.12)
        ax.contour(*grid, side, levels=[0.5], colors=INK, linewidths=1.2)

    curves = lab.panel(
        "Error rate",
        top=50,
        xlim=(-0.4, len(ks) - 0.6),
        ylim=(0, 0.4),
        xticks=range(0, len(ks), 2),
        xticklabels=ks[::2],
        yticks=[0, 0.2, 0.4],
        xlabel="neighbours that vote (fewer is more flexible)",
    )
    looks = {"train": dict(color=BLUE, ls="--"), "validation": dict(color=ORANGE, ls="-")}
    curves.key(
        {"training": looks["train"], "validation": looks["validation"], "test": mark(GREEN, "D")}
    )
    for part, line in looks.items():
        curves.ax.plot(list(errors[part].values()), color=line["color"], ls=line["ls"], lw=2)
    lab.drag(curves, "k", range(len(ks)))

    @lab.draws(curves)
    def here(ax: Axes, k: int, test: str) -> None:
        ax.axvline(ks.index(k), color=INK, lw=1)
        for part, line in looks.items():
            ax.plot(ks.index(k), errors[part][k], **mark(line["color"]))
        if test == "opened":
            ax.plot(ks.index(k), errors["test"][k], **mark(GREEN, "D"))

    @lab.sentence
    def meaning(k: int, test: str) -> str:
        train, validation = errors["train"][k], errors["validation"][k]
        if k == best:
            verdict = "This is the lowest validation error: choose this model."
        elif validation < errors["validation"][best] + 0.015:
            verdict = "This is close to the best."
        else:
            verdict = "Too stiff to follow the shape." if k > best else "It is learning the noise."
        opened = f" Test error: {percent(errors['test'][k], 1)}." if test == "opened" else ""
        both = f"Training error {percent(train, 1)}, validation error {percent(validation, 1)}."
        return f"{both} {verdict}{opened}"

    return lab


def split_sizes() -> Lab:
    """Change how much of the data trains, and which part."""
    n, shares = 300, [10, 20, 30, 40, 50, 60, 70, 80, 90]
    X, y = two_clouds(n, features=20)
    X, y = X[np.argsort(y, kind="stable")], np.sort(y)  # as in a file sorted by its label

    def training_rows(share: int, rows: str, seed: int = 0) -> Array:
        size = n * share // 100
        if rows == "shuffled":
            return holdout(n, n - size, seed=seed).train
        return np.arange(size) if rows == "first part" else np.arange(n - size, n)

    @cache
    def score(share: int, rows: str, seed: int = 0) -> float:
        train = training_rows(share, rows, seed)
        test = np.setdiff1d(np.arange(n), train)
        return accuracy(y[test], least_squares_classifier(X[train], y[train])(X[test]))

    shuffles = {share: [score(share, "shuffled", seed) for seed in range(40)] for share in shares}
    lab = Lab("split_sizes", "One model, many verdicts")
    lab.slider("share", "Training share", shares, 50, "{}%".format)
    lab.choice("rows", "Training rows", ["shuffled", "first part", "last part"])
    frame = dict(top=50, left=6, right=6, bottom=6, xticks=[], yticks=[])
    table = lab.panel("300 rows, sorted by class", xlim=(-1, 20), ylim=(15, -1), **frame)
    table.key({"training": mark(INK, "s"), "test": mark(INK, "s", filled=False)})

    @lab.draws(table)
    def cells(ax: Axes, share: int, rows: str) -> None:
        trains = np.isin(np.arange(n), training_rows(share, rows))
        for label, look in enumerate(CLASSES[:2]):
            for filled in (True, False):
                at = np.flatnonzero((y == label) & (trains == filled))
                ax.plot(at % 20, at // 20, **mark(*look, size=7, filled=filled))

    spread = lab.panel(
        "Test accuracy: a dot for each split",
        xlim=(4, 96),
        ylim=(-0.04, 1.04),
        xticks=shares[::2],
        yticks=[0, 0.5, 1],
        xlabel="training share (%)",
    )
    jitter = np.linspace(-3, 3, 40)
    for share, scores in shuffles.items():
        spread.ax.plot(share + jitter, scores, **mark(MUTED, "s", size=2.2, alpha=0.4))
    lab.drag(spread, "share", shares)

    @lab.draws(spread)
    def here(ax: Axes, share: int, rows: str) -> None:
        if rows == "shuffled":
            ax.plot(share + jitter, shuffles[share], **mark(INK, size=3))
        else:
            ax.plot(shares, [score(each, rows) for each in shares], color=GREEN, lw=1.2)
            ax.plot(share, score(share, rows), **mark(GREEN, "D", size=9))

    @lab.sentence
    def meaning(share: int, rows: str) -> str:
        scores, tested = shuffles[share], n - n * share // 100
        usual = f"{two(min(scores))} to {two(max(scores))}"
        if rows == "shuffled":
            return (
                f"Forty shuffles, each testing on {tested} rows, score from {usual}. "
                f"Their mean is {two(float(np.mean(scores)))}."
            )
        cause = f"{'Training' if share <= 50 else 'The test'} holds only one class."
        return f"The {rows} scores {two(score(share, rows))}; shuffles score {usual}. {cause}"

    return lab
