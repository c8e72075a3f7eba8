"""The lab on whether stated risks come true."""

import numpy as np

from .. import thresholds
from .._support.tables import Table
from ..datasets import clinic
from ..models import logistic_regression
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, strokes
from ..plots.palette import BLUE, INK
from ..plots.things import patients
from ..splits import oversample
from ..text.words import _
from ..text.writing import percent, written
from .engine.lab import Lab


def calibration() -> Lab:
    """Hold three models' stated risks against what happened."""
    X, y = clinic(10_000, positive_share=0.2, seed=1)
    X_new, y_new = clinic(10_000, positive_share=0.2)
    honest, more = logistic_regression(X, y)(X_new), oversample(y)
    risks = {
        "honest": honest,
        "overconfident": honest**3 / (honest**3 + (1 - honest) ** 3),  # the odds, cubed
        "oversampled": logistic_regression(X[more], y[more])(X_new),
    }
    bands = {key: thresholds.calibration(y_new, each, bins=5) for key, each in risks.items()}
    names = {
        "honest": _("honest"),
        "overconfident": _("overconfident"),
        "oversampled": _("oversampled"),
    }
    lab = Lab("calibration", _("Does “70%” come true 70% of the time?"))
    lab.choice("model", _("Model"), names, names.__getitem__)
    lab.on_paper(model="oversampled")
    figure = lab.sketch(_("Five groups of cases, by the risk that the model stated"), 316)
    box = Box(100, 46, 438, 256, (-0.5, 4.5))

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(2, 16, _("Twenty people stand for each group. Blue: ill."))
        ax.text(2, 282, _("model said"), **BOLD)
        ax.text(2, 306, _("happened"), color=BLUE, **BOLD)
        box.y_axis(ax, {0: "0%", 0.5: "50%", 1: "100%"})

    @lab.draws(figure)
    def groups(ax: Axes, model: str) -> None:
        case = np.arange(20)
        for band, (said, seen) in enumerate(
            zip(bands[model].stated, bands[model].observed, strict=True)
        ):
            x, y = box.x(band) + 20 * (case % 2) - 10, box.y((case // 2 + 0.5) / 10)
            patients(ax, x, y, case < round(20 * seen), 12)
            strokes(ax, box.x(band) - 28, box.y(said), box.x(band) + 28, box.y(said), INK, lw=3)
            ax.text(box.x(band), 282, percent(said), **MIDDLE, **BOLD)
            ax.text(box.x(band), 306, percent(seen), color=BLUE, **MIDDLE, **BOLD)

    @lab.readout
    def scores(model: str) -> Table:
        metrics = {
            "ROC AUC": thresholds.roc_auc,
            _("Brier score"): thresholds.brier,
            _("log loss"): thresholds.log_loss,
        }
        rows = [[name, written(each(y_new, risks[model]), 3)] for name, each in metrics.items()]
        return Table([_("metric"), _("score")], rows)

    @lab.sentence
    def meaning(model: str) -> str:
        said, seen = percent(bands[model].stated[3]), percent(bands[model].observed[3])
        return _(
            "Each line marks what the model said. Where it said about {said}, {seen} of the cases "
            "were positive.",
            said=said,
            seen=seen,
        )

    return lab
