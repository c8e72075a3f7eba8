"""Search, in both editions."""

import re
import unicodedata

import pytest
from playwright.sync_api import expect


def search(page, edition, query):
    page.goto(f"{edition}/../search.html?q={query}")
    expect(page.get_by_role("status")).not_to_be_empty()
    return page.locator("#search-results li")


def glossary(page, edition):
    """Each row's link, and the names in it, as a reader sees them."""
    page.goto(f"{edition}/glossary.html")
    rows = page.locator("tbody tr").evaluate_all(
        "rows => rows.map(r => [r.querySelector('a').href, ...[...r.cells].map(c => c.innerText)])"
    )
    return [
        (
            link,
            [
                name.strip()
                for name in re.split("[,、（）]", ",".join([term, *more]))
                if name.strip()
            ],
        )
        for link, term, _meaning, *more in rows
    ]


def plain(text):
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", text).lower())


def test_every_name_in_the_glossary_leads_first_to_the_passage_that_teaches_it(page, edition):
    entries = glossary(page, edition)
    assert len(entries) > 60
    for link, names in entries:
        found = set()
        for name in names:
            page.goto(f"{edition}/../search.html?q={name.replace('%', '%25')}")
            found.add(page.locator("#search-results a").first.evaluate("link => link.href"))
        address = found.pop()
        assert not found and address.startswith(link.split("#")[0]), names
        page.goto(address)
        anchor = link.partition("#")[2]  # a section's second id is on a child of it
        section = f":is(#{anchor}, section:has(> #{anchor}))" if anchor else "article"
        passage = page.locator(f"{section} :target")
        expect(passage).to_be_in_viewport()
        words = (plain(word)[:7] for name in names for word in name.split())
        assert any(word in plain(passage.inner_text()) for word in words), names


@pytest.mark.parametrize(
    ("query", "title"),
    [("F1 score", "F1"), ("r squared", "R²"), ("r2", "R²"), ("False positives", "False positive")],
)
def test_a_name_may_be_typed_loosely(page, book, query, title):
    expect(search(page, book, query).first.get_by_role("link")).to_have_text(title)


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("precision vs recall", ["Precision", "Recall"]),
        ("What is average precision?", ["Average precision"]),
        ("how to calculate F1", ["F1"]),
        ("什么是过拟合", ["Overfitting"]),
        ("召回率公式", ["Recall"]),
    ],
)
def test_a_question_leads_to_the_terms_in_it(page, book, query, titles):
    assert search(page, book, query).locator("a").all_inner_texts()[: len(titles)] == titles


def test_only_the_words_asked_for_are_marked(page, book):
    marks = search(page, book, "type I error").locator("mark").all_inner_texts()
    assert {plain(mark) for mark in marks} == {"type", "i", "error"} and len(marks) == 3


@pytest.mark.parametrize(
    ("folder", "query"),
    [
        ("chapters", "medicine"),
        ("chapters", "召回"),
        ("chapters", "group_k_fold"),
        *(("zh/chapters", word) for word in ["血糖", "召回", "企鹅", "垃圾邮件", "打乱", "测试集"]),
    ],
)
def test_any_word_is_marked_and_its_passage_opens(page, book, folder, query):
    result = search(page, book.replace("chapters", folder), query).filter(has=page.locator("mark"))
    result.first.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text(query)
    expect(page.locator(":target")).to_be_in_viewport()


def test_nothing_found_more_results_and_markup(page, book):
    assert search(page, book, "<img src=x> xgboost").count() == 0
    assert page.locator("main img").count() == 0
    expect(page.get_by_role("status")).to_have_text("Nothing was found.")
    results = search(page, book, "model")
    page.get_by_role("button", name="More results").click()
    expect(results).to_have_count(20)
