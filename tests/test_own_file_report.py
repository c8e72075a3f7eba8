"""What the own-file page says once it has read a file."""

import re
from contextlib import suppress
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

import evalcore as ev
from booksite.own_file import copies, page
from booksite.own_file.answer import answer
from booksite.own_file.asking import Refusal
from booksite.own_file.markup import Parts

from .own_file import Visit, rows
from .shapes import csv_of, shapes
from .test_own_file_reading import ASKED, FLAG, GOOD, IDS, KNOWN, NOISE, POOR, WORD, Y, file

SHAPES = shapes(500)


def visits():
    yield from (Visit(csv_of(columns), answers) for columns, answers in SHAPES.values())
    yield from (Visit(content) for content, *_ in KNOWN)
    for content, replies, *_ in ASKED:
        visit = Visit(content)
        for reply in replies:
            visit.reply(*reply)
        yield visit


def run_as_shown(visit, folder):
    """The page's results, and those of its lines of Python when run on the file."""
    results, shown = page.evaluated(visit.upload, visit.ask), []
    page._report(Parts({}, False), results, True)
    (folder / visit.upload.name).write_bytes(visit.upload.content)
    code = results.program.code().replace(
        repr(visit.upload.name), repr(str(folder / visit.upload.name)), 1
    )
    exec(code, {"display": shown.append})
    return results, shown


def test_the_lines_of_python_give_the_pages_results(tmp_path):
    for visit in visits():
        results, shown = run_as_shown(visit, tmp_path)
        assert {repr(results.report), *map(repr, results.boards)} <= set(map(repr, shown))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_answer_is_a_few_sentences_and_one_picture(shape):
    visit = Visit(csv_of(SHAPES[shape][0]), SHAPES[shape][1])
    sections = visit.view()["sections"]
    assert 3 <= len(answer(visit.results)) <= 4 and sections["answer"].count("<svg") == 1
    words = " ".join(visit.text(name) for name in sections if name not in ("write-up", "lab"))
    assert not re.search(r"\w=|pos_label|to_frame|\bnan\b|Model [AB]\b|\d\.\d{8}", words)


@pytest.mark.parametrize(
    ("predicted", "verdict"),
    [
        (FLAG, "“pred” is better than doing nothing, by more"),
        (1 - Y, "“pred” is worse than doing nothing."),
        (IDS == 0, "These rows do not show that “pred” is better"),
        (GOOD > 0.2, "better than doing nothing on balanced accuracy, but worse on accuracy"),
    ],
)
def test_the_verdict(predicted, verdict):
    assert verdict in answer(Visit(file("truth,pred", Y, predicted * 1)).results)[0]


def test_scores_alone_keep_the_names_of_the_classes_and_a_round_threshold():
    visit = Visit(file("truth,score", WORD, (GOOD * 100).round(2)))
    assert "calls a case “spam” when its score for that class is 50 or more" in visit.text(
        "reading"
    )
    assert "True" not in visit.text("errors") and "ham" in visit.text("errors")


@pytest.mark.parametrize("positive", ["0", "1"])
@pytest.mark.parametrize(
    "choice", [{}, {"": 0.3}, {"": 0.1234}, {"": 7}, {" miss": 10}, {" miss": 0.01}]
)
def test_the_lab_the_report_the_lines_and_the_saved_file_agree(choice, positive, tmp_path):
    visit = Visit(
        file("truth,pred,prob", Y, (GOOD >= 0.21) * 1, GOOD), {"positive truth": positive}
    )
    key = visit.results.threshold.key
    for suffix, value in choice.items():
        visit.set(key + suffix, value)
    results, shown = run_as_shown(visit, tmp_path)
    actual, scores = int(positive) == Y, GOOD if positive == "1" else (1 - GOOD).round(3)
    flagged = scores >= results.threshold.value
    assert (flagged == (results["prediction"] == int(positive))).all()
    found = f"Positives found: {np.sum(actual & flagged)} of {actual.sum()}."
    found = found if flagged.any() else "Nothing is flagged"
    (lab,) = (each for each in shown if isinstance(each, ev.labs.Lab))
    saved = page.saved(visit.upload, visit.answers, {})
    for html in (visit.view()["sections"]["lab"], saved, lab.html()):
        assert re.search(r'role="status">([^<]*)', html)[1].startswith(found)
    assert f"misses {np.sum(actual & ~flagged)} of the" in saved
    assert ("flatters" in visit.text("answer")) == ("flatters" in saved) == bool(choice)
    if miss := choice.get(" miss"):
        cuts = [*scores, np.inf]
        cost = [
            miss * np.sum(actual & (scores < x)) + np.sum(~actual & (scores >= x)) for x in cuts
        ]
        assert miss * np.sum(actual & ~flagged) + np.sum(~actual & flagged) == pytest.approx(
            min(cost)
        )


def test_predictions_that_no_threshold_gives_get_no_lab_until_one_is_chosen():
    predicted = np.where(GOOD.argmax() == IDS, 0, FLAG)
    visit = Visit(file("truth,pred,prob", Y, predicted, GOOD))
    assert "lab" not in visit.view()["sections"] and visit["accuracy"] == np.mean(predicted == Y)
    visit.set(visit.results.threshold.key, 0.5)
    assert "lab" in visit.view()["sections"] and visit["accuracy"] == np.mean(FLAG == Y)


def test_each_model_has_its_own_threshold():
    visit = Visit(file("truth,rf_prob,svm_prob", Y, GOOD, POOR))
    board = visit.set(visit.results.threshold.key, 0.2).results.boards[1]
    assert board["rf_prob", "accuracy"].value == sk.accuracy_score(Y, GOOD >= 0.2)
    assert board["svm_prob", "accuracy"].value == sk.accuracy_score(Y, POOR >= 0.5)


def grid(visit, name):
    return [
        row.split("\t")
        for row in visit.view()["extras"][name]["table"]["text/plain"].split("\n\n")[0].split("\n")
    ]


def test_each_value_of_a_column_is_scored():
    region, predicted = np.array(["north", "south", ""])[IDS % 3], np.where(IDS % 3 == 1, NOISE, Y)
    visit = Visit(
        file("truth,pred,region,age", Y, predicted, region, IDS // 3), {"slice": "region"}
    )
    right = (predicted == Y)[1::3]
    low, high = proportion_confint(right.sum(), 100, method="wilson")
    _header, worst, *others = grid(visit, "slices")
    assert worst[:4] == ["south", "100", f"{right.mean():.2f}", f"{low:.2f} to {high:.2f}"]
    assert {row[0] for row in others} == {"north", "(no value)"}
    quarters = {row[0]: row[1] for row in grid(visit.set("slice", "age"), "slices")[1:]}
    assert quarters == {"0 to 23": "72", "24 to 48": "75", "49 to 73": "75", "74 to 99": "78"}


def test_the_worst_rows_are_named_by_their_lines():
    content = "A title\n\n" + file("id,truth,prob", IDS, Y, GOOD)
    worst = np.argsort(-abs(Y - GOOD), kind="stable")[:3]
    assert [[row[0], row[-1]] for row in grid(Visit(content), "worst")[1:4]] == [
        [str(at + 4), str(at)] for at in worst
    ]
    amounts = Visit(rows("actual,predicted / 1.5,1.5 / 2,9 / 4,3 / 5,5"))
    assert grid(amounts, "worst")[1:] == [["3", "2", "9", "7"], ["4", "4", "3", "1"]]


def test_copied_cells_stay_text():
    odd = ["=1+1", "+SUM(A1)", "-2+3", "@x", ' =HYPERLINK("x")', '"=1"', "a\t=1", "a|b_c <i> 5% \\"]
    forms = copies.forms(ev.Table(["=name", "score"], [[name, -0.5] for name in odd]))
    plain = [line.split("\t") for line in forms["table"]["text/plain"].split("\n")]
    cells = [
        [cell.text for cell in row] for row in ElementTree.fromstring(forms["table"]["text/html"])
    ]
    assert cells == plain and len(plain) == len(odd) + 1
    assert all(re.match("['a]", name) and score in ("score", "-0.5000") for name, score in plain)
    drawn = MarkdownIt().enable("table").render(forms["markdown"]["text/plain"])
    assert ElementTree.fromstring(drawn)[1][-1][0].text == odd[-1]
    assert (
        r"a\textbar{}b\_c \textless{}i\textgreater{} 5\% \textbackslash{} & -0.5000 \\"
        in forms["latex"]["text/plain"]
    )


def test_the_readers_text_stays_text_and_pictures_stand_alone():
    bad = "<img src=x>'"
    visit = Visit(
        file(
            f"truth,{bad}pred,{bad}",
            np.where(Y, bad, "b"),
            np.where(FLAG, bad, "b"),
            np.where(NOISE, bad, "c"),
        ),
        {"slice": bad},
        name=bad,
    )
    view = visit.view()
    assert "<img" not in "".join(view["sections"].values()) + page.saved(
        visit.upload, visit.answers, {}
    )
    for name in ("answer", "matrix", "sliced"):
        assert ElementTree.fromstring(view["extras"][name]).tag.endswith("svg")
        assert "var(" not in view["extras"][name]


def test_the_paragraph_states_the_data_the_baseline_and_the_method():
    words = Visit(csv_of(SHAPES["groups"][0])).view()["extras"]["write-up"]["text"]["text/plain"]
    for part in (
        "mine.csv",
        "500 cases, in 50 groups by “patient_id”",
        "baseline (always ok)",
        "Wilson",
        "p < 0.001",
    ):
        assert part in words


def test_every_word_is_chinese_on_the_chinese_page(monkeypatch):
    contents = [visit.upload.content for visit in visits()]
    contents += [
        b"",
        b"PK\x03\x04",
        b"\x00\x01" * 9,
        b"a,b\n",
        b'a,b\n"1,2\n',
        b"a,b\n1,2\n1,2\n1,2,3\n",
        b'{"a":',
    ]
    monkeypatch.setenv("EVALCORE_LANGUAGE", "zh")
    for content in contents:
        view = page.view(page.Upload("", content), {}, {})
        html = re.sub(r"<(pre|script).*?</\1>", "", "".join(view["sections"].values()), flags=re.S)
        words = set(
            re.findall(
                r"\b[a-z]{3,}\b", re.sub(r"<[^>]+>|&\w+;", " ", html) + view["error"], re.ASCII
            )
        )
        assert {word for word in words if word.encode() not in content} <= {"column"}


NAMES = "truth label y pred pred_b prob prob_0 prob_1 confidence model id patient correct split x"
CELLS = ["0 1", "0 1 2", "cat dog", "0.1 0.35 0.6 0.9", "0.6 0.7 0.99", "3 50 99 700", "train test"]


@settings(max_examples=400, deadline=None)
@given(st.data())
def test_any_table_and_any_answers_end_in_a_report_or_a_refusal_of_the_pages_own(
    tmp_path_factory, data
):
    names = data.draw(st.lists(st.sampled_from(NAMES.split()), min_size=1, max_size=5, unique=True))
    rng, n = (
        np.random.default_rng(data.draw(st.integers(0, 99))),
        data.draw(st.sampled_from([1, 2, 6, 40])),
    )
    columns = {
        name: rng.choice(data.draw(st.sampled_from(CELLS)).split(), n).astype(object)
        for name in names
    }
    for name in data.draw(st.lists(st.sampled_from(names), max_size=2)):
        columns[name][rng.integers(n)] = data.draw(
            st.sampled_from(["", "NA", "-100", "oops", "Cat"])
        )
    with suppress(Refusal):
        visit = Visit(csv_of(columns), {"slice": names[0]})
        while question := visit.question:
            options = st.sampled_from(list(question.options or [0.5]))
            visit.set(
                question.key,
                data.draw(
                    options
                    if question.ticked is None
                    else st.lists(options, min_size=1, max_size=3)
                ),
            )
        results, shown = run_as_shown(visit, tmp_path_factory.getbasetemp())
        assert repr(results.report) in map(repr, shown)


def test_a_time_series_is_shown_the_naive_forecast():
    walk = np.random.default_rng(0).normal(size=300).cumsum().round(2)
    naive = f"gets an MAE of {np.mean(abs(np.diff(walk))):.2f}"
    assert naive in Visit(file("actual,forecast", walk, walk + NOISE)).text("answer")
    for unrelated in (np.sort(walk), np.random.default_rng(0).permutation(walk)):
        assert "series" not in Visit(file("actual,forecast", unrelated, unrelated + NOISE)).text(
            "answer"
        )


def test_a_tie_is_called_one_and_a_copied_table_keeps_its_key():
    visit = Visit(file("truth,pred_a,pred_b", Y, FLAG, FLAG))
    assert "“pred_a” and “pred_b” tie" in answer(visit.results)[0]
    for form in visit.view()["extras"]["models"].values():
        assert all("marks the best" in text for text in form.values())
