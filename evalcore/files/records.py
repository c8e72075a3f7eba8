"""From a file's bytes to its rows, for CSV and its relatives and for JSON."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from ..text.words import _
from .columns import is_number

MOST_BYTES, MOST_LINES = 100_000_000, 2_000_000
STRICT = ["utf_8", "gb2312"]  # text in another encoding is seldom valid in these
ENCODINGS = [*STRICT, "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]
SEPARATORS = "\t;|，,"  # on a draw the first wins, as a comma may be a decimal one
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
JOINT = "\0"  # no text holds it
JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)


class Records(NamedTuple):
    """Each row is one string, with `joint` between its cells, so a wide file stays small."""

    rows: list[str]
    lines: Sequence[int]
    joint: str
    separator: str  # as the file has it, or "" for JSON
    by_line: bool = True  # a JSON array's rows are counted instead


def too_large() -> str:
    return _("The file is over the limit of {n} MB.", n=MOST_BYTES // 10**6)


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding."""
    from charset_normalizer import from_bytes  # which is slow to load

    if content.startswith(WORKBOOKS):
        raise ValueError(_("This is a workbook or an archive. Save it as CSV, or paste it."))
    allowed = [encoding] if encoding else ENCODINGS
    found = max(
        from_bytes(content, cp_isolation=allowed, threshold=inf, preemptive_behaviour=False),
        key=lambda each: [
            JOINT not in str(each),
            *(name in each.could_be_from_charset for name in STRICT),
        ],
        default=None,
    )
    if found is None or JOINT in str(found):
        raise ValueError(
            _("This is not text in {encoding}.", encoding=encoding)
            if encoding
            else _("This is not text in a known encoding. Save it as CSV in UTF-8.")
        )
    return str(found).replace("\ufeff", "").rstrip("\x1a"), found.encoding


def records(text: str) -> Records:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("```"):  # as a chat gives a table
        text = re.sub(r"(?m)^```\w*$", "", text)
    lines = text.split("\n", MOST_LINES)
    if len(lines) > MOST_LINES and lines[-1]:
        raise ValueError(_("The file is over the limit of {n:,} lines.", n=MOST_LINES))
    if re.match(r'((#|//).*\n)*\s*(\[\s*)?\{\s*"', text):
        return _from_json(text, lines)
    csv.field_size_limit(max(csv.field_size_limit(), MOST_BYTES))
    separator = _separator(text)
    found = _quoted(lines, separator) if '"' in text or separator == " " else None
    rows, numbers, joint = (
        (*found, JOINT) if found else (lines, range(1, len(lines) + 1), separator)
    )
    blank = re.compile(rf"[\s{joint}]*" if separator != "|" else rf"[-:\s{joint}]*").fullmatch
    kept = [at for at, row in enumerate(rows) if not blank(row)]  # Markdown's rule is blank too
    if not kept:
        raise ValueError(_("The file is empty."))
    return Records([rows[at] for at in kept], [numbers[at] for at in kept], joint, separator)


def _reader(lines: Any, separator: str, strict: bool) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str) -> str:
    """The one that cuts most of the first rows into the same number of cells."""

    def widths(separator: str) -> Counter[int]:
        return Counter(len(row) for row in islice(_reader(StringIO(top), separator, False), 60))

    def regularity(separator: str) -> int:
        return max((rows for width, rows in widths(separator).items() if width > 1), default=0)

    top = text[: text.find("\n", 300_000) + 1 or None]
    best = max(SEPARATORS, key=regularity)
    spaced = sum(rows for width, rows in widths(" ").items() if width)  # R's header is one short
    if not regularity(best) and regularity(" ") >= max(spaced - 1, 2):
        return " "
    return best if regularity(best) else ","


def _quoted(lines: list[str], separator: str) -> tuple[list[str], list[int]] | None:
    """The rows and their first lines. None for a file of tabs whose quotes are only text."""

    def alike(these: list[str]) -> bool:
        return len({line.count(separator) for line in these if line.strip()}) == 1

    reader, rows, numbers, line = _reader((f"{x}\n" for x in lines), separator, True), [], [], 0
    swallowed = 0  # the first line of a quoted cell whose lines all look like rows
    try:
        for row in reader:
            rows.append(JOINT.join(row))
            numbers.append(line + 1)
            if reader.line_num > line + 1 and not swallowed:
                whole = alike([*lines[line : reader.line_num], separator * (len(row) - 1) + "."])
                swallowed = (line + 1) * whole
            line = reader.line_num
    except csv.Error:
        swallowed = line + 1
    else:
        if not swallowed or (separator != "\t" and not alike(lines)):
            return rows, numbers
    if separator == "\t":
        return None
    raise ValueError(
        _(
            "Line {line} has a quote that does not enclose a whole cell. Check its quotes.",
            line=swallowed,
        )
    )


def _from_json(text: str, lines: list[str]) -> Records:
    """One object on each line, an array of objects, or an object that holds the rows or columns."""
    numbers: Sequence[int] = [number for number, line in enumerate(lines, 1) if line.strip()]
    by_line = len(numbers) > 1 and bool(re.fullmatch(r"\s*\{.*\}\s*", lines[numbers[0] - 1]))
    objects = (_parsed(lines[n - 1], n) for n in numbers) if by_line else _rows_in(_parsed(text, 1))
    names: dict[str, None] = {}
    rows: list[str] = []
    for each in objects:
        if not isinstance(each, dict):
            raise ValueError(
                _("Each row of a JSON file must be an object, with a name for each value.")
            )
        cells = each if {*map(type, each.values())} == {str} else dict(_flat(each, ""))
        if cells.keys() != names.keys():
            names |= dict.fromkeys(cells)
            cells = dict.fromkeys(names, "") | cells
            if len(names) * len(rows) > MOST_BYTES:
                raise ValueError(_("The rows of this JSON file do not share their names."))
        rows.append(JOINT.join(map(cells.__getitem__, names)))
    numbers = numbers if by_line else range(1, len(rows) + 1)
    return Records([JOINT.join(names), *rows], [0, *numbers], JOINT, "", by_line)


def _parsed(source: str, line: int) -> Any:
    """Numbers stay as they were written, to be read as any other file's are."""
    try:
        return JSON.decode(source.replace("\\u0000", "\\ufffd"))
    except (json.JSONDecodeError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise ValueError(_("Line {line} is not valid JSON.", line=line)) from None


def _rows_in(whole: Any) -> list[Any]:
    if isinstance(whole, list):
        return whole
    if all(isinstance(whole.get(x), list) for x in ("columns", "data")) and all(
        isinstance(row, list) for row in whole["data"]
    ):  # pandas' "split"
        return [dict(zip(whole["columns"], row, strict=False)) for row in whole["data"]]
    if all(isinstance(each, dict) for each in whole.values()):
        first = next(iter(whole.values()))
        if all(map(str.isdecimal, first)):  # pandas' default: each column by the rows' numbers
            return [{name: each.get(row) for name, each in whole.items()} for row in first]
        if not all(isinstance(each, list) for each in first.values()):
            return [{"key": name, **each} for name, each in whole.items()]
    lists = dict(_lists_in(whole, ""))
    tables = [each for each in lists.values() if isinstance(each[0], dict)]
    if len(tables) == 1:
        return tables[0]
    if not tables and len({len(each) for each in lists.values()}) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    raise ValueError(_("This JSON does not hold one table. Save one object for each row."))


def _lists_in(values: dict[str, Any], prefix: str) -> Iterator[tuple[str, list[Any]]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _lists_in(value, f"{prefix}{name}.")
        elif isinstance(value, list) and value:
            yield prefix + name, value


def _flat(values: dict[Any, Any], prefix: str) -> Iterator[tuple[str, str]]:
    """`{"p": [0.1, 0.9]}` gives the columns p.0 and p.1."""
    for key, value in values.items():
        name = f"{prefix}{key}"
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(value, str):
            yield name, value
        elif isinstance(value, dict):
            yield from _flat(value, f"{name}.")
        elif isinstance(value, list) and value and all(is_number(str(x)) for x in value[:3]):
            yield from _flat(dict(enumerate(value)), f"{name}.")
        elif isinstance(value, bool):
            yield name, str(value)
        else:
            yield name, "" if value is None else json.dumps(value, ensure_ascii=False)
