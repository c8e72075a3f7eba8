"""Numbers in the chapters' text must come from the chapters' outputs.

A number may be matched, to the digits quoted, by an output of its own section or the one before,
or be a value typed in their code. It may also come from a lab state named in a comment in its
section (`<!-- f1(recall=0.1) -->`). An experiment ("Change `a` to `b`") is really done, and its
answer must match what that one cell prints.
Sections with no cell may draw on the whole notebook. Questions and exercises invent their numbers.
"""

import re
from copy import deepcopy

import pytest

from evalcore import labs
from evalcore.labs.engine.view import View

from .book import CHAPTERS, NOTEBOOKS, code_blocks, run_instead, stored_text

NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:[,_]\d{3})*(?:\.\d+)?)(%?)", re.ASCII)
NOT_PROSE = re.compile(
    r"```.*?```|`[^`]*`|\$[^$]*\$|\]\([^)]*\)|<!--.*?-->|^#[^\n]*|95% interval|19 in 20|30-second",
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
def test_chapter_has_its_parts(page):
    by_title = {
        section[0].source.split("\n")[0]: "\n".join(cell.source for cell in section)
        for section in sections(NOTEBOOKS[page])
    }
    assert len(CHANGE.findall(by_title["## 30-second experiments"])) >= 2
    assert "sklearn" in code_blocks(by_title["## The same in scikit-learn"])[0]
    assert any(title.startswith("## Deeper:") for title in by_title)
    assert {"## Common mistakes", "## Summary"} <= set(by_title)
    questions = re.split(r"\*\*\d\. ", by_title["## Test yourself"])[1:]
    assert [(q.count('"right"'), q.count("**No.** ")) for q in questions] == [(1, 2)] * 3
