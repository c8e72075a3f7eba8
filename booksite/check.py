"""The form of the page "Check your predictions", and its three samples."""

from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

import evalcore as ev
from evalcore._support.files import MOST_BYTES
from evalcore._support.words import _

PLACE = '<div id="check"></div>'
TAUGHT_IN = {
    "2-four-outcomes.html#ten-emails": ["accuracy", "precision", "recall"],
    "2-four-outcomes.html#one-number-for-both": ["F1"],
    "2-four-outcomes.html#every-threshold-at-once": ["ROC AUC", "average precision"],
    "2-four-outcomes.html#deeper-penguins-and-three-averages": [
        "macro precision",
        "macro F1",
        "weighted F1",
    ],
    "3-when-accuracy-lies.html#the-model-that-does-nothing": ["baseline", "balanced accuracy"],
    "3-when-accuracy-lies.html#three-more-traps": ["specificity"],
    "4-cross-validation.html#how-much-of-a-score-is-luck": ["interval"],
    "5-regression-metrics.html#four-deliveries": ["MAE", "MSE", "RMSE"],
    "5-regression-metrics.html#better-than-guessing-the-mean": ["R²"],
}
SETTINGS = {
    "lessons": {term: page for page, terms in TAUGHT_IN.items() for term in terms},
    "mostBytes": MOST_BYTES,
}


def _csv(columns: Mapping[str, Any]) -> str:
    return (
        "\n".join(
            ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
        )
        + "\n"
    )


def samples() -> dict[str, str]:
    """Two models' held-out predictions for the penguins, for each kind of question."""
    birds = ev.penguins()
    species, mass = birds["species"], birds["body_mass_g"]
    X = np.column_stack([birds["bill_depth_mm"], birds["flipper_length_mm"]])

    def held_out(fit: Any, y: Any, metric: Any) -> Any:
        return ev.cross_validate(fit, X, y, ev.k_fold(len(y)), metric).predictions

    risk, votes = (
        held_out(fit, species == "Chinstrap", ev.brier).round(3)
        for fit in (ev.logistic_regression, ev.scaled(ev.neighbour_average(25)))
    )
    truth, flagged = np.where([species == "Chinstrap", risk >= 0.25], "Chinstrap", "other")
    many, one = (
        held_out(ev.scaled(ev.nearest_neighbours(k)), species, ev.accuracy) for k in (15, 1)
    )
    line, near = (
        held_out(fit, mass, ev.mae).round().astype(int)
        for fit in (ev.linear_regression, ev.scaled(ev.neighbour_average(25)))
    )
    return {
        "chinstraps.csv": _csv(
            {"truth": truth, "predicted": flagged, "score": risk, "second": votes}
        ),
        "species.csv": _csv({"truth": species, "predicted": many, "second": one}),
        "mass.csv": _csv({"truth": mass, "predicted": line, "second": near}),
    }


def form() -> str:
    kinds = _("Two classes"), _("Many classes"), _("Numbers")
    buttons = "".join(
        f'<button data-sample="{name}" data-text="{escape(text)}">{kind}</button>'
        for (name, text), kind in zip(samples().items(), kinds, strict=True)
    )
    answers = {"classes": _("a class"), "numbers": _("a number")}
    options = "".join(f'<option value="{key}">{words}</option>' for key, words in answers.items())
    labels = {
        "kind": _("The model predicts"),
        "truth": _("The truth"),
        "prediction": _("The prediction"),
        "positive": _("The positive class"),
        "score": _("The score for that class"),
        "rival": _("A second model"),
    }
    selects = "".join(
        f'<div><label for="check-{name}">{label}</label>'
        f'<select id="check-{name}" name="{name}">{options * (name == "kind")}</select></div>'
        for name, label in labels.items()
    )
    return f"""<div id="check"><div class="ev-drop">
<p><label>{_("Drop a file anywhere on this page, or pick one:")}
<input type="file" id="check-file"></label></p>
<details><summary>{_("Paste a table")}</summary>
<textarea id="check-text" rows="6" aria-label="{_("Paste a table")}"></textarea>
<p><button id="check-paste">{_("Use this table")}</button></p></details>
<p class="ev-tools">{_("Or try a sample:")} {buttons}</p></div>
<p class="ev-tools"><button id="check-stop" hidden>{_("Stop")}</button>
<progress id="check-progress" aria-labelledby="check-status" hidden></progress>
<span id="check-status" role="status"></span></p><p id="check-error" role="alert"></p>
<form id="check-choices" hidden><div id="check-preview"></div>
<div class="ev-selects">{selects}</div></form>
<button id="check-save" hidden>{_("Save as one HTML file")}</button>
<div id="check-result"></div></div>"""
