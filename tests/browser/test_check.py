"""The page that evaluates a reader's own file."""

import io
import shutil

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn import metrics as sk

from benchmarks.drivers import PHONE
from booksite.own_file.form import samples

from ..shapes import csv_of, shapes
from .test_labs import EVERY_STATE, shown_counts
from .test_site import serious_findings

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")
SHAPES = {name: columns for name, (columns, _answers) in shapes(300).items()}


def settled(page):
    expect(page.locator("#check-result")).to_have_attribute("aria-busy", "false", timeout=90_000)


def pick(page, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    page.locator("#check-file").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    settled(page)


def section(page, name):
    return page.locator(f'[data-section="{name}"]')


def value(page, metric):
    return page.locator(f'tbody tr:has(th a:text-is("{metric}")) td').first.inner_text()


def downloaded(page, button, path):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(path)
    return path


def is_sound(page):
    assert page.locator("#check").evaluate(EVERY_STATE) == [] and serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_samples_and_their_links(new_page, book):
    page = new_page(viewport=PHONE)
    page.goto(f"{book}/check.html")
    cases = [
        ("ROC AUC", lambda t: sk.roc_auc_score(t.truth == "Chinstrap", t.knn_probability)),
        ("macro F1", lambda t: sk.f1_score(t.truth, t.predicted, average="macro")),
        ("R²", lambda t: sk.r2_score(t.true_mass, t.knn)),
    ]
    links = set()
    for (metric, theirs), (name, text) in zip(cases, samples().items(), strict=True):
        page.locator(f'[data-sample="{name}"]').press("Enter")
        settled(page)
        exact = theirs(pd.read_csv(io.StringIO(text)))
        assert value(page, metric) in (f"{exact:.2f}", f"{exact:.3f}")
        is_sound(page)
        links.update(page.locator("#check a").evaluate_all("all => all.map(a => a.href)"))
    assert len(links) == 9
    for link in links:
        page.goto(link)
        expect(page.locator(":target")).to_be_attached()


def test_questions_by_keyboard_on_a_phone(new_page, edition):
    page, keys = (page := new_page(viewport=PHONE)), page.keyboard
    page.goto(f"{edition}/check.html")
    score, long = SHAPES["score"], "a_very_long_name_" * 5
    gappy = [""] * 2 + (score["y_prob"][2:] * 500 + 300).round(1).tolist()
    pick(page, csv_of({long: score["y_true"], "b": gappy, "c": SHAPES["classes"]["region"]}))
    for presses in ["Tab Enter", "Tab Space Tab Tab Enter", "Tab Enter", "Tab 5 5 0 Enter"]:
        expect(page.locator(".ev-question legend")).to_be_focused()
        assert section(page, "answer").inner_text() == ""
        is_sound(page)
        for key in presses.split():
            keys.press(key)
        settled(page)
    expect(page.locator(".ev-account")).to_be_focused()
    expect(page.locator(".ev-account")).to_contain_text("550")
    (slices := section(page, "slices").get_by_role("combobox")).press("End")
    expect(section(page, "slices").get_by_role("rowheader", name="north")).to_be_visible()
    expect(slices).to_be_focused()
    page.locator("#check-changes summary").press("Enter")
    is_sound(page)


def test_one_threshold(page, new_page, book, tmp_path):
    page.goto(f"{book}/check.html")
    pick(page, csv_of(columns := SHAPES["score"]))

    def agree(page, threshold):
        expect(page.locator('[aria-busy="true"]')).to_have_count(0)
        truth, flagged = columns["y_true"], columns["y_prob"] >= threshold
        tn, fp, fn, tp = sk.confusion_matrix(truth, flagged).ravel()
        expect(page.locator(".ev-answer")).to_contain_text(f"misses {fn} of the {tp + fn}")
        assert shown_counts(page) == [tp, fn, fp, tn]
        assert f"start={threshold})" in page.locator("main pre").text_content()

    agree(page, 0.5)
    (slider := page.get_by_role("slider")).scroll_into_view_if_needed()
    top = slider.bounding_box()["y"]
    for _ in range(10):
        slider.press("ArrowLeft")
    agree(page, 0.4)
    expect(slider).to_be_focused()
    assert abs(slider.bounding_box()["y"] - top) < 2 and page.url.endswith("check.html")
    expect(page.get_by_role("button", name="Copy link")).to_have_count(0)
    expect(page.locator(".ev-answer")).to_contain_text("flatters")
    path = downloaded(page, page.locator("#check-save"), tmp_path / "saved.html")
    (saved := new_page()).goto(path.as_uri())
    agree(saved, 0.4)
    page.get_by_role("button", name="Reset").click()
    agree(page, 0.5)
    expect(page.locator(".ev-answer")).not_to_contain_text("flatters")
    page.get_by_label("one miss").fill("10")
    page.keyboard.press("Enter")
    expect(section(page, "price")).to_contain_text("the cheapest that")
    _tp, fn, fp, _tn = shown_counts(page)
    expect(section(page, "price")).to_contain_text(f"{fn} misses and {fp} false alarms")
    pick(page, csv_of(columns), "another.csv")
    agree(page, 0.5)


def test_a_file_stays_here_and_stays_text(new_page, book, tmp_path):
    page = new_page(permissions=["clipboard-read"])
    page.goto(f"{book}/check.html")
    requests, bad = [], "=<img src=x>欺诈"
    page.context.on("request", lambda request: requests.append(request))
    text = csv_of(SHAPES["confidence"]).replace("fraud", bad)
    pick(page, text.replace(",", ";").replace(".", ",").encode("gbk"), "<img src=x>.csv")
    assert all(each.method == "GET" and "/_static/" in each.url for each in requests)
    expect(page.get_by_label("not in UTF-8")).to_be_visible()
    auc = value(page, "ROC AUC")
    page.get_by_label("The positive class").select_option(label="ok")
    expect(page.locator(".ev-answer")).to_contain_text("cases of “ok”")
    assert value(page, "ROC AUC") == auc and page.locator("main img").count() == 0
    section(page, "worst").get_by_role("button", name="Copy table").click()
    copied = page.evaluate(
        """async () => {
          const [item] = await navigator.clipboard.read();
          const read = async (type) => (await item.getType(type)).text();
          return [await read("text/plain"), await read("text/html")];
        }"""
    )
    assert f"\t'{bad}\t" in copied[0] and "\t=" not in copied[0] and "<td>'=&lt;img" in copied[1]
    button = section(page, "answer").get_by_role("button", name="PNG")
    picture = Image.open(downloaded(page, button, tmp_path / "answer.png")).convert("RGB")
    assert picture.width == 1380 and (0, 104, 181) in {c for _n, c in picture.getcolors(10**6)}


def test_the_other_language_keeps_the_file_and_the_answers(page, book):
    page.goto(f"{book}/check.html")
    pick(page, csv_of(SHAPES["missing"]))
    page.get_by_role("button", name="Count a missing answer as wrong").click()
    settled(page)
    accuracy = value(page, "accuracy")
    page.get_by_role("link", name="中文").click()
    expect(page.locator(".ev-account")).to_contain_text("按答错计", timeout=90_000)
    assert value(page, "准确率") == accuracy and page.url.endswith("zh/chapters/check.html")
    pick(page, b"PK\x03\x04", "book.xlsx")
    expect(page.get_by_role("alert")).to_contain_text("请另存为 CSV")


def test_refusals_stop_paste_and_drop(page, book):
    page.goto(f"{book}/check.html")
    error = page.get_by_role("alert")
    drop = """(parts) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(parts ?? [new Uint8Array(100_000_001)], "dropped.csv"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop)
    expect(error).to_contain_text("100 MB")
    assert page.evaluate("python.worker") is None
    page.evaluate(drop, ["truth,score\n" + "1,0.5\n0,0.25\n" * 50_000])
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#check-status")).to_have_text("Stopped.")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".ev-account")).to_contain_text("100,000 cases", timeout=90_000)
    page.evaluate(drop, ["truth,predicted\ncat,cat\ncat,dog\ncat,cat"])
    expect(error).to_contain_text("In every row")
    expect(page.locator("#check-save")).to_be_hidden()
    page.get_by_text("Paste a table").click()
    page.get_by_role("textbox").fill("truth\tscore" + "\n1\t0.9\n0\t0.6\n1\t0.3\n0\t0.1" * 10)
    page.get_by_role("button", name="Use this table").click()
    settled(page)
    assert value(page, "ROC AUC") == "0.75" and error.inner_text() == ""
