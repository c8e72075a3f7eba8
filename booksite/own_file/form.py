"""The form of the page "Check your predictions", and its three samples."""

from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

import evalcore as ev
from evalcore.text.words import _

PLACE = '<div id="check"></div>'
SECTIONS = """question reading change answer models scores errors slices worst threshold lab price
curves write-up"""
TAUGHT_IN = {
    "2-four-outcomes.html#four-questions": ["accuracy", "precision", "recall", "F1"],
    "6-every-threshold.html#build-the-roc-curve": ["ROC AUC"],
    "6-every-threshold.html#the-precision-recall-curve": ["average precision"],
    "2-four-outcomes.html#deeper-penguins-and-three-averages": [
        "macro precision",
        "macro F1",
        "weighted F1",
    ],
    "3-when-accuracy-lies.html#the-model-that-does-nothing": ["baseline", "balanced accuracy"],
    "3-when-accuracy-lies.html#common-mistakes": ["specificity"],
    "7-luck.html#one-model-many-test-sets": ["interval"],
    "5-regression-metrics.html#four-deliveries": ["MAE", "MSE", "RMSE"],
    "5-regression-metrics.html#better-than-guessing-the-mean": ["R²"],
}


def _csv(columns: Mapping[str, Any]) -> str:
    return (
        "\n".join(
            ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
        )
        + "\n"
    )


def samples() -> dict[str, str]:
    """Held-out predictions for the penguins, for each kind of question."""
    birds = ev.penguins()
    species, mass = birds["species"], birds["body_mass_g"]
    features = {name: birds[name] for name in ("bill_depth_mm", "flipper_length_mm")}
    X = np.column_stack(list(features.values()))

    def held_out(fit: Any, y: Any, metric: Any) -> Any:
        return ev.cross_validate(fit, X, y, ev.k_fold(len(y)), metric).predictions

    risk, votes = (
        held_out(fit, species == "Chinstrap", ev.brier).round(3)
        for fit in (ev.logistic_regression, ev.scaled(ev.neighbour_average(25)))
    )
    truth = np.where(species == "Chinstrap", "Chinstrap", "other")
    many = held_out(ev.scaled(ev.nearest_neighbours(15)), species, ev.accuracy)
    line, near = (
        held_out(fit, mass, ev.mae).round().astype(int)
        for fit in (ev.linear_regression, ev.scaled(ev.neighbour_average(25)))
    )
    return {
        "chinstraps.csv": _csv(
            {"truth": truth, "logistic_probability": risk, "knn_probability": votes, **features}
        ),
        "species.csv": _csv({"truth": species, "predicted": many, **features}),
        "mass.csv": _csv({"true_mass": mass, "linear": line, "knn": near, "species": species}),
    }


def form() -> str:
    kinds = _("Two classes"), _("Many classes"), _("Numbers")
    buttons = "".join(
        f'<button data-sample="{name}" data-text="{escape(text)}">{kind}</button>'
        for (name, text), kind in zip(samples().items(), kinds, strict=True)
    )
    sections = "".join(f'<div data-section="{name}"></div>' for name in SECTIONS.split())
    return f"""<div id="check"><div class="ev-drop">
<p class="ev-tools"><label class="ev-pick">{_("Pick a file")}<input type="file" id="check-file"
class="ev-unseen"></label> {_("or drop it anywhere on this page.")}</p>
<details><summary>{_("Paste a table")}</summary>
<textarea id="check-text" rows="6" aria-label="{_("Paste a table")}"></textarea>
<p><button id="check-paste">{_("Use this table")}</button></p></details>
<p class="ev-tools">{_("Or try a sample:")} {buttons}</p></div>
<p class="ev-tools" id="check-state"><button id="check-stop" hidden>{_("Stop")}</button>
<button id="check-again" hidden>{_("Try again")}</button>
<progress id="check-progress" aria-labelledby="check-status" hidden></progress>
<span id="check-status" role="status"></span></p><p id="check-error" role="alert"></p>
<div id="check-result">{sections}</div>
<p><button id="check-save" hidden>{_("Save as one HTML file")}</button></p></div>"""
