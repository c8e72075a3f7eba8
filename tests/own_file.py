"""Use the own-file page's Python as its reader would."""

import re
from html import unescape

from booksite.own_file import page
from booksite.own_file.asking import Interview, Question
from booksite.own_file.upload import Upload


def rows(text, times=1):
    """A file from "header / row / row", with its rows repeated."""
    header, *body = text.split(" / ")
    return "\n".join([header, *body * times]) + "\n"


class Visit:
    """`question` is the one on show, or None once there are `results`."""

    def __init__(self, content, answers=None, name="mine.csv"):
        self.upload = Upload(name, content.encode() if isinstance(content, str) else content)
        self.answers = dict(answers or {})
        self._update()

    def _update(self):
        self.ask, self.question, self.results = Interview(self.answers), None, None
        try:
            self.results = page.evaluated(self.upload, self.ask)
        except Question as question:
            self.question = question
        return self

    def reply(self, about, answer):
        """Answer the question on show, which must hold the words `about`."""
        assert self.question and about in self.question.text, self.question
        assert self.question.options is None or set(_listed(answer)) <= set(self.question.options)
        return self.set(self.question.key, answer)

    def set(self, key, answer):
        self.answers[key] = answer
        return self._update()

    def __getitem__(self, metric):
        assert self.results, self.question
        return self.results.report[metric].value

    def view(self):
        return page.view(self.upload, self.answers, {})

    def text(self, section):
        return unescape(re.sub(r"<[^>]+>", " ", self.view()["sections"][section]))


def _listed(answer):
    return answer if isinstance(answer, list) else [answer]
