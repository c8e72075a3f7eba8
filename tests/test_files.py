"""A file as people really save it gives the clean file's columns, or a message naming the cause."""

import csv
import io

import pandas as pd
import pytest

import evalcore as ev
from booksite.check import samples
from evalcore.checking.program import program
from evalcore.checking.proposal import propose

ROWS = [
    ["truth", "predicted", "score"],
    ["None", "None", "0.91"],
    ["Adélie", "None", "-1200.5"],
    ["Adélie", "Adélie", "0.125"],
    ["None", "Adélie", "3"],
]
CLEAN = {
    "truth": ["None", "Adélie", "Adélie", "None"],
    "predicted": ["None", "None", "Adélie", "Adélie"],
    "score": [0.91, -1200.5, 0.125, 3],
}


def text(rows=ROWS, **style):
    csv.writer(file := io.StringIO(), **style).writerows(rows)
    return file.getvalue()


SAVED = {
    "BOM": text().encode("utf-8-sig"),
    "UTF-16 with tabs": text(delimiter="\t").encode("utf-16"),
    "Windows": text().encode("cp1252"),
    "old Mac lines": text(lineterminator="\r"),
    "decimal commas": text(delimiter=";").replace(".", ",").replace("1200", "1.200"),
    "quoted decimal commas": text([[cell.replace(".", ",") for cell in row] for row in ROWS]),
    "thousands": text().replace("-1200.5", '"−1,200.5"'),
    "percent": text().replace("0.91", "91%"),
    "spaces": text().replace(",", " , "),
    "all quoted": text(quoting=csv.QUOTE_ALL).replace(",", ", "),
    "empty rows": "\n" + text().replace("\r\n", "\n,,\n\n"),
    "title": "My results\n\n" + text(),
    "title from a spreadsheet": "My results,,\n,,\n" + text(),
    "title with commas": "Model A, run 2, March\n" + text(),
    "separator hint": "sep=;\n" + text(delimiter=";"),
    "capitals": text().replace("truth,predicted", "TRUTH,Predicted"),
    "trailing separators": text(lineterminator=",,\n"),
    "pandas index": pd.DataFrame(CLEAN).to_csv(),
    "two files joined": text(ROWS[:3]) + text(ROWS[:1] + ROWS[3:]),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return ev.read_table(tmp_path / "file")

    return read


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving(read, way):
    table = read(SAVED[way])
    assert {name: table[name].tolist() for name in CLEAN} == CLEAN


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "labels", [("猫", "狗"), ("是", "否"), ("阳性", "阴性"), ("正常", "欺诈交易")]
)
@pytest.mark.parametrize("header", ["真实,预测", "truth,predicted"])
@pytest.mark.parametrize("rows", [10, 300])
def test_chinese(read, encoding, labels, header, rows):
    table = read(
        (f"{header}\n" + "{0},{1}\n{1},{1}\n".format(*labels) * (rows // 2)).encode(encoding)
    )
    assert ",".join(table) == header and set(table[header.split(",")[0]]) == set(labels)


def test_kinds_of_column(read):
    table = read("a,b,c,a\nTRUE,1,1,x\nfalse,2,other,y\nTrue,3,2,x\n")
    assert [each.tolist() for each in table.values()] == [
        [True, False, True],
        [1, 2, 3],
        ["1", "other", "2"],
        ["x", "y", "x"],
    ]
    assert len(read("1,0.5\n0,0.25\n")["column 1"]) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text().replace("0.125", "#DIV/0!"), "Line 4, column 'score': '#DIV/0!'"),
        ("Title\n\n" + text().replace("0.91", "nan"), "Line 4, column 'score': 'nan'"),
        (text().replace("0.91", "0.9l"), "Line 2, column 'score': '0.9l'"),
        (text().replace(",3", ""), "Line 5, column 'score': the cell is empty"),
        (text().replace("0.125", "0,125"), "Line 4 has 4 cells"),
        (text().replace(".", ",").replace("3", "3,0"), "decimal comma"),
        (text().replace("0.125", '"0.125'), "Line 4 .* quotes"),
        (text() + "Total,,4\n", "Line 6 .* totals"),
        ("id\tscore\na\t1,234\nb\t2,500\n", "Line 2, column 'score': '1,234' may have a decimal"),
        ("id;score\na;3.750\nb;2.500\n", "'3.750' may have a decimal"),
        (text().replace("score", "risk"), "No column is named 'score'.* 'risk'"),
        (b"PK\x03\x04" + bytes(50), "Save it as CSV, or paste it"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("\n\n", "empty"),
        ("truth,score\n", "no rows"),
        ("1\n" * 2_000_001, "limit of 2,000,000 lines"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_read_is_named(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)["score"]


def test_a_bad_cell_spoils_only_its_own_column(read):
    assert read(text().replace("0.125", "#N/A"))["truth"].tolist() == CLEAN["truth"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,prob_0,prob_1,pred,label\n1,.2,.8,1,1\n2,.9,.1,0,0", "classes label pred prob_1 1"),
        ("y_pred,y_true\n0.8,1\n0.3,0", "classes y_true y_pred 1"),
        (
            "customerID,label,probability,groundtruth\nx,1,.8,1\ny,0,.3,0",
            "classes groundtruth label probability 1",
        ),
        ("model,sample_id,y_true,y_pred\nm,1,1.5,2\nm,2,3,2.5\nm,3,4,4.5", "numbers y_true y_pred"),
        ("a,b\nx,y\ny,z\nz,z", "classes a b"),
        ("编号,真实值,预测值\n1,3,2.5\n2,5,4.5\n3,9,9.5", "numbers 真实值 预测值"),
    ],
)
def test_the_proposal(read, content, expected):
    assert " ".join(filter(None, propose(read(content)).values())) == expected


@pytest.mark.parametrize("name", samples())
def test_the_lines_that_the_page_shows_run_as_they_stand(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(samples()[name], encoding="utf-8")
    table, names = ev.read_table(name), {}
    setup, results, _ = program(name, table, propose(table) | {"rival": "second"})
    exec("\n".join(setup), names)
    shown = [repr(eval(expression, names)) for _, expression in results]
    assert "95% interval" in shown[0] and "A - B" in shown[-1]
