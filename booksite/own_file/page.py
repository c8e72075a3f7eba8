"""What check.js asks for: the page as it should be, given a file and the reader's answers."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import evalcore as ev
from evalcore.labs.engine.page import standalone
from evalcore.text.words import _
from evalcore.text.writing import shortened

from . import answer, details, failures, markup
from .account import account
from .asking import Interview, Question, Refusal
from .columns import only_rows
from .markup import Parts, heading, paragraph
from .program import Program
from .reading import read
from .results import Results
from .upload import Upload
from .write_up import write_up

FIRST_ROWS, MOST_COLUMNS = 5, 30
STYLE = Path(__file__).with_name("page.css")


def evaluated(upload: Upload, ask: Interview) -> Results:
    """Raises the first `Question` that has no answer, or a `Refusal`."""
    return Results(Program(read(upload, ask), ask))


def view(
    upload: Upload,
    answers: Mapping[str, Any],
    lessons: Mapping[str, str],
    with_lab: bool = True,
) -> dict[str, Any]:
    """`lessons` gives the address where each term is taught. A lab that is being moved stays."""
    ask, parts = Interview(answers), Parts(lessons, is_saved=False)
    state, error, focus = "report", "", None
    try:
        results = evaluated(upload, ask)
        focus, words = results.name, markup.text(markup.sentences(*account(results)))
        parts.add("reading", f'<p class="ev-account" tabindex="-1">{words}</p>')
        if results.reading.positive:
            parts.add("reading", markup.control(results.reading.positive))
        _report(parts, results, with_lab)
    except Question as question:
        state = "question"
        parts.add(
            "question",
            f'<div class="ev-question">{markup.asked(question)}{_preview(upload, question)}</div>',
        )
    except Refusal as refusal:
        state, error, parts = "refusal", str(refusal), Parts(lessons, is_saved=False)
    except ValueError:  # the package's own messages are in English, and speak of its keywords
        state, parts = "refusal", Parts(lessons, is_saved=False)
        error = _("These columns cannot be scored. Check that each was read as what it is.")
    parts.add("change", _changes(upload, ask, state))
    return dict(state=state, error=error, focus=focus, sections=parts.sections, extras=parts.extras)


def saved(upload: Upload, answers: Mapping[str, Any], lessons: Mapping[str, str]) -> str:
    results, parts = evaluated(upload, Interview(answers)), Parts(lessons, is_saved=True)
    title = _("How good are the predictions in {name}?", name=upload.name)
    parts.add("reading", heading(title, 1), paragraph(*account(results)))
    _report(parts, results, with_lab=True)
    style = f"<style>{STYLE.read_text(encoding='utf-8')}</style>"
    return standalone(title, style + "".join(parts.sections.values()))


def _report(parts: Parts, results: Results, with_lab: bool) -> None:
    first, *rest = answer.answer(results)
    words = paragraph(first, style="ev-verdict") + paragraph(*rest)
    words += paragraph(*answer.cautions(results), style="ev-caution")
    picture = parts.picture("answer", answer.picture(results))
    parts.add(
        "answer",
        heading(_("The answer")),
        f'<div class="ev-answer"><div>{words}</div>{picture}</div>',
    )
    details.add_models(parts, results)
    details.add_scores(parts, results)
    details.add_errors(parts, results)
    failures.add_slices(parts, results)
    failures.add_worst_rows(parts, results)
    details.add_threshold(parts, results, with_lab)
    details.add_curves(parts, results)
    words, code = markup.sentences(*write_up(results)), results.program.code()
    lines = parts.to_copy(
        "code", code, f'<pre tabindex="0">{escape(code)}</pre>', _("Copy the code")
    )
    parts.add(
        "write-up",
        heading(_("For a write-up")),
        parts.to_copy(
            "write-up", words, paragraph(words, style="ev-write-up"), _("Copy the paragraph")
        ),
        markup.folded("python", _("The same in Jupyter"), lines),
    )


def _preview(upload: Upload, question: Question | None = None) -> str:
    """The first rows, or those that a question is about. Of many columns, the first on offer."""
    if not (file := upload.file):
        return ""
    offered = [
        name for name in (question.options or {} if question else {}) if name in file.sheet.places
    ]
    chosen = set(list(dict.fromkeys([*offered, *file.names]))[:MOST_COLUMNS])
    rows = (question.rows if question else ()) or range(min(FIRST_ROWS, file.size))
    sheet = only_rows(file.sheet, rows)
    cells = sheet.cells([name for name in file.names if name in chosen])
    header = [_("line") if sheet.by_line else _("record"), *(shortened(name, 30) for name in cells)]
    body = zip(sheet.lines, *([*map(failures.short, each)] for each in cells.values()), strict=True)
    size = _(
        "{name}. Rows: {rows:,}. Columns: {columns:,}.",
        name=upload.name,
        rows=file.size,
        columns=len(file.names),
    )
    return (
        f"<div>{markup.grid(ev.Table(header, list(body)))}{paragraph(size, style='ev-small')}</div>"
    )


def _changes(upload: Upload, ask: Interview, state: str) -> str:
    """Every question that has been settled, by the page or by the reader."""
    questions = [each for each in ask.settled.values() if len(each.options or ()) > 1]
    shown = "".join(markup.control(each) for each in questions if each.key == "encoding")
    controls = "".join(markup.control(each) for each in questions if each.key != "encoding")
    if not controls:
        return shown
    rows = "" if state == "question" else _preview(upload)  # a question has them beside it
    inside = f'{rows}<div class="ev-settings">{controls}</div>'
    return shown + markup.folded(
        "changes", _("Change how the file is read"), inside, state == "refusal"
    )
