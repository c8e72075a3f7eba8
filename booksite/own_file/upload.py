"""Open a file, settling its encoding and whether it has a header."""

from typing import Any

from evalcore.files.headers import UnclearHeader
from evalcore.files.sheet import Sheet
from evalcore.text.words import _

from .asking import Interview, Refusal
from .columns import File

UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")


class Upload:
    """A file's bytes, and each way in which they have been read."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content
        self._sheets: dict[Any, Sheet] = {}
        self._files: dict[Any, File] = {}
        self.options: dict[str, Any] = {}  # of `read_table`, for the latest way
        self.file: File | None = None

    def _sheet(self, encoding: str | None, header: bool | None) -> Sheet:
        if (encoding, header) not in self._sheets:
            try:
                self._sheets[encoding, header] = Sheet(self.content, encoding, header)
            except UnclearHeader:
                raise
            except ValueError as error:
                raise Refusal(str(error)) from None
        return self._sheets[encoding, header]

    def _first(self, encoding: str | None) -> tuple[Sheet, str | None]:
        """The sheet as it is read unasked, and whether it then has a header."""
        try:
            sheet = self._sheet(encoding, None)
        except UnclearHeader:
            return self._sheet(encoding, False), None
        return sheet, str(sheet.has_header)

    def open(self, ask: Interview) -> File:
        self.file, encoding, header = None, None, None
        sheet, has_header = self._first(None)
        if sheet.encoding not in UNICODE:
            found = "cp1252" if sheet.encoding == "cp1252" else "gb18030"
            text = _("The file is not in UTF-8. If its words look garbled, which encoding has it?")
            if (chosen := ask.one("encoding", text, encodings(), found)) != found:
                sheet, has_header = self._first(encoding := chosen)
        self.file = self._file(sheet, None)
        if not sheet.is_json:
            text = _("Does the first row hold the names of the columns?")
            options = {"True": _("Yes, names"), "False": _("No, it is a case like the others")}
            if (chosen := ask.one("header", text, options, has_header)) != has_header:
                sheet = self._sheet(encoding, header := chosen == "True")
        decimal = ask.answers.get("decimal") if ask.answers.get("decimal") in (".", ",") else None
        self.options = dict(header=header, decimal=decimal, encoding=encoding)
        self.file = self._file(sheet, decimal)
        return self.file

    def _file(self, sheet: Sheet, decimal: str | None) -> File:
        return self._files.setdefault((sheet, decimal), File(sheet, decimal))


def encodings() -> dict[str, str]:
    return {
        "gb18030": _("Simplified Chinese (GBK)"),
        "cp950": _("Traditional Chinese (Big5)"),
        "cp1252": _("Western European"),
        "cp1250": _("Central European"),
        "cp1251": _("Cyrillic"),
        "cp1254": _("Turkish"),
        "cp932": _("Japanese (Shift JIS)"),
        "cp949": _("Korean"),
    }
