"""What a student's report needs: averages, pictures as files, and tables as DataFrames."""

from functools import partial
from math import isnan

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

import evalcore as ev
from evalcore.plots.export import save
from evalcore.plots.sketch import Sketch

RNG = np.random.default_rng(0)
NAMES = np.array(["cat", "dog", "猫头鹰"])
CODES = RNG.choice(3, 300, p=[0.6, 0.3, 0.1])
RISKS = RNG.dirichlet([1, 1, 1], 300) / 2 + np.eye(3)[CODES] * RNG.random((300, 1)) / 2
RISKS /= RISKS.sum(axis=1, keepdims=True)
Y, P = NAMES[CODES], NAMES[RISKS.argmax(axis=1)]
CAT, RISK = Y == "cat", RISKS[:, 0]


@pytest.mark.parametrize("average", ["macro", "weighted", "micro"])
@pytest.mark.parametrize("name", ["precision", "recall", "f1"])
def test_averages(name, average):
    ours, theirs = getattr(ev, name), getattr(sk, f"{name}_score")
    assert ours(Y, P, average=average) == pytest.approx(theirs(Y, P, average=average))
    never = np.where(P == "dog", "cat", P)
    assert isnan(ours(Y, never, average=average)) == (name == "precision" and average != "micro")
    options = dict(average=average, zero_division=0)
    assert ours(Y, never, **options) == pytest.approx(theirs(Y, never, **options))


def test_auc_from_a_table():
    expected = sk.roc_auc_score(Y, RISKS, multi_class="ovr")
    named = pd.DataFrame(RISKS, columns=NAMES).iloc[:, ::-1]
    assert [ev.roc_auc(Y, each) for each in (RISKS, RISKS.tolist(), named)] == pytest.approx(
        [expected] * 3
    )
    assert ev.roc_auc(Y, RISKS, "cat") == ev.roc_auc(CAT, RISK)
    with pytest.raises(ValueError, match="2 columns, but y_true holds 3 classes"):
        ev.roc_auc(Y, RISKS[:, :2])


def test_many_classes_in_cross_validation():
    model, folds = LogisticRegression(C=100), ev.stratified_k_fold(Y)
    result = ev.cross_validate(
        model, RISKS, Y, folds, [ev.roc_auc, partial(ev.f1, average="macro")]
    )
    for ours, theirs in [("roc_auc", "roc_auc_ovr"), ("f1", "f1_macro")]:
        assert result[ours].scores == pytest.approx(
            cross_val_score(model, RISKS, Y, cv=folds, scoring=theirs)
        )


@pytest.mark.parametrize(("n", "k", "right"), [(100, 3, 0.6), (400, 12, 0.8), (1000, 5, 0.99)])
def test_intervals_of_averages_cover_and_equal_models_draw(n, k, right):
    rng, shares = np.random.default_rng(1), 1 / np.arange(1, k + 1)

    def draw(size):
        y, *guesses = rng.choice(k, (3, size), p=shares / shares.sum())
        return y, *(np.where(rng.random(size) < right, y, each) for each in guesses)

    keys, truth = (
        ["macro precision", "macro F1", "weighted F1"],
        ev.classification_report(*draw(400_000)[:2]),
    )
    held, winners = [], []
    for y, a, b in map(draw, [n] * 200):
        report = ev.classification_report(y, a)
        held.append(
            [
                not (report[key].low > truth[key].value or report[key].high < truth[key].value)
                for key in keys
            ]
        )
        winners.append(ev.compare(y, a, b, partial(ev.f1, average="macro")).winner is not None)
    assert not isnan(report["macro F1"].low)
    assert np.mean(held, axis=0).min() >= 0.92 and np.mean(winners) <= 0.07


def test_a_predicted_class_that_is_never_true_is_pointed_out():
    assert "never the truth in these rows: 'dgo'" in repr(
        ev.classification_report(Y, ["dgo", *P[1:]])
    )


PICTURES = {
    "matrix": lambda: ev.plots.confusion_matrix(Y, P),
    "curves": lambda: ev.plots.curves(CAT, {"mine": RISK, "theirs": -RISKS[:, 1]}),
    "calibration": lambda: ev.plots.calibration(CAT, RISK),
    "residuals": lambda: ev.plots.residuals(RISK, RISKS[:, 1]),
    "classes": lambda: ev.plots.classes(RISKS[:, :2], Y),
    "fit": lambda: ev.plots.fit(RISK, CAT, RISK),
    "errors": lambda: ev.plots.errors([1, 2], [2, 0]),
    "forecast": lambda: ev.plots.forecast([1, 2, 3], [1, 2, 3], [1, 2], [1, 2]),
    "nested": ev.plots.nested,
}


@pytest.mark.filterwarnings("ignore:Glyph")  # where no Chinese font is installed
@pytest.mark.parametrize("name", PICTURES)
def test_every_picture_saves(tmp_path, name):
    picture = PICTURES[name]()
    for ending, start in [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]:
        picture.save(path := tmp_path / f"picture.{ending}")
        assert path.read_bytes().startswith(start)
    assert 0.3 < np.mean(imread(path)[..., :3] == 1) < 0.99
    with pytest.raises(ValueError, match="svg"):
        picture.save(tmp_path / "picture.csv")


def test_two_curves_carry_their_areas():
    assert f"mine: AUC {sk.roc_auc_score(CAT, RISK):.3f}" in PICTURES["curves"]().html()


def test_results_as_data_frames_hold_every_row_unrounded():
    assert ev.classification_report(Y, P).to_frame().set_index("metric").value[
        "accuracy"
    ] == np.mean(Y == P)
    assert ev.per_class(Y, P).to_frame()["F1"].tolist() == pytest.approx(
        sk.f1_score(Y, P, average=None)
    )
    assert len(ev.threshold_sweep(CAT, RISK).to_frame()["thresholds"]) == 300
    assert ev.outcomes(CAT, CAT).to_frame()["tp"].tolist() == [CAT.sum()]
    assert ev.confusion_matrix(Y, P).to_frame()["total"].iloc[-1] == 300
    assert ev.compare(CAT, RISK, 1 - RISK, ev.log_loss).to_frame()["winner"].tolist() == ["A"]
    assert ev.calibration(CAT, RISK).to_frame()["cases"].sum() == 300
    folds = ev.k_fold(300, 20)
    assert (
        len(folds.to_frame())
        == len(ev.cross_validate(ev.mean_guess, RISK, RISK, folds, ev.mae).to_frame())
        == 20
    )


def test_a_saved_sketch_keeps_its_drawing_order(tmp_path):
    sketch = Sketch("A blue line, painted over in red", 100)
    sketch.draw(lambda ax: ax.plot([0, 440], [50, 50], color="#0000ff", lw=20))
    sketch.draw(lambda ax: ax.fill([0, 440, 440, 0], [0, 0, 100, 100], fc="#ff0000"))
    save([sketch], tmp_path / "order.png")
    pixels = imread(tmp_path / "order.png")
    assert pixels[len(pixels) // 2, pixels.shape[1] // 2].tolist() == [1, 0, 0, 1]
