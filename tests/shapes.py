"""Made-up files of each shape that the own-file page takes. It needs only numpy and the page."""

import json
import re

import numpy as np

from booksite.own_file import page
from booksite.own_file.upload import Upload

ANIMALS = np.array(["cat", "dog", "bird"])


def shapes(n, seed=0):
    """Each shape's columns, and the answers that the page needs for it."""
    rng = np.random.default_rng(seed)
    y, kind, number = rng.random(n) < 0.3, rng.integers(3, size=n), rng.integers(100, size=n)
    good, poor = (1 / (1 + np.exp(1 - gap * y + rng.normal(size=n))) for gap in (2.5, 1))
    good, poor, words = good.round(4), poor.round(4), np.array(["ok", "fraud"])
    truth, flagged, ids = words[y.astype(int)], words[(good >= 0.5).astype(int)], np.arange(n)
    odds = np.exp(rng.normal(size=(n, 3)) + 2 * np.eye(3)[kind])
    table = (odds / odds.sum(axis=1, keepdims=True)).round(4)
    price = rng.normal(200, 50, n).round(1)
    near, far = ((price + rng.normal(0, sd, n)).round(1) for sd in (10, 30))
    region = rng.choice(["north", "south", "west"], n)
    guessed = np.where(rng.random(n) < 0.7, number, rng.integers(100, size=n))
    gappy = np.where(ids % 50 == 7, "NA", ANIMALS[table.argmax(axis=1)])
    found = {
        "classes": dict(id=ids, truth=truth, predicted=flagged, region=region),
        "score": dict(y_true=y.astype(int), y_pred=(good >= 0.5).astype(int), y_prob=good),
        "amounts": dict(region=region, price=price, predicted_price=near),
        "probabilities": dict(label=ANIMALS[kind])
        | {f"prob_{name}": each for name, each in zip(ANIMALS, table.T, strict=True)},
        "confidence": dict(
            actual=truth, prediction=flagged, confidence=np.maximum(good, 1 - good).round(4)
        ),
        "side by side": dict(actual=truth, forest_prob=good, line_prob=poor),
        "stacked": dict(
            model=np.repeat(["forest", "line"], n),
            id=np.append(ids, ids[::-1]),
            actual=np.append(price, price[::-1]),
            predicted=np.append(near, far[::-1]),
        ),
        "marks": dict(
            question=ids, long_correct=truth == flagged, short_correct=y == (poor >= 0.5)
        ),
        "groups": dict(patient_id=ids // 10, truth=truth, predicted=flagged, probability=good),
        "numbered": dict(true_label=number, pred_label=guessed),
        "missing": dict(truth=ANIMALS[kind], predicted=gappy, region=region),
    }
    answers = {"missing": {"missing ['NA']": "wrong", "slice": "region"}}
    answers |= {"amounts": {"slice": "region"}}
    return {name: (columns, answers.get(name, {})) for name, columns in found.items()}


def csv_of(columns):
    rows = zip(*(np.asarray(each).tolist() for each in columns.values()), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [columns, *rows]) + "\n"


def json_lines_of(columns):

    rows = zip(*(np.asarray(each).tolist() for each in columns.values()), strict=True)
    return "\n".join(json.dumps(dict(zip(columns, row, strict=True))) for row in rows) + "\n"


def pages(n):
    """Every word and number of each shape's page, the lab's every state included."""
    files = {name: (csv_of(columns), answers) for name, (columns, answers) in shapes(n).items()}
    files["JSON lines"] = json_lines_of(shapes(n)["score"][0]), {}
    found = {}
    for name, (text, answers) in files.items():
        view = page.view(Upload("file", text.encode()), answers, {})
        html = "".join(view["sections"].values())
        found[name] = [view["state"], *re.findall(r">([^<]+)<", html)]
    return found
