"""A file as people really save it gives the clean file's columns, or a message naming the cause."""

import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evalcore as ev
from evalcore.files.records import decoded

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
    "trailing separators": text(lineterminator="\n").replace("\n", ",,\n"),
    "pandas index": pd.DataFrame(CLEAN).to_csv(),
    "Markdown": pd.DataFrame(CLEAN).to_markdown(index=False),
    "R's write.table": pd.DataFrame(CLEAN, [*"1234"]).to_csv(sep=" ", quoting=2, index_label=False),
    "in a fence": f"```csv\n{text()}```\n",
    "spaces between": text(delimiter=" ").replace(" ", "   "),
    "JSON lines": pd.DataFrame(CLEAN).to_json(orient="records", lines=True),
    "JSON array": pd.DataFrame(CLEAN).to_json(orient="records", indent=2),
    "pandas' JSON": pd.DataFrame(CLEAN).to_json(),
    "split JSON": pd.DataFrame(CLEAN).to_json(orient="split"),
    "JSON by index": pd.DataFrame(CLEAN).to_json(orient="index"),
    "JSON columns": json.dumps(CLEAN),
    "JSON under a key": json.dumps({"run": 3, "rows": pd.DataFrame(CLEAN).to_dict("records")}),
    "printed arrays": text().replace("0.91", "[0.91]").replace("0.125", "tensor(0.125)"),
    "UTF-16 with no mark": text().encode("utf-16-le"),
    "a huge cell": text([[*row, "x" * 140_000 + ","] for row in ROWS]),
    "two files joined": text(ROWS[:3]) + text(ROWS[:1] + ROWS[3:]),
}


@pytest.fixture
def read(tmp_path):
    def read(content, *columns, **options):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return ev.read_table(tmp_path / "file", *columns, **options)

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
    assert read("a,b\ntrue,1\nfalse,2\nnone,3\n")["a"].tolist() == ["true", "false", "none"]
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
        ("id\tscore\n980\t990\n1.250\t1.300\n", "'1.300' may have a decimal"),
        ("actual,score\nyes,yes\nno,NA\n", "Line 3, column 'score': 'NA' marks a missing"),
        ("actual,score\nyes,yes\nno,#NV\n", "Line 3, column 'score': '#NV' marks a missing"),
        ('id,score\n"Great film,1\nfine,0\n27",1\n', "Line 2 has a quote"),
        ("truth,score\n" + "a,b\n" * 5 + "score,truth\na,b\n", "Line 7 is a second header"),
        ("0,1\n1,0\n0,0\n1,1\n", "names or data"),
        ('{"score": 1}\n\n{"score": \n', "Line 3 is not valid JSON"),
        ('[{"score": 1}, {"score": null}]', "Record 2, column 'score': the cell is empty"),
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


@pytest.mark.parametrize("label", ["≥50K", "✓", "да", "病", "é", "猫", "½"])
@pytest.mark.parametrize("rows", [1, 30, 3000])
def test_valid_utf_8_is_read_as_written(read, label, rows):
    assert set(read("a,b\n" + f"{label},x\nx,{label}\n" * rows, header=True)["a"]) == {label, "x"}


@given(st.text(st.characters(categories=["L", "S", "No"], min_codepoint=128), min_size=1))
def test_any_utf_8_is_read_as_written(label):
    assert decoded(f"a,b\n{label},x\n".encode(), None)[0] == f"a,b\n{label},x\n"


def test_the_reader_can_name_an_old_encoding(read):
    assert read("a,b\nда,1\nнет,2\n".encode("cp1251"), encoding="cp1251")["a"][0] == "да"


def test_quotes_in_a_file_of_tabs_swallow_no_rows(read):
    rows = ['"Great film\t1', "fine\t0", "dull\t0", 'on a 27"\t1', '"Wow" she said\t1']
    for lines in (rows, rows[:4]):
        assert len(read("\n".join(["text\tlabel", *lines]))["label"]) == len(lines)
    assert read('text\tlabel\n"two\nlines"\t1\nfine\t0\n')["text"].tolist() == [
        "two\nlines",
        "fine",
    ]


@pytest.mark.parametrize(
    ("content", "options", "names", "rows"),
    [
        ("0,1\ncat,dog\ncat,cat\n", {}, ["0", "1"], 2),
        ("0,1\n1,0.9\n0,0.2\n", {}, ["0", "1"], 2),
        (",0,1\n0,1,1\n1,0,1\n", {}, ["column 1", "0", "1"], 2),
        ("0,1\n1,0\n0,1\n", {"header": True}, ["0", "1"], 2),
        ("0,1\n1,0\n0,0\n", {"header": False}, ["column 1", "column 2"], 3),
        ("1,cat,dog\n2,cat,cat\n", {}, ["column 1", "column 2", "column 3"], 2),
        ("1,1\n1,0\n1,1\n", {}, ["column 1", "column 2"], 3),
        ("cat,dog\ncat,cat\ndog,dog\ncat,dog\n", {}, ["column 1", "column 2"], 4),
        ("truth,cat,dog\ncat,.9,.1\ndog,.2,.8\n", {}, ["truth", "cat", "dog"], 2),
        ("truth,0,1\n0,0.9,0.1\n1,0.2,0.8\n", {}, ["truth", "0", "1"], 2),
        ("| a | b |\n|---|:-:|\n| x | y |\n| y | y |\n", {}, ["a", "b"], 2),
    ],
)
def test_no_row_is_gained_or_lost(read, content, options, names, rows):
    table = read(content, **options)
    assert list(table) == names and len(table[names[0]]) == rows


def test_the_reader_can_name_the_decimal_mark(read):
    content = "Ist\tPrognose\n980\t990\n1.250\t1.300\n"
    assert read(content, decimal=",")["Ist"].tolist() == [980, 1250]
    assert read(content, decimal=".")["Ist"].tolist() == [980, 1.25]


def test_missing_values_are_masked_on_request(read):
    content = "a,b,c,d\nNA,1,0.5,true\nEU,-100,nan,\n,2,1,false\n"
    table = read(content, missing=["-100"])
    assert [table[name].tolist() for name in table] == [
        ["NA", "EU", None],
        [1, None, 2],
        [0.5, None, 1],
        [True, None, False],
    ]
    assert read(content, missing=["NA"])["a"].tolist() == [None, "EU", None]


@pytest.mark.parametrize("wanted", [["c0"], ["C8", "c3"], ["c4", "c5"], ["c1", "c7", "c8"]])
def test_only_the_columns_asked_for_are_read(read, wanted):
    frame = pd.DataFrame([range(9), range(10, 19)]).add_prefix("c")
    table = read(frame.to_csv(index=False), wanted)
    assert {k: v.tolist() for k, v in table.items()} == frame[[*map(str.lower, wanted)]].to_dict(
        "list"
    )


def test_nested_json_becomes_columns(read):
    assert list(read('{"y": [1, 0], "rf": {"pred": [1, 1]}}')) == ["y", "rf.pred"]
    table = read('{"a": {"b": 1}, "p": [0.1, 0.9], "t": ["x."]}\n' * 2)
    assert {name: each[0] for name, each in table.items()} == {
        "a.b": 1,
        "p.0": 0.1,
        "p.1": 0.9,
        "t": "x.",
    }
