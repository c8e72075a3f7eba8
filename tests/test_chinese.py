"""The Chinese edition says all that the English does, with the same numbers, code and links.

test_prose.py holds the English numbers to the outputs, so these hold the Chinese ones too.
"""

import re
from io import BytesIO

import nbformat
import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo
from markdown_it import MarkdownIt

import evalcore as ev
from booksite import catalogues, translation
from booksite.contents import Book, read
from booksite.notebooks import working_copies

from .book import broken_links, stored_text

TEMPLATES = catalogues.templates()
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?", re.ASCII)
KEPT = re.compile(
    r'`[^`]+`|\]\([^)]+\)|href="[^"]+"|\$[^$]+\$(?!\$)|(?<!\\text)\{\w+(?:[:!][^}]*)?\}|\|'
)
HAN = "\u4e00-\u9fff"


def faults(english, chinese):
    def kept(text):
        return sorted(KEPT.findall(re.sub(r"\\text\{[^}]*\}", "", text)))

    def numbers(text):
        return {
            each for each in NUMBER.findall(KEPT.sub(" ", text)) if not re.fullmatch(r"\d|10", each)
        }

    checks = {
        "the numbers differ": numbers(english) != numbers(chinese),
        "code, links, gaps or columns differ": kept(english) != kept(chinese),
        "half-width punctuation": re.search(
            f"[{HAN}][,;:?!(]|[{HAN}]\\.(?!\\w)", KEPT.sub(" ", chinese)
        ),
        "bold that Markdown will not see": "**"
        in MarkdownIt().renderInline(re.sub("`[^`]+`", "x", chinese)),
    }
    return [(fault, english) for fault, found in checks.items() if found]


def problems(template, messages):
    found = [
        ("no longer in the English", each.id)
        for each in messages
        if each.id and each.id not in template
    ]
    for wanted in (each for each in template if each.id):
        message = messages.get(wanted.id)
        if not message or message.fuzzy or not any(message.string):
            found.append(("not translated", wanted.id))
        else:
            found += faults(
                *(
                    (each[-1] for each in (message.id, message.string))
                    if message.pluralizable
                    else (message.id, message.string)
                )
            )
    return found


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.stem)
def test_catalogue(path):
    assert problems(TEMPLATES[path], translation.catalogue(path)) == [], "Run `make words`."


@pytest.mark.parametrize(
    ("english", "chinese", "fault"),
    [
        ("Accuracy is 0.80.", "准确率为0.85。", "the numbers differ"),
        ("Accuracy is 0.80.", "", "not translated"),
        ("Accuracy is now 0.80.", "准确率为0.80。", "not translated"),
    ],
)
def test_a_lapse_is_noticed(english, chinese, fault):
    template, messages = Catalog("zh"), Catalog("zh")
    template.add(english)
    messages.add("Accuracy is 0.80.", chinese)
    assert fault in dict(problems(template, messages))


def test_the_compiled_catalogue_is_current():
    compiled = read_mo(BytesIO(catalogues.WORDS.with_suffix(".mo").read_bytes()))
    ours = translation.catalogue(catalogues.WORDS)
    assert {"".join(m.string) for m in compiled if m.id} == {
        "".join(m.string) for m in ours if m.id
    }


def test_results_speak_chinese_and_keep_their_keys_and_the_readers_labels(monkeypatch):
    monkeypatch.setenv("EVALCORE_LANGUAGE", "zh")
    y, p = ["positive", "negative", "negative"], ["negative"] * 3
    report = ev.classification_report(y, p, pos_label="positive")
    assert report["recall"].value == 0 and "召回率" in repr(report)
    results = [report, ev.confusion_matrix(y, p), ev.marks_report(y, "positive")]
    results += [
        ev.leaderboard(y, {"A": p}, ev.recall, "positive"),
        ev.compare_marks([1, 2], [2, 5]),
    ]
    english = set(
        re.findall(r"\b[a-z]{3,}", repr(results), re.ASCII)
    )  # methods' names have capitals
    assert english == {"positive", "negative", "groups"}
    assert "positive" in repr(ev.per_class(y, p)) and "阈值" in ev.labs.threshold().text(
        threshold=0.3
    )


@pytest.mark.parametrize(("language", "shown"), [("en", "recall"), ("zh", "召回率")])
def test_a_table_translates_the_chapters_headings_and_nothing_else(monkeypatch, language, shown):
    monkeypatch.setenv("EVALCORE_LANGUAGE", language)
    table = ev.Table(["balanced_accuracy", "recall"], [["cost", 1]])
    assert repr(table).split() == ["balanced_accuracy", shown, "cost", "1"]
    assert table.header[1] == "recall"


def test_chinese_copies_have_the_same_code_and_their_own_outputs(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".data"))
    monkeypatch.setenv("EVALCORE_LANGUAGE", "zh")
    for path in working_copies(tmp_path):
        cells = nbformat.read(path, 4).cells
        source = next(each for each in Book().pages if each.stem == path.stem)
        ours, english = (
            [cell for cell in each if cell.cell_type == "code"]
            for each in (cells, read(source).cells)
        )
        for cell, original in zip(ours, english, strict=True):
            assert cell.source.endswith(original.source)
            assert ('"zh"' in cell.source) == ("import evalcore" in original.source)
            assert bool(cell.outputs) == bool(original.outputs)
            assert "labs." not in cell.source or re.search(f"[{HAN}]", stored_text(cell))
        assert re.search(f"[{HAN}]", cells[0].source)
    assert broken_links(tmp_path) == []
