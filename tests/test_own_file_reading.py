"""The own-file page reads a file rightly, or asks, or refuses with the cause."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

from booksite.own_file.answer import answer
from booksite.own_file.asking import Refusal
from booksite.own_file.form import samples

from .own_file import Visit, rows
from .shapes import csv_of, shapes

SHAPES = shapes(400)
RNG = np.random.default_rng(1)
Y = (RNG.random(300) < 0.3).astype(int)
GOOD, POOR = ((1 / (1 + np.exp(1 - gap * Y + RNG.normal(size=300)))).round(3) for gap in (2.5, 1))
FLAG, NOISE = (GOOD >= 0.5).astype(int), RNG.integers(2, size=300)
WORD, FLAGGED = (np.array(["ham", "spam"])[each] for each in (Y, FLAG))
AUC, ACCURACY = sk.roc_auc_score(Y, GOOD), sk.accuracy_score(Y, FLAG)
PRICE = RNG.normal(200, 50, 300).round(1)
NEAR, IDS = (PRICE + RNG.normal(0, 10, 300)).round(1), np.arange(300)
MAE = sk.mean_absolute_error(PRICE, NEAR)
SURE = np.maximum(GOOD, 1 - GOOD).round(3)
KIND = RNG.integers(3, size=300)
ODDS = np.exp(RNG.normal(size=(300, 3)) + 2 * np.eye(3)[KIND])
TABLE = (ODDS / ODDS.sum(axis=1, keepdims=True)).round(10)
LIKELIEST = TABLE.argmax(axis=1)
KIND_RIGHT = sk.accuracy_score(KIND, LIKELIEST)


def file(header, *columns):
    return csv_of(dict(zip(header.split(","), columns, strict=True)))


KNOWN = [
    (file("y_true,y_pred", IDS % 10, IDS % 10 + (IDS % 30 == 0)), "accuracy", 29 / 30),
    (file("truth,pred,GoalsScored", Y, FLAG, IDS % 70), "accuracy", ACCURACY),
    (
        file("true_dir,true_label,pred", np.where(Y, "junk", "ham"), WORD, FLAGGED),
        "accuracy",
        ACCURACY,
    ),
    (file("target,Label,Score", Y, FLAG, SURE), "ROC AUC", AUC),
    (file("failure,predicted_failure,speed", Y, Y, PRICE), "accuracy", 1),
    (file("default,actual,predicted,default_prob", NOISE, Y, FLAG, GOOD), "ROC AUC", AUC),
    (file("true_label,label,score", WORD, FLAGGED, SURE), "ROC AUC", AUC),
    (file("gold,label,score", Y, np.char.add("LABEL_", FLAG.astype(str)), SURE), "ROC AUC", AUC),
    (file("actual,Label,Score", Y, FLAG, SURE), "ROC AUC", AUC),
    (file("human_label,judge_label", *np.array(["fail", "pass"])[[Y, FLAG]]), "accuracy", ACCURACY),
    (file("actual,p10,p50,p90", PRICE, NEAR - 9, NEAR, NEAR + 9), "MAE", MAE),
    (file("actual,.fitted,.hat", PRICE, NEAR, GOOD), "MAE", MAE),
    (rows("rooms,price,prediction / 2,100,101.5 / 3,150,148.5 / 4,200,202.5"), "MAE", 11 / 6),
    (rows("smoker,target,prob / 1,0,0.1 / 0,1,0.9", 20), "accuracy", 1),
    (file("predicted_score,true_score", NEAR, PRICE), "R²", sk.r2_score(PRICE, NEAR)),
    (file("class,scored.class,scored.probability", Y, FLAG, GOOD), "ROC AUC", AUC),
    (file("credit_score,y_true,y_pred,y_prob", 500 + IDS + 90 * Y, Y, FLAG, GOOD), "ROC AUC", AUC),
    (file("truth,prob_spam,prob_not_spam", WORD, GOOD, 1 - GOOD), "ROC AUC", AUC),
    (file("truth,prob_not_spam,prob_spam", Y, 1 - GOOD, GOOD), "ROC AUC", AUC),
    (file("truth,prob_ham", WORD, 1 - GOOD), "ROC AUC", AUC),
    (file("truth,prob_0", Y, 1 - GOOD), "ROC AUC", AUC),
    (file("truth,prob_0,prob_1", Y, 1 - GOOD, GOOD), "log loss", sk.log_loss(Y, GOOD)),
    (file("truth,logit_0,logit_1", Y, NOISE - GOOD * 9, NOISE + GOOD * 9), "ROC AUC", AUC),
    (file("truth,logit,prob,confidence", Y, GOOD * 9 - 4, GOOD, SURE), "accuracy", ACCURACY),
    (file("truth,score", Y, (GOOD * 100).round(1)), "accuracy", ACCURACY),
    (file("truth,pred,confidence", Y, FLAG, (SURE * 100).round(1)), "ROC AUC", AUC),
    (
        file("truth,pred,prob_true_class", Y, FLAG, np.where(Y, GOOD, 1 - GOOD)),
        "accuracy",
        ACCURACY,
    ),
    (
        rows("y,prediction_label,prediction_score / 1,1,0.9 / 1,1,0.8 / 0,0,0.95 / 0,0,0.85", 9),
        "ROC AUC",
        1,
    ),
    (file("label,pred_0,pred_1,pred_2", KIND, *TABLE.T), "accuracy", KIND_RIGHT),
    (file("label,pred_0,pred_1,pred_2", KIND + 1, *TABLE.T), "log loss", sk.log_loss(KIND, TABLE)),
    (file("label,logit0,logit1,logit2", KIND, *np.log(ODDS).T), "accuracy", KIND_RIGHT),
    (file("species,a,b,c", np.array([*"abc"])[KIND], *TABLE.T), "accuracy", KIND_RIGHT),
    (
        file("truth,p_0,p_1,p_2", KIND[KIND < 2], *TABLE[KIND < 2].T),
        "accuracy",
        sk.accuracy_score(KIND[KIND < 2], LIKELIEST[KIND < 2]),
    ),
    (file("true_id,true_name,pred_id,pred_name", Y, WORD, FLAG, FLAGGED), "accuracy", ACCURACY),
    (file("truth,predicted", WORD, np.char.title(FLAGGED)), "accuracy", ACCURACY),
    (file("truth,predicted", Y == 1, FLAG * 1.0), "accuracy", ACCURACY),
    (file("truth,predicted", np.array(["no", "yes"])[Y], FLAG), "accuracy", ACCURACY),
    (file("truth,predicted,correct", Y, FLAG, Y == FLAG), "accuracy", ACCURACY),
    (file("id,predicted,correct", IDS, FLAGGED, Y == FLAG), "pass rate", ACCURACY),
    (file("id,result", IDS, np.where(Y == FLAG, "pass", "fail")), "pass rate", ACCURACY),
    (file("学号,真实值,预测值,误差", IDS + 2020, PRICE, NEAR, PRICE - NEAR), "MAE", MAE),
    (file("actual,yhat,yhat_lower,yhat_upper", PRICE, NEAR, NEAR - 9, NEAR + 9), "MAE", MAE),
    (file("open,close,predicted_close", NEAR + 1, PRICE, NEAR), "MAE", MAE),
    (file("actual_time,predicted_time", PRICE, NEAR), "MAE", MAE),
    (file("actual,predicted", PRICE.round(), NEAR.round()), "MAE", pytest.approx(MAE, abs=0.1)),
    (
        file("truth,predicted", np.array(["None", "flu"])[Y], np.array(["None", "flu"])[FLAG]),
        "accuracy",
        ACCURACY,
    ),
    (file("truth,predicted", KIND - 1, LIKELIEST - 1), "accuracy", KIND_RIGHT),
]


@pytest.mark.parametrize(("content", "metric", "value"), KNOWN, ids=lambda x: str(x)[:40])
def test_it_knows(content, metric, value):
    visit = Visit(content)
    assert visit[metric] == pytest.approx(value, abs=1e-4) and not visit.results.boards


TRUTH = "right answers"
CODES, SEEN = np.array([250.0, 401.9, 428.0]), IDS < 200
ASKED = [
    (
        file("true_answer,pred,correct", IDS * 7, IDS * 9 + 1, IDS < 0),
        [(TRUTH, "true_answer"), ("hold?", "exact")],
        "pass rate",
        0,
    ),
    (file("top_3,refusal_correct", Y, NOISE), [("marks?", ["top_3"])], "pass rate", Y.mean()),
    (
        file("actual,predicted", PRICE, PRICE / 100),
        [("same units", "same")],
        "MAE",
        np.mean(PRICE) * 0.99,
    ),
    (
        file("day,predicted_day,true_grade,pred_grade", PRICE, NEAR, WORD, FLAGGED),
        [(TRUTH, "day")],
        "MAE",
        MAE,
    ),
    (file("correct,predicted", Y == 1, FLAG == 1), [(TRUTH, "correct")], "accuracy", ACCURACY),
    (file("correct,p_correct", Y, GOOD), [(TRUTH, "correct")], "ROC AUC", AUC),
    (file("correct,dkt", Y, GOOD), [(TRUTH, "correct")], "ROC AUC", AUC),
    (
        file("truth,verdict,conf", WORD, FLAGGED, SURE),
        [("model make", ["verdict", "conf"])],
        "ROC AUC",
        AUC,
    ),
    (
        file("true_code,pred_code", CODES[KIND], CODES[LIKELIEST]),
        [("hold?", "classes")],
        "accuracy",
        KIND_RIGHT,
    ),
    (
        rows("truth,pred,Freq / a,a,90 / a,b,10 / b,a,0 / b,b,100"),
        [("how many", "Freq")],
        "accuracy",
        0.95,
    ),
    (
        file(
            "actual,train_pred,test_pred",
            PRICE,
            np.where(SEEN, PRICE, np.nan),
            np.where(SEEN, np.nan, NEAR),
        ),
        [("model make", ["test_pred"])],
        "MAE",
        np.mean(abs(PRICE - NEAR)[~SEEN]),
    ),
    (
        file("actual,predicted", PRICE * SEEN, NEAR),
        [("only “0.0”", "out")],
        "MAE",
        np.mean(abs(PRICE - NEAR)[SEEN]),
    ),
    (
        file(
            "threshold,truth,pred",
            np.repeat([0.5, 0.9], 300),
            np.tile(Y, 2),
            np.append(FLAG, GOOD > 0.9),
        ),
        [("which model", "threshold")],
        "accuracy",
        ACCURACY,
    ),
    (file("id,paid,predicted", IDS, Y, FLAG), [(TRUTH, "paid")], "accuracy", ACCURACY),
    (file('"",Survived,pred', IDS + 1, Y, FLAG), [(TRUTH, "Survived")], "accuracy", ACCURACY),
    (
        file("Nr,Diagnose,Vorhersage", IDS, Y, FLAG).replace(",", ";"),
        [(TRUTH, "Diagnose")],
        "accuracy",
        ACCURACY,
    ),
    (file("学号,甲,乙", IDS, PRICE, NEAR), [(TRUTH, "甲")], "MAE", MAE),
    (
        file("expected,actual", WORD, FLAGGED),
        [(TRUTH, "expected"), ("model make", ["actual"])],
        "accuracy",
        ACCURACY,
    ),
    (file("sick,label,score", Y, FLAG, GOOD), [(TRUTH, "sick")], "ROC AUC", AUC),
    (
        file("true_x,pred_x,true_z,pred_z", PRICE, NEAR, NEAR, PRICE + 9),
        [(TRUTH, "true_x")],
        "MAE",
        MAE,
    ),
    (file("truth,probability", Y, 1 - GOOD), [("score for", "0")], "ROC AUC", AUC),
    (file("truth,score", Y, 300 + GOOD * 500), [("From what score", 550)], "accuracy", ACCURACY),
    (file("truth,predicted", WORD, FLAG), [("differently", "[0, 1]")], "accuracy", ACCURACY),
    (
        file("truth,predicted", KIND + 1, LIKELIEST),
        [("differently", "[0, 1, 2]")],
        "accuracy",
        KIND_RIGHT,
    ),
    (
        file(
            "split,truth,predicted",
            np.where(IDS < 200, "train", "test"),
            Y,
            np.where(IDS < 200, Y, FLAG),
        ),
        [("test set", "test")],
        "accuracy",
        sk.accuracy_score(Y[200:], FLAG[200:]),
    ),
    (
        file(
            "run,actual,predicted",
            np.repeat([1, 2], 300),
            np.tile(PRICE, 2),
            np.append(NEAR, PRICE * 0),
        ),
        [("which model", "run")],
        "MAE",
        MAE,
    ),
    (
        file("actual,predicted", IDS % 10, np.clip(IDS % 10 + NOISE, 0, 9)),
        [("hold?", "numbers")],
        "MAE",
        np.mean(NOISE * (IDS % 10 < 9)),
    ),
    (
        rows("Ist\tPrognose / 980\t990 / 1.250\t1.300", 5),
        [("decimal", ",")],
        "MAE",
        30,
    ),
    (rows("0,1 / 1,1 / 0,0 / 1,0", 20), [("first row", "True"), (TRUTH, "0")], "accuracy", 2 / 3),
    (
        file("id,mark", IDS, IDS % 4 / 2),
        [(TRUTH, " marked"), ("marks?", ["mark"])],
        "mean mark",
        0.75,
    ),
    (
        file(
            "gold,prediction",
            np.char.add("a", IDS.astype(str)),
            np.char.add("A", (IDS * NOISE).astype(str)),
        ),
        [("hold?", "exact")],
        "pass rate",
        np.mean(IDS * NOISE == IDS),
    ),
]


@pytest.mark.parametrize(
    ("content", "replies", "metric", "value"), ASKED, ids=lambda x: str(x)[:30]
)
def test_it_asks(content, replies, metric, value):
    visit = Visit(content)
    for about, reply in replies:
        assert set(visit.view()["sections"]) == {"question", "change"}
        visit.reply(about, reply)
    assert visit[metric] == pytest.approx(value)


@pytest.mark.parametrize(
    "content",
    [
        rows("id,prediction,probability / 1,1,0.9 / 2,0,0.2"),
        file("id,prediction,probability", IDS, FLAG, GOOD),
        file("id,label,probability", IDS, FLAG, GOOD),
        file("id,target,probability", IDS, FLAG, GOOD),
        file("label,score", FLAGGED, SURE),
        file("label,prediction", FLAG, FLAG),
        file("class,prob_0,prob_1,prob_2", LIKELIEST, *TABLE.T),
        file("sex,prediction", np.where(NOISE, FLAG, Y), FLAG),
        file("n,prediction", IDS, IDS + GOOD),
        file("open,predicted_close", PRICE, NEAR),
        file("pred_a,pred_b", PRICE, NEAR),
    ],
    ids=lambda content: content.partition("\n")[0],
)
def test_a_file_with_no_truth_gets_no_report(content):
    with pytest.raises(Refusal, match="without the right answers"):
        Visit(content).reply(TRUTH, " absent")


def test_the_better_model_wins_whichever_class_is_positive():
    passed = np.where(Y, "fail", "pass")
    visit = Visit(file("actual,prob_pass_A,prob_pass_B", passed, 1 - GOOD, 1 - POOR))
    assert visit.results["positive"] == "pass"
    for positive in ("pass", "fail"):
        visit.set("positive actual", positive)
        assert "“prob_pass_A” is best" in answer(visit.results)[0]
        assert visit["ROC AUC"] == pytest.approx(AUC)


@pytest.mark.parametrize("score", [GOOD, GOOD * 100, GOOD * 8 - 4, GOOD**60])
def test_a_score_belongs_to_its_class(score):
    visit = Visit(file("truth,predicted,score", WORD, FLAGGED, score))
    for positive in ("ham", "spam"):
        assert visit.set("positive truth", positive)["ROC AUC"] == pytest.approx(AUC)
        assert visit["recall"] == sk.recall_score(WORD, FLAGGED, pos_label=positive)


def test_stacked_models_are_scored_apart():
    visit = Visit(
        file(
            "model,actual,predicted",
            np.repeat(["exact", "flat"], 300),
            np.tile(PRICE, 2),
            np.append(PRICE, [PRICE.mean()] * 300),
        )
    )
    assert visit["R²"] == 1 and visit.set("focus", "flat")["R²"] == pytest.approx(0)


def test_stacked_models_are_matched_by_id_or_scored_one_at_a_time():
    model, order = np.repeat(["a", "b"], [300, 100]), np.append(IDS, IDS[:100][::-1])
    content = file("model,id,truth,predicted", model, order, Y[order], FLAG[order])
    board = Visit(content).reply("case by case", " shared").results.boards[0]
    assert (
        board["a", "accuracy"].value == board["b", "accuracy"].value == np.mean((Y == FLAG)[:100])
    )
    assert Visit(content).reply("case by case", "a")["accuracy"] == ACCURACY


def test_groups_widen_the_interval():
    patient = IDS // 30
    content = file("patient,truth,predicted", patient, Y, np.where(patient < 3, 1 - Y, Y))
    grouped, apart = (
        Visit(content, a).results.report["accuracy"] for a in ({}, {"groups": " nothing"})
    )
    assert grouped.high - grouped.low > 4 * (apart.high - apart.low)
    assert Visit(content.replace("patient", "scan_id")).results.reading.rows.groups == "scan_id"
    assert "same person" in Visit(content.replace("patient", "id")).question.text
    assert "same person" in Visit(file("chart,truth,pred", 70_000 + patient, Y, FLAG)).question.text


def test_a_model_is_not_left_out_without_a_word():
    visit = Visit(file("label,prediction,bert_finetuned", Y, NOISE, FLAG))
    assert visit.results.name == "bert_finetuned"
    assert Visit(file("label,prediction,mine", Y, NOISE, FLAG)).question.ticked == [
        "prediction",
        "mine",
    ]
    poor = Visit(file("actual,forest,mine", PRICE, NEAR, NEAR[::-1]))
    assert poor.reply("model make", ["forest", "mine"]).results.boards
    spark = Visit(file("label,prediction,probability", Y, FLAG, np.char.add("v ", IDS.astype(str))))
    assert "Not used: “probability”" in spark.text("reading")


@pytest.mark.parametrize(
    ("truth", "predicted", "mark"),
    [(WORD, FLAGGED, mark) for mark in ("NA", "NaN", "#NV", "", "None")]
    + [(Y, FLAG, ""), (KIND, LIKELIEST, "-100"), (KIND, LIKELIEST, "-1"), (KIND, LIKELIEST, "nan")],
)
def test_missing_answers_are_named_and_the_reader_chooses(truth, predicted, mark):
    gaps = np.isin(IDS, [3, 8])
    content = file(
        "actual,pred,probability", truth, np.where(gaps, mark, predicted.astype(str)), GOOD
    )
    about, right = "2 rows have no answer in “pred” (lines 5 and 10)", truth == predicted
    left, wrong = (Visit(content).reply(about, choice) for choice in ("out", "wrong"))
    assert left["accuracy"] == right[~gaps].mean() and wrong["accuracy"] == (right & ~gaps).mean()
    assert "left out (lines 5 and 10)" in left.text("reading")
    assert "as wrong (lines 5 and 10)" in wrong.text("reading") and "macro" not in wrong.text(
        "scores"
    )


def test_a_mark_for_missing_may_be_a_class():
    truth, predicted = (np.array(["EU", "NA", "AS"])[each] for each in (KIND, LIKELIEST))
    visit = Visit(file("actual,pred", truth, predicted))
    assert "wrong" in visit.question.options
    assert visit.reply("no answer", "classes")["accuracy"] == KIND_RIGHT


def test_a_thousand_classes_get_accuracy_and_the_worst_of_them():
    truth = np.arange(5000) % 1000
    visit = Visit(file("true_label,pred_label", truth, np.where(truth % 10, truth, truth + 1)))
    assert visit["accuracy"] == 0.9 and "The worst 20 of 1,000 classes" in visit.text("errors")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rows("truth,predicted / cat,cat / cat,dog", 9), "In every row, “truth” is “cat”"),
        (rows("truth,predicted / 1.5,2 / 1.5,1.2", 9), "In every row, “truth” is “1.5”"),
        (rows("truth / cat / dog", 9), "no column besides"),
        (
            rows("truth,predicted / [1.5 2.],[1. 2.] / [3.5 2.],[3. 2.]", 9),
            "several numbers in each",
        ),
        (
            file("truth,predicted", [*PRICE, PRICE.sum()], [*NEAR, NEAR.sum()]),
            "302 looks like a row of totals",
        ),
        (
            file("truth,predicted", [*Y, Y.mean()], [*FLAG, FLAG.mean()]),
            "302 looks like a row of totals",
        ),
        (
            file("truth,predicted", *(np.char.add(x.astype(str), " kg") for x in (PRICE, NEAR))),
            "with a unit",
        ),
    ],
)
def test_what_is_wrong_is_said(content, cause):
    with pytest.raises(Refusal, match=cause):
        Visit(content, {"truth": "truth", "models truth": ["predicted"]})


def test_an_old_encoding_is_shown_and_can_be_changed():
    visit = Visit(rows("truth,predicted / да,да / нет,да / нет,нет", 9).encode("cp1251"))
    assert "not in UTF-8" in visit.text("change")
    assert visit.set("encoding", "cp1251").results.reading.classes == ["да", "нет"]


@pytest.mark.parametrize("name", samples())
def test_the_samples_need_no_question(name):
    assert Visit(samples()[name]).view()["state"] == "report"


SAVED = {
    "plain": lambda frame: frame.to_csv(index=False).encode(),
    "index": lambda frame: frame.to_csv().encode(),
    "Excel": lambda frame: frame.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig"),
    "German": lambda frame: frame.to_csv(index=False, sep=";", decimal=",").encode("cp1252"),
    "Unicode text": lambda frame: frame.to_csv(index=False, sep="\t").encode("utf-16"),
    "R": lambda frame: frame.set_axis(frame.index + 1).to_csv(quoting=2).encode(),
    "title": lambda frame: ("Results, March\n\n" + frame.to_csv(index=False)).encode(),
    "JSON lines": lambda frame: frame.to_json(orient="records", lines=True).encode(),
    "Markdown": lambda frame: frame.to_markdown(index=False).encode(),
}


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(list(SHAPES)), st.sampled_from(list(SAVED)), st.integers(0, 99), st.data())
def test_any_order_and_way_of_saving_gives_the_same_report_or_a_question(shape, way, seed, data):
    columns, answers = shapes(200, seed)[shape]
    order = data.draw(st.permutations(list(columns)))
    frame = pd.read_csv(io.StringIO(csv_of(columns)), keep_default_na=False)[order]
    plain, other = Visit(csv_of(columns), answers), Visit(SAVED[way](frame), answers)
    if plain.results and other.results:
        assert repr(other.results.report) == repr(plain.results.report)
        assert repr(other.results.boards) == repr(plain.results.boards)
    else:
        assert other.question


@pytest.mark.parametrize("way", SAVED)
def test_the_usual_ways_of_saving_need_no_question(way):
    for columns, answers in SHAPES.values():
        assert Visit(SAVED[way](pd.DataFrame(columns)), answers).results


def test_a_class_may_be_only_in_rows_that_are_left_out():
    content = file("set,truth,pred", np.where(SEEN, "train", "test"), Y + 5 + SEEN, FLAG + 5 + SEEN)
    visit = Visit(content, {"kind truth": "classes"}).reply("test set", "test")
    assert visit["accuracy"] == np.mean((Y == FLAG)[~SEEN]) and visit.view()["state"] == "report"


def test_too_many_different_answers_are_not_offered_as_classes():
    visit = Visit(file("gold,prediction", *(np.char.add(x, IDS.astype(str)) for x in "ab")))
    assert list(visit.question.options) == ["exact", "free"]
    with pytest.raises(Refusal, match="cannot judge free text"):
        visit.reply("hold?", "free")


def test_a_wide_file_is_not_read_beyond_the_columns_that_matter():
    pixels = {f"pixel{at}": (IDS * at) % 256 for at in range(200)}
    visit = Visit(csv_of({"label": KIND, **pixels, "prediction": LIKELIEST}))
    assert visit["accuracy"] == KIND_RIGHT and not pixels.keys() & visit.upload.file._columns.keys()
    assert "pixel7" in visit.set("slice", "pixel7").text("slices")
    many = {str(at): 0.4 * (at == IDS % 100) + 0.006 for at in range(100)}
    assert Visit(csv_of({"y": IDS % 100, **many}), {"truth": "y"})["accuracy"] == 1


def test_a_prediction_that_lacks_its_score_is_not_wrong():
    model, score = np.repeat(["forest", "svm"], 300), [*GOOD, *[""] * 300]
    visit = Visit(file("model,truth,pred,prob", model, np.tile(Y, 2), np.tile(FLAG, 2), score))
    assert visit.reply("no score", "scores").set("focus", "svm")["accuracy"] == ACCURACY
    visit = Visit(file("truth,pred,prob", Y, FLAG, ["", *GOOD[1:]])).reply("no score", "out")
    assert visit["ROC AUC"] == pytest.approx(sk.roc_auc_score(Y[1:], GOOD[1:]))


def test_too_many_stacked_models_are_not_pooled():
    content = file("model,truth,pred", np.repeat(IDS[:50], 6), np.tile([0, 1], 150), FLAG)
    assert "more than the 40" in Visit(content).reply("which model", "model").question.text


def test_a_last_row_near_the_mean_is_not_a_total():
    kelvin = (290 + PRICE / 100).round(3)
    assert Visit(file("actual,predicted", [*kelvin, 292.1], [*kelvin + 0.1, 292.2])).results


def test_each_stacked_model_has_its_own_scale():
    model, score = np.repeat(["lr", "rf"], 300), np.append(GOOD, GOOD * 100)
    visit = Visit(file("model,truth,prob", model, np.tile(Y, 2), score))
    assert visit["accuracy"] == visit.set("focus", "rf")["accuracy"] == ACCURACY


@pytest.mark.parametrize("odd", [1, 30, 200])
def test_probabilities_among_percentages_are_asked_about(odd):
    visit = Visit(file("truth,prob", Y, np.where(odd > IDS, 50 + GOOD * 50, GOOD)))
    with pytest.raises(Refusal, match=r"on one scale \(lines? 2"):
        visit.reply("one scale", "mixed")


def test_sorted_rows_are_not_paired_unasked():
    model = np.repeat(["a", "b"], 300)
    content = file("model,truth,pred", model, np.tile(np.sort(Y), 2), np.append(FLAG, NOISE))
    assert Visit(content).reply("same order", "same").results.boards
    assert not Visit(content).reply("same order", "other").reply("case by case", "b").results.boards


def test_no_score_is_made_up_for_a_missing_answer():
    flag, score = (np.where(IDS < 60, "", each.astype(str)) for each in (FLAG, GOOD))
    for content in (file("truth,pred,prob", Y, flag, score), file("truth,prob", Y, score)):
        visit = Visit(content).reply("no answer", "wrong")
        assert visit["accuracy"] == np.mean((Y == FLAG) & (IDS >= 60))
        assert "ROC AUC" not in visit.text("scores") and "count as wrong: 60" in visit.text(
            "answer"
        )
        assert visit["precision"] == sk.precision_score(Y[60:], FLAG[60:])
        assert "(no answer)" in visit.text("errors") and "specificity" not in visit.text("scores")
        assert not {"lab", "curves"} & set(visit.view()["sections"])


@pytest.mark.parametrize("written", [np.ndarray.tolist, list, repr, str])
def test_probabilities_printed_as_a_list(written):
    lists = ["", *(f'"{written(row)}"' for row in TABLE[1:])]
    visit = Visit(file("label,probs", KIND, lists)).reply("no answer", "out")
    assert visit["accuracy"] == np.mean((KIND == LIKELIEST)[1:])
    assert "Not used" not in visit.text("reading")


def test_numbered_columns_are_not_reordered_to_suit_the_truth():
    names = np.array(["ash", "elm", "oak"])
    visit = Visit(file("label,p_0,p_1,p_2", names[KIND], *TABLE.T[::-1]))
    as_sorted, as_fits, _neither = visit.question.options
    assert visit.reply("each column", as_sorted)["accuracy"] == np.mean(2 - LIKELIEST == KIND)
    assert Visit(visit.upload.content).reply("each column", as_fits)["accuracy"] == KIND_RIGHT


@pytest.mark.parametrize(
    ("second", "cause"),
    [(2 * FLAG - 1, "“svm” holds “-1” and “1”"), ([""] * 300, "“svm” has nothing in “pred”")],
)
def test_a_stacked_model_that_answers_otherwise_is_named(second, cause):
    content = file(
        "model,truth,pred", np.repeat(["rf", "svm"], 300), np.tile(Y, 2), [*FLAG, *second]
    )
    with pytest.raises(Refusal, match=cause):
        Visit(content)


def test_codes_that_are_one_number_are_not_merged():
    codes = np.array(["1.1", "1.10", "2.1"])
    with pytest.raises(Refusal, match="would be read as one class"):
        Visit(file("truth,pred", codes[KIND], codes[LIKELIEST])).reply("hold?", "classes")
