"""The page that evaluates a reader's own file."""

import io
import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn import metrics as sk

from booksite.check import samples
from booksite.drivers import PHONE

from .test_labs import EVERY_STATE, shown_counts
from .test_site import serious_findings

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="The runtime comes from npm.")


def finished(page):
    expect(page.locator("#check-status")).to_have_text("Done.", timeout=90_000)


def pick(page, content, name="mine.csv"):
    page.locator("#check-file").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def value(page, metric):
    return page.locator(f'tr:has(th a:text-is("{metric}")) td').first.inner_text()


def test_the_samples_by_keyboard_on_a_phone(new_page, book):
    page = new_page(viewport=PHONE)
    page.goto(f"{book}/check.html")
    cases = [
        ("Two classes", "ROC AUC", lambda t: sk.roc_auc_score(t.truth == "Chinstrap", t.score)),
        ("Many classes", "macro F1", lambda t: sk.f1_score(t.truth, t.predicted, average="macro")),
        ("Numbers", "R²", lambda t: sk.r2_score(t.truth, t.predicted)),
    ]
    links = set()
    for (button, metric, theirs), text in zip(cases, samples().values(), strict=True):
        page.get_by_role("button", name=button).press("Enter")
        finished(page)
        page.get_by_label("A second model").press_sequentially("se")
        expect(page.get_by_role("heading", name="The two models")).to_be_visible()
        shown, exact = value(page, metric), theirs(pd.read_csv(io.StringIO(text)))
        assert shown in (f"{exact:.2f}", f"{exact:.3f}")
        assert page.locator("#check").evaluate(EVERY_STATE) == [] and serious_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        links.update(page.locator("#check a").evaluate_all("all => all.map(a => a.href)"))
    assert len(links) == 9
    for link in links:
        page.goto(link)
        expect(page.locator(":target")).to_be_attached()


def test_a_file_stays_here_and_stays_text_and_the_result_saves(page, new_page, book, tmp_path):
    page.goto(f"{book}/check.html")
    requests, bad = [], "<img src=x>欺诈"
    page.context.on("request", lambda request: requests.append(request))
    text = samples()["chinstraps.csv"].replace("Chinstrap", bad).replace("second", bad)
    pick(page, text.replace(",", ";").replace(".", ",").encode("gbk"), "<img src=x>.csv")
    finished(page)
    assert all(each.method == "GET" and "/_static/" in each.url for each in requests)
    expect(page.get_by_label("The positive class")).to_have_value(bad)
    recall = value(page, "recall")
    page.get_by_label("The positive class").select_option("other")
    expect(page.get_by_text("Perhaps the score is for the other class")).to_be_visible()
    page.get_by_label("The positive class").select_option(bad)
    finished(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as one HTML file").click()
    download.value.save_as(tmp_path / "saved.html")
    (saved := new_page()).goto((tmp_path / "saved.html").as_uri())
    for each in (page, saved):
        each.get_by_role("slider").fill("0")
        assert shown_counts(each) == [68, 0, 274, 0] and value(each, "recall") == recall
        assert each.locator("main img").count() == 0 and bad in each.locator("main").inner_text()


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
    pick(page, b"truth,score\n" + b"1,0.5\n0,0.25\n" * 500_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#check-status")).to_have_text("Stopped.")
    page.evaluate(drop, ["truth,score\n1,0.9\n0,#DIV/0!\n1,0.3\n0,0.1"])
    expect(error).to_contain_text("Line 3, column 'score'", timeout=90_000)
    pick(page, b"PK\x03\x04", "book.xlsx")
    expect(error).to_contain_text("Save it as CSV, or paste it")
    page.get_by_text("Paste a table").click()
    page.get_by_role("textbox").fill("truth\tscore" + "\n1\t0.9\n0\t0.6\n1\t0.3\n0\t0.1" * 10)
    page.get_by_role("button", name="Use this table").click()
    finished(page)
    assert value(page, "ROC AUC") == "0.75" and error.inner_text() == ""
