"""Pictures of classes and of scores."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import distinct, in_order
from .._support.words import _
from .._support.writing import shortened, written
from ..thresholds import average_precision, roc_auc, threshold_sweep
from .curve_parts import draw_precision_recall, draw_roc, precision_recall_axes, roc_axes
from .drawing import BOLD, Axes, Box, room
from .palette import BLUE, CLASSES, GREEN, MUTED, ORANGE, PINK, WIDTH, mark
from .picture import Picture
from .scatter import dot_size, few_enough, plot_area
from .sketch import Sketch

LINES: list[dict[str, Any]] = [
    dict(color=BLUE),
    dict(color=ORANGE, ls="--"),
    dict(color=GREEN, ls=":"),
    dict(color=PINK, lw=1),
]


def classes(X: ArrayLike, y: ArrayLike, names: tuple[str, str] | None = None) -> Picture:
    """Two features, with a marker for each of up to five classes. `names` names the axes."""
    points, labels = inputs.features(X), inputs.labels(y, "y")
    inputs.same_length(X=points, y=labels)
    found = in_order(distinct(labels), y)
    if points.shape[1] != 2 or len(found) > len(CLASSES):
        raise ValueError(f"This picture takes two features and at most {len(CLASSES)} classes.")
    words = [each if isinstance(each, str) else _("class {label}", label=each) for each in found]
    places, x, row = [], 8.0, 0
    for name in (shortened(each, 30) for each in words):
        x, row = (x, row) if x + 1.5 * room(name) < WIDTH else (8, row + 1)
        places.append((name, x, 38 + 18 * row))
        x += 24 + 1.5 * room(name) if len(name) > 10 else 30 + room(name)
    axes = names or (_("feature 1"), _("feature 2"))
    sketch, box = plot_area(
        _("The cases, by class"), points[:, 0], points[:, 1], axes, extra=22 + 18 * row
    )

    @sketch.draw
    def marks(ax: Axes) -> None:
        for label, look, (name, x, y) in zip(found, CLASSES, places, strict=False):
            own = points[labels == label]
            box.plot(ax, *own[few_enough(*own.T)].T, **mark(*look, size=dot_size(len(points))))
            ax.plot(x, y - 5, **mark(*look))
            ax.text(x + 10, y, name, color=look[0])

    return Picture(sketch)


def curves(
    y_true: ArrayLike, y_score: ArrayLike | Mapping[str, ArrayLike], pos_label: Any = None
) -> Picture:
    """The ROC and precision-recall curves, with their areas. Dotted is what guessing gives.

    For up to four models on one pair of curves, pass `{name: scores}`.
    """
    models = dict(y_score) if isinstance(y_score, Mapping) else {"": y_score}
    if not 0 < len(models) <= len(LINES):
        raise ValueError(f"This picture takes from one to {len(LINES)} models.")
    sweeps = [threshold_sweep(y_true, scores, pos_label) for scores in models.values()]
    top = 54 + 18 * len(models)
    box = Box(40, top, WIDTH - 20, top + 220)

    def one(title: str, area_name: str, area: Any, draw_axes: Any, draw_curve: Any) -> Sketch:
        sketch = Sketch(title, top + 264)

        @sketch.draw
        def everything(ax: Axes) -> None:
            ax.text(2, 16, title, **BOLD)
            draw_axes(ax, box)
            for row, (name, sweep, look) in enumerate(zip(models, sweeps, LINES, strict=False)):
                draw_curve(ax, box, sweep, **look)
                score = f"{area_name} {written(area(y_true, models[name], pos_label), 3)}"
                words = f"{shortened(str(name), 18)}: {score}" if name else score
                ax.plot([2, 26], [31 + 18 * row] * 2, **look)
                ax.text(32, 36 + 18 * row, words, color=look["color"])

        return sketch

    roc = one(_("ROC curve"), "AUC", roc_auc, roc_axes, draw_roc)
    pr = one(
        _("Precision-recall curve"),
        _("average precision"),
        average_precision,
        precision_recall_axes,
        draw_precision_recall,
    )
    pr.draw(
        lambda ax: box.plot(ax, [0, 1], [sweeps[0].precision[-1]] * 2, color=MUTED, ls=":", lw=1.2)
    )
    return Picture(roc, pr)
