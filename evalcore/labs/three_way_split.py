"""Labs on the three parts, on flexibility and on the sizes of the parts."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from ..datasets import two_clouds, two_moons
from ..metrics import accuracy, error_rate
from ..models import least_squares_classifier, nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, UNIT, Axes, Box, Ticks, apart, arrow_down, block, strokes
from ..plots.palette import BLUE, CLASSES, FAINT, GREEN, INK, MUTED, ORANGE, WASH, mark
from ..splits import holdout, three_way_split
from ..text.words import _, plural
from ..text.writing import percent
from .engine.lab import Lab
from .readouts import two_decimals


def neighbours(k: int) -> str:
    return plural("{n} neighbour", "{n} neighbours", k)


def _cases(
    ax: Axes, y: Array, x0: float, y0: float, columns: int, pitch: float, **look: object
) -> None:
    for label, (colour, marker) in enumerate(CLASSES[:2]):
        at = np.flatnonzero(y == label)
        style = mark(colour, marker, size=0.62 * pitch) | look
        ax.plot(x0 + pitch * (at % columns), y0 + pitch * (at // columns), **style)


def three_parts() -> Lab:
    """Deal fifty cases into three parts, and see which part each step touches."""
    X, y = two_moons(50)
    parts = three_way_split(len(y), stratify=y)
    models = {k: nearest_neighbours(k)(X[parts.train], y[parts.train]) for k in (25, 5, 1)}

    def right(k: int, rows: Array) -> int:
        return int((models[k](X[rows]) == y[rows]).sum())

    best = max(models, key=lambda k: right(k, parts.validation))
    steps = {"split": _("1 split"), "fit": _("2 fit"), "choose": _("3 choose"), "test": _("4 test")}
    lab = Lab("three_parts", _("Three parts, three jobs"))
    lab.choice("step", _("Step"), steps, steps.__getitem__)
    lab.on_paper(step="test")
    figure = lab.sketch(_("Fifty cases in three parts, and three candidate models"), 344)
    trays = {
        "fit": (2, 196, 10),
        "choose": (204, 318, 5),
        "test": (326, 438, 5),
    }  # left, right, columns
    cards = dict(zip(models, (72, 220, 368), strict=True))

    @figure.draw
    def dealt(ax: Axes) -> None:
        _cases(ax, y, 24, 12, 25, 16.3)
        for (left, right, _columns), name in zip(
            trays.values(), (_("training"), _("validation"), _("test")), strict=True
        ):
            arrow_down(ax, [(left + right) / 2] * 2, [42, 68], MUTED)
            block(ax, left, 72, right, 168, WASH)
            ax.text((left + right) / 2, 92, name, **MIDDLE, **BOLD)

    @lab.draws(figure)
    def action(ax: Axes, step: str) -> None:
        for (used_in, (left, edge, columns)), rows in zip(trays.items(), parts, strict=True):
            x0 = (left + edge) / 2 - 9 * (columns - 1)
            if used_in == "test" and step != "test":
                _cases(ax, y[rows], x0, 112, columns, 18, mec=FAINT, mfc=FAINT, marker="s")
                ax.text((left + edge) / 2, 158, _("sealed"), color=MUTED, **MIDDLE)
            else:
                _cases(
                    ax,
                    y[rows],
                    x0,
                    112,
                    columns,
                    18,
                    alpha=1 if step in (used_in, "split") else 0.3,
                )
        if step == "split":
            return
        left, edge, _columns = trays[step]
        block(ax, left, 72, edge, 168, "none", ec=INK, lw=2.5)
        for k, x in cards.items():
            won = step != "fit" and k == best
            if step != "test" or won:
                arrow_down(ax, [(left + edge) / 2] * 2 + [x, x], [168, 200, 200, 236])
            block(ax, x - 69, 240, x + 69, 340, WASH, ec=GREEN if won else FAINT, lw=2.5)
            ax.text(
                x,
                262,
                neighbours(k),
                color=INK if won or step != "test" else MUTED,
                **MIDDLE,
                **BOLD,
            )
            score = _("validation {n}/10", n=right(k, parts.validation))
            ax.text(
                x,
                290,
                _("fitted") if step == "fit" else score,
                color=MUTED if step == "test" else INK,
                **MIDDLE,
            )
            if won:
                words = _("test {n}/10", n=right(k, parts.test)) if step == "test" else _("chosen")
                ax.text(x, 322, words, color=GREEN, size=18, **MIDDLE, **BOLD)

    @lab.sentence
    def meaning(step: str) -> str:
        return {
            "split": _(
                "Fifty cases are shuffled and dealt out: 30, 10 and 10. The test cases are sealed."
            ),
            "fit": _(
                "Each of three candidates learns from the training cases, and from no others."
            ),
            "choose": _(
                "The validation cases score the candidates. The highest score wins; of equals, "
                "the first."
            ),
            "test": _(
                "Only the winner meets the test cases, once. Its {n} out of 10 is the score to "
                "report.",
                n=right(best, parts.test),
            ),
        }[step]

    return lab


def complexity() -> Lab:
    """Make a model more flexible, and watch training and validation error part."""
    X, y = two_moons(2000)
    parts = three_way_split(len(y), (1, 4.5, 4.5), stratify=y)._asdict()
    known, labels = X[parts["train"]], y[parts["train"]]
    ks = [199, 151, 101, 61, 35, 21, 13, 7, 5, 3, 1]
    models = {k: nearest_neighbours(k)(known, labels) for k in ks}
    errors = {
        part: [error_rate(y[rows], models[k](X[rows])) for k in ks] for part, rows in parts.items()
    }

    lab = Lab("complexity", _("From too stiff to too flexible"))
    lab.slider("k", _("Flexibility"), ks, ks[0], neighbours)
    seals = {"sealed": _("sealed"), "opened": _("opened")}
    lab.choice("test", _("Test set"), seals, seals.__getitem__)
    figure = lab.sketch(_("The model's two answers, and its error rates"), 384)
    plane = Box(2, 2, 438, 194, (-2.7, 2.7), (-1.9, 1.9))
    curves = Box(46, 230, 340, 340, (-0.4, len(ks) - 1), (0, 0.4))
    lab.drag(figure, "k", curves.x(range(len(ks))), (plane.bottom, figure.height))
    lab.on_paper(k=1)
    edges = np.linspace(*plane.xlim, 147), np.linspace(*plane.ylim, 65)
    grid = np.meshgrid(*((each[1:] + each[:-1]) / 2 for each in edges))
    maps = {k: models[k](np.reshape(grid, (2, -1)).T).reshape(grid[0].shape) for k in ks}

    @lab.draws(figure)
    def answers(ax: Axes, k: int) -> None:
        """Orange all over, then each row's runs of blue."""
        row, column = np.nonzero(np.diff(maps[k], prepend=0, append=0))
        x, top = plane.x(edges[0][column]), plane.y(edges[1])
        block(ax, plane.left, plane.top, plane.right, plane.bottom, ORANGE, alpha=0.08)
        block(ax, x[::2], top[row[::2]], x[1::2], top[row[::2] + 1], BLUE, alpha=0.22)

    @lab.draws(figure)
    def fixed(ax: Axes) -> None:
        for label, look in enumerate(CLASSES[:2]):
            plane.plot(ax, *known[labels == label].T, **mark(*look, size=4))
        ticks: Ticks = {place: str(k) for place, k in list(enumerate(ks))[::2]}
        curves.x_axis(ax, ticks, _("neighbours that vote"))
        curves.y_axis(ax, {0: "0%", 0.2: "20%", 0.4: "40%"}, _("error rate"))

    @lab.draws(figure)
    def so_far(ax: Axes, k: int, test: str) -> None:
        here = ks.index(k)
        lines = {"train": (_("training"), MUTED), "validation": (_("validation"), INK)}
        lines |= {"test": (_("test"), GREEN)} if test == "opened" else {}
        heights = apart(
            [curves.y(errors[part][here]) for part in lines], curves.top + 4, curves.bottom - 3
        )
        for (part, (name, colour)), height in zip(lines.items(), heights, strict=True):
            if part != "test":
                line = dict(color=colour, ls="--" if part == "train" else "-", lw=2.5)
                curves.plot(ax, range(here + 1), errors[part][: here + 1], **line)
            curves.plot(ax, here, errors[part][here], **mark(colour))
            ax.text(curves.x(here) + 10, height, name, color=colour, **BOLD)

    @lab.sentence
    def meaning(k: int, test: str) -> str:
        rates = {part: percent(each[ks.index(k)], 1) for part, each in errors.items()}
        if test == "opened":
            return _(
                "It is wrong on {train} of the training cases, {validation} of the validation "
                "cases and {test} of the test cases.",
                **rates,
            )
        return _(
            "It is wrong on {train} of the training cases, shown here, and on {validation} of the "
            "validation cases.",
            **rates,
        )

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
        rest = np.setdiff1d(np.arange(n), train)
        return accuracy(y[rest], least_squares_classifier(X[train], y[train])(X[rest]))

    shuffles = {share: [score(share, "shuffled", seed) for seed in range(40)] for share in shares}
    lab = Lab("split_sizes", _("One model, many verdicts"))
    lab.slider("share", _("Training share"), shares, 10, "{}%".format)
    ways = {"shuffled": _("shuffled"), "first part": _("first part"), "last part": _("last part")}
    lab.choice("rows", _("Training rows"), ways, ways.__getitem__)
    figure = lab.sketch(_("The rows that train, and the accuracy of each split"), 372)
    box = Box(36, 124, 432, 328, (4, 96), (-0.04, 1))
    lab.drag(figure, "share", box.x(shares), (box.top - 24, figure.height))
    lab.on_paper(share=90)

    @figure.draw
    def axes(ax: Axes) -> None:
        ax.text(2, 16, _("{n} rows, sorted. Faded ones are held out.", n=n), **BOLD)
        box.x_axis(ax, {share: f"{share}%" for share in shares[::2]}, _("training share"))
        box.y_axis(ax, UNIT, _("accuracy on the other rows: a dot for each shuffle"))

    @lab.draws(figure)
    def cells(ax: Axes, share: int, rows: str) -> None:
        trains = np.isin(np.arange(n), training_rows(share, rows))
        for label, look in enumerate(CLASSES[:2]):
            for dark in (True, False):
                at = np.flatnonzero((y == label) & (trains == dark))
                ax.plot(
                    5 + 8.8 * (at // 6),
                    31 + 9 * (at % 6),
                    **mark(*look, size=6, alpha=1 if dark else 0.18),
                )

    @lab.draws(figure)
    def dots(ax: Axes, share: int) -> None:
        for each in shares[: shares.index(share) + 1]:
            look = mark(INK, size=3.5, alpha=1 if each == share else 0.25)
            box.plot(ax, each + np.linspace(-3.2, 3.2, 40), shuffles[each], **look)

    @lab.draws(figure)
    def in_order(ax: Axes, share: int, rows: str) -> None:
        if rows != "shuffled":
            x, y = box.x(share), box.y(score(share, rows))
            strokes(ax, x, y, x, box.bottom, GREEN, ls=":", lw=1)
            ax.plot(x, y, **mark(GREEN, "D", size=10))
            side = (x + 12, "left") if share <= 50 else (x - 12, "right")
            below_the_dots = max(y, box.y(0.4))
            ax.text(side[0], below_the_dots + 2, ways[rows], color=GREEN, ha=side[1], **BOLD)

    @lab.sentence
    def meaning(share: int, rows: str) -> str:
        ends = dict(low=two_decimals(min(shuffles[share])), high=two_decimals(max(shuffles[share])))
        if rows == "shuffled":
            mean = two_decimals(float(np.mean(shuffles[share])))
            return _(
                "Forty shuffles, each scored on {n} rows, get from {low} to {high}. Their mean is "
                "{mean}.",
                n=n - n * share // 100,
                mean=mean,
                **ends,
            )
        ends["score"] = two_decimals(score(share, rows))
        if share <= 50:
            return _(
                "Cut in order, it scores {score}: it trained on one class only. Shuffles score "
                "{low} to {high}.",
                **ends,
            )
        return _(
            "Cut in order, it scores {score}: it is scored on one class only. Shuffles score "
            "{low} to {high}.",
            **ends,
        )

    return lab
