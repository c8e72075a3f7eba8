"""The page's HTML. Whatever comes from the reader's file is escaped here."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import reduce
from html import escape
from typing import Any
from zlib import crc32

import evalcore as ev
from evalcore.plots.picture import Picture, panel_html
from evalcore.text.words import _
from evalcore.text.writing import visible

from . import copies
from .asking import Question

MOST_BUTTONS = 8
WITH_INTERVAL = re.compile(r"(<td>[-* \d.,e]+)([(（][^<]+)")
METRIC = "ROC AUC|R?MSE|MAE|F1|R²"
BESIDE_CHINESE = re.compile(rf"[\u4e00-\u9fff](?={METRIC})|({METRIC})(?=[\u4e00-\u9fff])")


def text(words: str) -> str:
    return escape(visible(words))


def sentences(*parts: str) -> str:
    """Chinese puts no space between them, but one between its own words and a name such as MAE."""
    joined = reduce(lambda a, b: _("{first} {second}", first=a, second=b), parts)
    return BESIDE_CHINESE.sub(lambda found: f"{found[0]} ", joined)


def paragraph(*parts: str, style: str = "") -> str:
    return f'<p class="{style}">{text(sentences(*parts))}</p>' if parts else ""


def heading(words: str, level: int = 2) -> str:
    return f"<h{level}>{text(words)}</h{level}>"


def _id(key: str) -> str:
    """By which check.js gives the focus back to a control."""
    return f"check-{crc32(key.encode(errors='replace')):x}"


def keyed(key: str) -> str:
    """The attribute that says which question a control answers."""
    return f'data-key="{escape(json.dumps(key))}"'


def _options(question: Question) -> Iterator[tuple[str, str, str]]:
    """Key, value and words. The value is JSON, which the parser of HTML leaves as it is."""
    for key, words in (question.options or {}).items():
        yield key, escape(json.dumps(key)), text(words)


def _listed(question: Question) -> str:
    return "".join(
        f'<option value="{value}"{" selected" * (key == question.answer)}>{words}</option>'
        for key, value, words in _options(question)
    )


def _boxes(question: Question) -> str:
    ticked = question.ticked or ()
    boxes = "".join(
        f'<label><input type="checkbox" value="{value}"{" checked" * (key in ticked)}>'
        f"{words}</label>"
        for key, value, words in _options(question)
    )
    return f'<div class="ev-boxes">{boxes}</div>'


def _form(question: Question, inside: str, button: str) -> str:
    return (
        f'<form novalidate {keyed(question.key)}><fieldset><legend tabindex="-1">'
        f"{text(question.text)}</legend>{inside}"
        + f'<button id="{_id(question.key + " go")}">{button}</button>' * bool(button)
        + "</fieldset></form>"
    )


def asked(question: Question) -> str:
    """A question that has no answer yet. Nothing is chosen for the reader but the likely ticks."""
    label = f'aria-label="{text(question.text)}" required'
    if question.options is None:
        return _form(question, f'<input type="number" step="any" {label}>', _("Continue"))
    if question.ticked is not None:
        return _form(question, _boxes(question), _("Continue"))
    if len(question.options) > MOST_BUTTONS:
        blank = f'<option value="">{_("Choose…")}</option>'
        return _form(
            question, f"<select {label}>{blank}{_listed(question)}</select>", _("Continue")
        )
    buttons = "".join(
        f'<button value="{value}">{x}</button>' for _key, value, x in _options(question)
    )
    return _form(question, f'<div class="ev-answers">{buttons}</div>', "")


def control(question: Question) -> str:
    """A question that has an answer, which the reader may change."""
    if question.ticked is not None:
        return _form(question, _boxes(question), _("Use these"))
    label = f'<label for="{_id(question.key)}">{text(question.text)}</label>'
    select = f'<select id="{_id(question.key)}" {keyed(question.key)}>{_listed(question)}</select>'
    return f'<div class="ev-setting">{label}{select}</div>'


class Parts:
    """The sections of the page, and what their buttons copy or download."""

    def __init__(self, lessons: Mapping[str, str], is_saved: bool) -> None:
        self.lessons, self.is_saved = lessons, is_saved
        self.sections: dict[str, str] = {}
        self.extras: dict[str, Any] = {}

    def add(self, section: str, *html: str) -> None:
        self.sections[section] = self.sections.get(section, "") + "".join(html)

    def live(self, html: str) -> str:
        """A saved page has no controls."""
        return "" if self.is_saved else html

    def _buttons(self, name: str, action: str, buttons: dict[str, str], about: str) -> str:
        html = "".join(
            f'<button type="button" id="check-{name}-{form}" data-{action}="{form}" '
            f'data-of="{name}">{words}</button>'
            for form, words in buttons.items()
        )
        return self.live(f'<p class="ev-tools" role="group" aria-label="{text(about)}">{html}</p>')

    def table(self, name: str, about: str, table: ev.Table, terms: Mapping[str, str] = {}) -> str:
        """`terms` gives the lesson for some of the rows' and columns' names."""
        self.extras[name] = copies.forms(table)
        links = {words: self.lessons[term] for words, term in terms.items() if term in self.lessons}
        buttons = {
            "table": _("Copy table"),
            "markdown": _("Copy as Markdown"),
            "latex": _("Copy as LaTeX"),
        }
        html = grid(table, links).replace("<a href", '<a target="_blank" href')
        html = WITH_INTERVAL.sub(r"\1<br><small>\2</small>", html)  # to fit more columns in
        notes = paragraph(*table.notes, style="ev-small")
        return html + notes + self._buttons(name, "copy", buttons, about)

    def picture(self, name: str, picture: Picture) -> str:
        self.extras[name] = copies.image(picture.panels)
        panels = "".join(map(panel_html, picture.panels))
        buttons = {"png": _("Download PNG"), "svg": _("Download SVG")}
        tools = self._buttons(name, "picture", buttons, picture.panels[0].title)
        return f'<div><div class="ev-figures ev-picture">{panels}</div>{tools}</div>'

    def to_copy(self, name: str, words: str, html: str, button: str) -> str:
        self.extras[name] = {"text": {"text/plain": words}}
        return html + self._buttons(name, "copy", {"text": button}, button)


def grid(table: ev.Table, links: Mapping[str, str] | None = None) -> str:
    """Without its notes, which would scroll sideways with it."""
    bare = ev.Table(table.header, table.rows)
    return bare.html(links).replace("<div ", '<div tabindex="0" ', 1)


def number_form(key: str, label: str, value: str, button: str, limits: str = "") -> str:
    field = f'<input id="{_id(key)}" type="number" step="any" value="{value}" required {limits}>'
    return (
        f'<form novalidate class="ev-setting" {keyed(key)}>'
        f'<label for="{_id(key)}">{text(label)}</label>'
        f'<div>{field} <button id="{_id(key + " go")}">{button}</button></div></form>'
    )


def forget(key: str, button: str) -> str:
    return f'<form class="ev-setting" {keyed(key)}><button value="null">{button}</button></form>'


def folded(name: str, summary: str, inside: str, is_open: bool = False) -> str:
    start = f'<details id="check-{name}"{" open" * is_open}>'
    return f"{start}<summary>{summary}</summary>{inside}</details>"
