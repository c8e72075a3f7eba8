"""Guesses and self-tests: clicked, kept, and counted in the contents."""

from playwright.sync_api import expect

from .test_site import serious_findings

PAGE = "2-four-outcomes.html"


def choose(page, text):
    page.locator("summary").get_by_text(text, exact=True).click()


def progress(page):
    return page.locator("#ev-contents a[data-done]", has_text="2. ")


def test_a_guess_lifts_the_veil_and_stands_beside_what_happened(page, book):
    page.goto(f"{book}/{PAGE}")
    veil, outcome = page.locator("#lab-threshold .ev-veil"), page.locator(".happened").nth(1)
    expect(veil).to_be_visible()
    choose(page, "Both rise")
    expect(veil).to_be_hidden()
    page.get_by_text("Precision rises, recall falls", exact=True).press("Enter")  # too late
    expect(page.locator("#guess-threshold details[open] summary")).to_have_text(["Both rise"])
    outcome.locator("summary").click()
    expect(page.locator("#guess-threshold")).to_contain_class("ev-settled")
    page.reload()
    expect(outcome.locator(".ev-guess")).to_have_text(
        "You guessed “Both rise”. Here is what really happens."
    )
    expect(outcome.locator(".ev-guess")).to_be_visible()
    expect(veil).to_be_hidden()
    assert serious_findings(page) == []


def test_a_lab_is_never_locked_and_reset_hides_its_answer_again(page, book):
    page.goto(f"{book}/{PAGE}")
    lab = page.locator("#lab-threshold")
    for stop in ("70", "50"):
        lab.get_by_role("slider").first.fill(stop)
        expect(lab.locator(".ev-veil")).to_be_hidden()
    lab.get_by_role("button", name="Reset").click()
    expect(lab.locator(".ev-veil")).to_be_visible()
    page.locator(".happened summary").nth(1).click()
    expect(page.get_by_text("A stricter filter")).to_be_visible()
    expect(page.locator(".ev-guess").nth(1)).to_be_hidden()


def test_the_first_answer_counts_and_the_contents_show_it_in_both_editions(page, book):
    page.goto(f"{book}/{PAGE}")
    other = page.context.new_page()
    other.goto(f"{book}/{PAGE}")
    choose(page, "0.75")
    expect(page.get_by_text("That is precision, 30 out of 40")).to_be_visible()
    expect(page.get_by_text("It found 30 of 60")).to_be_hidden()
    for text in ("0.50", "Validation", "Just one"):
        choose(page, text)
    for tab in (page, other):
        expect(tab.locator(".ev-tally")).to_contain_text("answered: 3 of 7. Right first time: 2.")
    page.reload()
    expect(page.get_by_text("It found 30 of 60")).to_be_visible()
    assert page.locator("#earlier-edits").count() == 0

    page.goto(f"{book}/glossary.html")
    expect(progress(page)).to_have_attribute("title", "Questions answered: 3 of 7.")
    page.goto(f"{book.replace('chapters', 'zh/chapters')}/{PAGE}")
    expect(page.locator("#count-recall details[open]")).to_have_count(2)
    for question in page.locator(".question:not(:has([open]))").element_handles():
        question.query_selector("summary").click()
    expect(progress(page)).to_have_attribute("data-done", "✓")


def test_clearing_reaches_every_page_and_tab_and_keeps_the_code(page, book):
    page.goto(f"{book}/0-start.html")
    choose(page, "About half")
    page.goto(f"{book}/{PAGE}")
    edit = {"evalcore:/html/:2-four-outcomes:setup": '{"edit":"# mine"}'}
    page.evaluate("(entries) => Object.assign(localStorage, entries)", edit)
    choose(page, "Both rise")
    page.locator(".happened summary").nth(1).click()
    choose(page, "0.75")
    other = page.context.new_page()
    other.goto(f"{book}/{PAGE}")
    expect(other.locator(".happened[open]")).to_have_count(1)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear my answers").click()
    for tab in (page, other):
        expect(tab.locator(".question [open], .happened[open]")).to_have_count(0)
    assert page.evaluate("({ ...localStorage })") == edit


def test_with_no_script_a_guess_is_still_a_click(new_page, book):
    page = new_page(java_script_enabled=False)
    page.goto(f"{book}/{PAGE}")
    choose(page, "Both rise")
    assert page.locator("#guess-threshold details[open]").count() == 1
