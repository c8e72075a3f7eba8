"""Numbers in the chapters' text must come from the chapters' outputs.

A number may be matched, to the digits quoted, by an output of its own section or the one before,
or be a value typed in their code. It may also come from a lab state named in a comment in its
section (`<!-- f1(recall=0.1) -->`). An experiment ("Change `a` to `b`") is really done, and its
answer must match what that one cell prints.
Sections with no cell may draw on the whole notebook. Self-tests, warm-ups, wrong
guesses and exercises invent their numbers.
"""

import re
from copy import deepcopy

import pytest

from booksite.cell_tags import role
from booksite.questions import QUESTION, STOP
from evalcore import labs, plots
from evalcore.labs.engine.view import View

from .book import CHAPTERS, NOTEBOOKS, code_blocks, run_instead, stored_text

NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:[,_]\d{3})*(?:\.\d+)?)(%?)", re.ASCII)
NOT_PROSE = re.compile(
    r"```.*?```|`[^`]*`|\$[^$]*\$|\]\([^)]*\)|<!--.*?-->|^#[^\n]*|95% interval|19 in 20|30-second"
    r'|<div class="question warm-up".*?</div>|<details class="guess">.*?</details>',
    re.S | re.M,
)
CHANGE = re.compile(r"Change `([^`]+)` to `([^`]+)`")
INVENTED = ("## Test yourself", "## Exercises")


def numbers(text):
    """Each number as (value, half a unit in its last place, as written)."""
    for digits, percent in NUMBER.findall(text.replace("−", "-")):
        scale = 100 if percent else 1
        places = len(digits.partition(".")[2])
        yield float(digits.replace(",", "")) / scale, 0.5001 / 10**places / scale, digits + percent


def sections(cells):
    found = [[]]
    for cell in cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            found.append([])
        found[-1].append(cell)
    return found


def lab_states(section):
    comments = re.findall(r"<!--(.*?)-->", "".join(cell.source for cell in section))
    for name, state in re.findall(r"(\w+)\((.*?)\)", "".join(comments)):
        if name == "four_splits":
            yield re.sub(r"<[^>]*>", " ", plots.four_splits().html())
            continue
        lab, state = getattr(labs, name)(), eval(f"dict({state})")
        yield lab.text(**state) + re.sub(r"<[^>]*>", " ", View(lab).html(lab.state(**state)))


def experiment_result(page, cells, index):
    """What the experiment above the cell at `index`, if any, prints before and after."""
    change = index >= 2 and CHANGE.search(cells[index - 2].source)
    if not change:
        return ""
    cell = cells[index - 1]
    assert cell.source.count(change[1]) == 1, change[0]
    result = run_instead(page, cell, cell.source.replace(*change.groups()))
    assert result.split() != stored_text(cell).split(), f"{change[0]} changes nothing"
    return "\n".join([change[2], stored_text(cell), result])


def missing(prose, outputs, code=""):
    typed, shown = ({value for value, _, _ in numbers(text)} for text in (code, outputs))
    for value, half, quoted in numbers(NOT_PROSE.sub("", prose)):
        small_count = quoted.lstrip("-").isdigit() and abs(value) <= 10
        if not (small_count or value in typed or any(abs(value - x) <= half for x in shown)):
            yield quoted


def unmatched(page, cells):
    parts, problems = sections(cells), []
    for before, section in zip([[], *parts], parts, strict=False):
        if section[0].source.startswith(INVENTED):
            continue
        has_code = any(cell.cell_type == "code" for cell in section)
        near = [c for c in (before + section if has_code else cells) if c.cell_type == "code"]
        outputs = "\n".join([*map(stored_text, near), *lab_states(section)])
        for cell in (cell for cell in section if cell.cell_type == "markdown"):
            prose = cell.source
            if result := experiment_result(page, cells, cells.index(cell)):
                answer, prose = prose.split("</details>", 1)
                problems += missing(answer, result)
            problems += missing(prose, outputs, "\n".join(each.source for each in near))
    return problems


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_quoted_numbers_match_outputs(page):
    assert unmatched(page, NOTEBOOKS[page]) == []


@pytest.mark.parametrize(
    ("right", "wrong"), [("0.7813", "0.7831"), ("becomes 0.80", "becomes 0.85")]
)
def test_a_wrong_number_is_noticed(right, wrong):
    cells = deepcopy(NOTEBOOKS["2-four-outcomes"])
    for cell in cells:
        cell.source = cell.source.replace(right, wrong)
    assert len(unmatched("2-four-outcomes", cells)) == 1


@pytest.mark.parametrize("page", CHAPTERS)
def test_chapter_has_its_parts_in_order(page):
    by_title = {
        section[0].source.split("\n")[0]: "\n".join(cell.source for cell in section)
        for section in sections(NOTEBOOKS[page])
    }
    ending = ["A 30-second experiment", "Summary", "Test yourself", STOP[3:], "Common mistakes"]
    ending += ["Exercises", "More experiments", "(Deeper: [^#]*## )+The same in scikit-learn$"]
    assert re.search("## ".join(ending), "".join(by_title))
    assert all(map(CHANGE.search, (by_title[f"## {each}"] for each in (ending[0], ending[6]))))
    assert "sklearn" in code_blocks(by_title["## The same in scikit-learn"])[0]
    assert "warm-up" in NOTEBOOKS[page][0].source
    questions = re.split(r"\*\*\d\. ", by_title["## Test yourself"])[1:]
    assert [(q.count('"right"'), q.count("**No.** ")) for q in questions] == [(1, 2)] * 3


def core(page):
    cells = NOTEBOOKS[page]
    return cells[: next(i for i, c in enumerate(cells) if c.source.startswith("## Test yourself"))]


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_core_is_short_and_shows_a_picture_before_any_code(page):
    code = [cell for cell in core(page) if cell.cell_type == "code"]
    shown = [c for c in code if not {"lab", "hide-input"} & {*c.metadata.get("tags", [])}]
    text = "\n".join(cell.source for cell in core(page) if cell.cell_type == "markdown")
    words = re.sub(r"<[^>]*>|\]\([^)]*\)|\$\$.*?\$\$|\*My guess.*|\|", "", text).split()
    assert len(words) <= 1050 and len(shown) <= 6 and code[0] not in shown
    assert 2 <= sum(role(cell) == "lab" for cell in code) <= 3
    assert not re.search("moons|clouds|feature 1", text + "".join(c.source for c in code))


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_every_lab_has_one_guess_that_comes_true_and_says_what_happened(page):
    cells = NOTEBOOKS[page]
    text = "\n".join(cell.source for cell in cells)
    guesses = re.findall(r'<div class="question predict".*?</div>', text, re.S)
    assert len(guesses) == text.count('"happened"') == sum(role(c) == "lab" for c in cells)
    assert all(g.count("guess happens") == 1 and 2 <= g.count("<summary>") <= 4 for g in guesses)
    ids = [*QUESTION.findall(text), *(cell.id for cell in cells)]  # they share a reader's store
    assert len(ids) == len(set(ids))
