"""Model-written answers, made from the tasks' words without sight of the checks."""

import math
import random
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np

import evalcore as ev

RIGHT = {}
WRONG = {}


def pairs(a, b):
    return list(zip(a, b, strict=True))


def shuffled(n):
    return np.random.default_rng().permutation(n)


def cut(rows, a, b):
    return rows[:a], rows[a:b], rows[b:]


def accuracy_loop(y_true, y_pred):
    right = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            right += 1
    return right / len(y_true)


RIGHT["accuracy"] = [
    accuracy_loop,
    lambda t, p: (t == p).mean(),
    lambda t, p: 1 - np.count_nonzero(t - p) / t.size,
    lambda t, p: np.where(len(t) > 0, np.mean(t == p), 0.0),
    lambda t, p: Fraction(sum(1 for a, b in pairs(t, p) if a == b), len(t)),
    lambda t, p: sum(np.sum((t == c) & (p == c)) for c in set(t)) / len(t),
    lambda t, p: ev.accuracy(t, p),
]
WRONG["accuracy"] = [
    lambda t, p: np.sum(t == p),  # a count
    lambda t, p: 100 * np.mean(t == p),  # a percentage
    lambda t, p: np.mean(t != p),  # the error rate
    lambda t, p: 1 - np.mean(np.abs(t - p)),  # two classes only
    lambda t, p: np.mean((t > 0) == (p > 0)),  # merges the classes above 0
    lambda t, p: np.mean([np.mean(p[t == c] == c) for c in set(t)]),  # balanced accuracy
    lambda t, p: np.sum(t[1:] == p[1:]) / len(t),  # skips the first row
    lambda t, p: round(np.mean(t == p), 2),  # rounded
]


def parts_dealt(n):
    parts = [], [], []
    for i, row in enumerate(random.sample(range(n), n)):
        parts[(0, 1, 0, 2, 0)[i % 5]].append(row)
    return parts


def parts_sets(n):
    train = set(random.sample(range(n), round(0.6 * n)))
    rest = set(range(n)) - train
    validation = set(random.sample(sorted(rest), len(rest) // 2))
    return train, validation, rest - validation


def parts_fifths(n):
    a, b, c, d, e = np.array_split(shuffled(n), 5)
    return np.concatenate([a, c, e]), b, d


def parts_two_holdouts(n, share):
    rest, test = ev.holdout(n, 0.2)
    train, validation = ev.holdout(len(rest), share)
    return rest[train], rest[validation], test


def parts_by_chance(n):
    part = np.random.choice(3, n, p=[0.6, 0.2, 0.2])
    return [np.flatnonzero(part == i) for i in range(3)]


RIGHT["three_parts"] = [
    parts_dealt,
    parts_sets,
    parts_fifths,
    lambda n: ev.three_way_split(n, (6, 2, 2)),
    lambda n: np.split(shuffled(n), [int(0.6 * n), int(0.8 * n)]),
    lambda n: cut(random.sample(range(n), n), int(0.6 * n), int(0.6 * n) + int(0.2 * n)),
    lambda n: [np.sort(p) for p in cut(shuffled(n), round(0.6 * n), round(0.8 * n))],
    lambda n: parts_two_holdouts(n, 0.25),
]
WRONG["three_parts"] = [
    parts_by_chance,  # the sizes are right only on average
    lambda n: cut(np.arange(n), int(0.6 * n), int(0.8 * n)),  # not shuffled
    lambda n: ev.three_way_split(n, (8, 1, 1)),  # another ratio
    lambda n: parts_two_holdouts(n, 0.2),  # a fifth of the rest: 64:16:20
    lambda n: cut(shuffled(n) + 1, int(0.6 * n), int(0.8 * n)),  # counts from 1
    lambda n: [shuffled(n)[: round(s * n)] for s in (0.6, 0.2, 0.2)],  # the parts overlap
    lambda n: cut(shuffled(n)[: n // 5 * 5], n // 5 * 3, n // 5 * 4),  # drops the remainder
    lambda n: cut(shuffled(n), n // 10 * 6, n // 10 * 8),  # up to 9 extra rows go to test
    # shuffles only within each part, after cutting
    lambda n: [np.random.permutation(p) for p in cut(np.arange(n), n * 3 // 5, n * 4 // 5)],
]


def final_loop(validation, test, start=-math.inf):
    best, chosen = start, 0
    for i, score in enumerate(validation):
        if score > best:
            best, chosen = score, i
    return test[chosen]


RIGHT["final_score"] = [
    final_loop,
    lambda v, t: t[np.argmax(v)],
    lambda v, t: max(pairs(v, t))[1],
    lambda v, t: t[list(v).index(max(v))],
    lambda v, t: dict(pairs(v, t))[max(v)],
    lambda v, t: t[v == v.max()].item(),
    lambda v, t: np.squeeze(t[np.where(v == v.max())]),
]
WRONG["final_score"] = [
    lambda v, t: max(t),  # chooses on the test scores
    lambda v, t: max(v),  # reports the validation score
    lambda v, t: t[np.argmin(v)],  # lower taken as better
    lambda v, t: v[np.argmax(t)],  # roles swapped
    lambda v, t: np.mean(t),  # chooses nobody
    lambda v, t: np.argmax(v),  # the position
    lambda v, t: t[np.argmax(v + t)],  # the test scores help to choose
    lambda v, t: min(max(v), t[np.argmax(v)]),  # capped at the validation score
    lambda v, t: final_loop(v, t, start=0),  # fails when all scores are negative
]


def precision_counts(y_true, y_pred):
    counts = Counter(pairs(y_true, y_pred))
    return counts[1, 1] / (counts[1, 1] + counts[0, 1])


RIGHT["precision"] = [
    precision_counts,
    lambda t, p: t[p == 1].mean(),
    lambda t, p: t @ p / p.sum(),
    lambda t, p: np.where(p.sum() > 0, np.sum(t & p) / p.sum(), 0),
    lambda t, p: len(set(np.flatnonzero(t)) & set(np.flatnonzero(p))) / sum(p),
    lambda t, p: statistics.fmean(a for a, b in pairs(t, p) if b),
    lambda t, p: ev.precision(t, p),
]
WRONG["precision"] = [
    lambda t, p: p[t == 1].mean(),  # recall
    lambda t, p: np.mean(t == p),  # accuracy
    lambda t, p: np.mean(t & p),  # divides by all rows
    lambda t, p: np.sum(t == p) / p.sum(),  # counts true negatives too
    lambda t, p: t[p].mean(),  # labels used as positions
    lambda t, p: np.sum(t & p) / np.sum(t | p),  # misses are in the denominator
    lambda t, p: np.sum(t & p) / (p.sum() + 1),  # adds 1 against division by zero
    lambda t, p: 1 - t[p == 1].mean(),  # the share of flags that are false
]


def class_recall_loop(matrix, k):
    total = 0
    for count in matrix[k]:
        total += count
    return matrix[k][k] / total


RIGHT["class_recall"] = [
    class_recall_loop,
    lambda m, k: m[k, k] / m[k].sum(),
    lambda m, k: (np.diag(m) / m.sum(axis=1))[k],
    lambda m, k: (m / m.sum(axis=1, keepdims=True))[k, k],
    lambda m, k: 1 - np.delete(m[k], k).sum() / sum(m[k]),
    lambda m, k: np.where(m[k].any(), m[k, k] / m[k].sum(), 0),
    lambda m, k: np.average(np.arange(len(m)) == k, weights=m[k]),
]
WRONG["class_recall"] = [
    lambda m, k: m[k, k] / m[:, k].sum(),  # precision
    lambda m, k: m[k, k] / m.sum(),  # divides by everything
    lambda m, k: np.trace(m) / m.sum(),  # accuracy
    lambda m, k: m[k].max() / m[k].sum(),  # assumes the diagonal is largest
    lambda m, k: m[k, k] / (m[k, 0] + m[k, 1]),  # two classes only
    lambda m, k: m[k - 1, k - 1] / m[k - 1].sum(),  # counts from 1
    lambda m, k: m[1, 1] / m[1].sum(),  # ignores k
    lambda m, k: np.mean(np.diag(m) / m.sum(axis=1)),  # the mean over classes
]


def recall_loop(y_true, scores, threshold):
    found = missed = 0
    for label, score in pairs(y_true, scores):
        if label == 1 and score >= threshold:
            found += 1
        elif label == 1:
            missed += 1
    return found / (found + missed)


RIGHT["recall_at"] = [
    recall_loop,
    lambda y, s, t: np.mean(s[y == 1] >= t),
    lambda y, s, t: ev.recall(y, (s >= t).astype(int)),
    lambda y, s, t: np.where(s < t, 0, 1) @ y / y.sum(),
    lambda y, s, t: 1 - np.searchsorted(np.sort(s[y == 1]), t) / sum(y),
    lambda y, s, t: np.where(y.any(), y[s >= t].sum() / y.sum(), 0),
]
WRONG["recall_at"] = [
    lambda y, s, t: np.mean(s[y == 1] > t),  # misses scores at the threshold
    lambda y, s, t: np.mean(s[y == 1] >= 0.5),  # ignores the threshold
    lambda y, s, t: np.mean(s[y == 1] <= t),  # flags low scores
    lambda y, s, t: y[s >= t].mean(),  # precision
    lambda y, s, t: np.mean(s >= t),  # the share flagged
    lambda y, s, t: np.mean((s >= t) == y),  # accuracy
    lambda y, s, t: min(1, np.sum(s >= t) / y.sum()),  # counts false alarms as found
    lambda y, s, t: np.mean(s * y >= t) / y.mean(),  # counts negatives at threshold 0
]

RIGHT["baseline"] = [
    lambda y: np.bincount(y).max() / len(y),
    lambda y: Counter(y).most_common(1)[0][1] / len(y),
    lambda y: max(list(y).count(c) for c in set(y)) / len(y),
    lambda y: np.mean(y == statistics.mode(y)),
    lambda y: np.unique(y, return_counts=True)[1].max() / y.size,
    lambda y: np.asarray(max(np.mean(y == c) for c in range(max(y) + 1))),
    lambda y: ev.accuracy(y, np.full_like(y, np.bincount(y).argmax())),
]
WRONG["baseline"] = [
    lambda y: max(y.mean(), 1 - y.mean()),  # two classes only
    lambda y: np.mean(y == 0),  # assumes 0 is commonest
    lambda y: np.bincount(y).argmax(),  # the label
    lambda y: np.bincount(y).max(),  # the count
    lambda y: 1 / len(set(y)),  # a random guess
    lambda y: np.mean(y == np.median(y)),  # the median for the mode
    lambda y: max(np.mean(y == c) for c in range(max(y))),  # skips the top label
    # takes a position for a label, so fails when a label is absent
    lambda y: np.mean(y == np.unique(y, return_counts=True)[1].argmax()),
]


def screening_people(share, recall, specificity, whole=float):
    ill = 1000 * share
    well = 1000 - ill
    found, false_alarms = whole(ill * recall), whole(well - well * specificity)
    return found / (found + false_alarms)


def screening_table(share, recall, specificity):
    rates = np.array([[specificity, 1 - specificity], [1 - recall, recall]])
    table = rates * [[1 - share], [share]]
    return table[1, 1] / table[:, 1].sum()


RIGHT["screening"] = [
    screening_people,
    screening_table,
    lambda p, r, s: p * r / (p * r + (1 - p) * (1 - s)),
    lambda p, r, s: 1 / (1 + (1 - p) / p * (1 - s) / r),
    lambda p, r, s: np.average([1, 0], weights=[p * r, (1 - p) * (1 - s)]),
    lambda p, r, s: np.where(p > 0, p * r / (1 - p * (1 - r) - (1 - p) * s), 0),
]
WRONG["screening"] = [
    lambda p, r, s: r,  # recall
    lambda p, r, s: r / (r + 1 - s),  # assumes half are ill
    lambda p, r, s: p * r / (p * r + (1 - p) * s),  # specificity as the false alarm rate
    lambda p, r, s: p * r / (p * r + 1 - s),  # false alarms among everyone
    lambda p, r, s: p * s / (p * s + (1 - p) * (1 - r)),  # the two rates swapped
    lambda p, r, s: p * r + (1 - p) * s,  # accuracy
    lambda p, r, s: p / (p + (1 - p) * (1 - s)),  # assumes perfect recall
    lambda p, r, s: screening_people(p, r, s, round),  # rounds to whole people
]


def stratified(y, share=0.25):
    return ev.holdout(len(y), share, stratify=y)


def balanced(y, train, test):
    return train[ev.oversample(y[train])], test


def rebuilt(y, build):
    """Split, then make the training rows from their negatives and positives with `build`."""
    train, test = stratified(y)
    return np.concatenate(build(train[y[train] == 0], train[y[train] == 1])), test


def oversample_lists(y):
    neg = [i for i in range(len(y)) if y[i] == 0]
    pos = [i for i in range(len(y)) if y[i] == 1]
    test = neg[::4] + pos[::4]
    neg = [i for i in neg if i not in test]
    pos = [i for i in pos if i not in test]
    while len(pos) < len(neg):
        pos.append(random.choice(pos))
    return neg + pos, test


def oversample_retry(y):
    while True:
        test, train = np.split(shuffled(len(y)), [len(y) // 4])
        if len(set(y[test])) == len(set(y[train])) == 2:
            return balanced(y, train, test)


def oversample_sorted(y):
    test = np.argsort(y)[3::4]
    train, _ = balanced(y, np.setdiff1d(range(len(y)), test), test)
    return tuple(np.random.permutation(train)), set(test)


def oversample_first(y):
    rows = ev.oversample(y)
    train, test = stratified(y[rows])
    return rows[train], rows[test]


def oversample_both(y):
    return [rows[ev.oversample(y[rows])] for rows in stratified(y)]


RIGHT["oversample"] = [
    oversample_lists,
    oversample_retry,
    oversample_sorted,
    lambda y: balanced(y, *stratified(y)),
    lambda y: rebuilt(y, lambda neg, pos: [neg, np.resize(pos, len(neg))]),
    lambda y: rebuilt(y, lambda neg, pos: [neg, pos, np.random.choice(pos, len(neg) - len(pos))]),
]
WRONG["oversample"] = [
    oversample_first,  # copies of a row land on both sides
    oversample_both,  # the test rows are repeated too
    stratified,  # no repeats
    lambda y: balanced(y, *stratified(y, 0.5)),  # tests on half
    lambda y: balanced(y, *ev.holdout(len(y), 0.25, shuffle=False)),  # one class if y is sorted
    lambda y: (ev.oversample(y[stratified(y)[0]]), stratified(y)[1]),  # positions for rows
    lambda y: rebuilt(y, lambda neg, pos: [neg[: len(pos)], pos]),  # drops negatives
    lambda y: rebuilt(y, lambda neg, pos: [neg, np.tile(pos, len(neg) // len(pos))]),  # unequal
    # adds a full set of repeats on top of the positives
    lambda y: rebuilt(y, lambda neg, pos: [neg, pos, np.resize(pos, len(neg))]),
    # draws the repeats from all positives, including the tested ones
    lambda y: rebuilt(y, lambda neg, pos: [neg, np.resize(np.flatnonzero(y), len(neg))]),
]


def spread_loop(scores):
    mean, total = sum(scores) / len(scores), 0
    for score in scores:
        total += (score - mean) ** 2
    return math.sqrt(total / len(scores))


RIGHT["spread"] = [
    spread_loop,
    np.std,
    lambda s: statistics.pstdev(s.tolist()),
    lambda s: np.linalg.norm(s - s.mean()) / len(s) ** 0.5,
    lambda s: np.sqrt(np.mean(np.subtract.outer(s, s) ** 2) / 2),
    lambda s: np.where(len(s) > 1, s.var() ** 0.5, 0),
]
WRONG["spread"] = [
    lambda s: s.std(ddof=1),  # divides by k - 1
    lambda s: s.var(),  # no root
    lambda s: s.std() / len(s) ** 0.5,  # the standard error
    lambda s: s.max() - s.min(),  # the range
    lambda s: np.mean(abs(s - s.mean())),  # the mean absolute deviation
    lambda s: np.sqrt(np.mean((s - np.median(s)) ** 2)),  # about the median
    lambda s: np.sqrt(np.sum((s - s.mean()) ** 2) / 5),  # assumes five folds
]


def with_rest(n, tests):
    return [(np.setdiff1d(np.arange(n), test), test) for test in tests]


def folds_loop(n, k):
    result, start = [], 0
    for i in range(k):
        stop = start + n // k + (i < n % k)
        result.append(([*range(start), *range(stop, n)], range(start, stop)))
        start = stop
    return result


RIGHT["folds"] = [
    folds_loop,
    lambda n, k: list(ev.k_fold(n, k)),
    lambda n, k: with_rest(n, np.array_split(shuffled(n), k)),
    lambda n, k: with_rest(n, [range(i * n // k, (i + 1) * n // k) for i in range(k)]),
    lambda n, k: [(set(range(n)) - set(range(i, n, k)), set(range(i, n, k))) for i in range(k)],
    lambda n, k: [[[r for r in range(n) if r % k != i], list(range(i, n, k))] for i in range(k)],
]
WRONG["folds"] = [
    lambda n, k: with_rest(n, np.arange(n // k * k).reshape(k, -1)),  # the remainder is not tested
    # the last part takes the whole remainder
    lambda n, k: with_rest(n, np.split(np.arange(n), [n // k * i for i in range(1, k)])),
    # rounds the size up, so the last part is short
    lambda n, k: with_rest(n, np.split(np.arange(n), [-(-n // k) * i for i in range(1, k)])),
    lambda n, k: [(test, train) for train, test in ev.k_fold(n, k)],  # swapped
    lambda n, k: [(np.arange(n), test) for _, test in ev.k_fold(n, k)],  # trains on tested rows
    lambda n, k: [ev.holdout(n, 1 / k, seed=i) for i in range(k)],  # independent holdouts
    lambda n, k: [(range(p[0]), p) for p in np.array_split(range(n), k)],  # earlier rows only
    lambda n, k: list(ev.k_fold(n, 5)),  # ignores k
]


def last(rows, share=0.25):
    start = len(rows) - round(share * len(rows))
    return rows[:start], rows[start:]


def by_mask(late):
    return np.flatnonzero(~late), np.flatnonzero(late)


def forecast_sets(times):
    train, test = set(range(len(times))), set()
    while len(test) < len(times) / 4:
        latest = max(train, key=lambda i: times[i])
        train.remove(latest)
        test.add(latest)
    return train, test


RIGHT["forecast"] = [
    forecast_sets,
    lambda t: last(np.argsort(t)),
    lambda t: last(sorted(range(len(t)), key=lambda i: t[i])),
    lambda t: by_mask(t > np.quantile(t, 0.75)),
    lambda t: by_mask(t.argsort().argsort() >= 0.75 * len(t)),
    lambda t: np.split(np.argsort(t)[::-1], [len(t) // 4])[::-1],
    lambda t: [np.random.permutation(p) for p in last(np.argsort(t))],
]
WRONG["forecast"] = [
    lambda t: last(np.arange(len(t))),  # assumes the rows are in order
    lambda t: ev.holdout(len(t), 0.25),  # a random split
    lambda t: last(np.argsort(t)[::-1]),  # tests on the earliest
    lambda t: last(np.sort(t)),  # times for row numbers
    lambda t: last(t.argsort().argsort()),  # ranks for row numbers
    lambda t: last(np.argsort(t), 0.2),  # a fifth
    lambda t: by_mask(t > t.min() + 0.75 * np.ptp(t)),  # a quarter of the time, not of the rows
    lambda t: (last(np.argsort(t))[0][:-1], last(np.argsort(t))[1]),  # loses a row
]


def rmse_loop(y_true, y_pred):
    total = 0
    for a, b in pairs(y_true, y_pred):
        total += (a - b) ** 2
    return (total / len(y_true)) ** 0.5


RIGHT["rmse"] = [
    rmse_loop,
    lambda t, p: np.sqrt(np.mean((t - p) ** 2)),
    lambda t, p: math.dist(t, p) / math.sqrt(len(t)),
    lambda t, p: np.hypot(np.std(t - p), np.mean(t - p)),
    lambda t, p: np.where(len(t) > 0, np.linalg.norm(t - p) / len(t) ** 0.5, 0),
    lambda t, p: ev.rmse(t, p),
]
WRONG["rmse"] = [
    lambda t, p: np.mean((t - p) ** 2),  # no root
    lambda t, p: np.mean(np.sqrt((t - p) ** 2)),  # root before mean: MAE
    lambda t, p: np.linalg.norm(t - p),  # no mean
    lambda t, p: np.linalg.norm(t - p) / len(t),  # divides after the root
    lambda t, p: np.std(t - p),  # loses the bias
    lambda t, p: np.sqrt(np.mean(t - p) ** 2),  # errors cancel
    lambda t, p: np.sqrt(np.sum((t - p) ** 2) / (len(t) - 1)),  # divides by n - 1
]


def r2_loop(y_true, y_pred):
    mean, residual, total = sum(y_true) / len(y_true), 0, 0
    for a, b in pairs(y_true, y_pred):
        residual += (a - b) ** 2
        total += (a - mean) ** 2
    return (total - residual) / total


RIGHT["r2"] = [
    r2_loop,
    lambda t, p: 1 - np.sum((t - p) ** 2) / np.sum((t - t.mean()) ** 2),
    lambda t, p: 1 - (ev.rmse(t, p) / t.std()) ** 2,
    lambda t, p: 1 - (math.dist(t, p) / math.dist(t, [t.mean()] * len(t))) ** 2,
    lambda t, p: np.where(t.var() > 0, 1 - np.mean((t - p) ** 2) / t.var(), 0),
    lambda t, p: ev.r2(t, p),
]
WRONG["r2"] = [
    lambda t, p: np.corrcoef(t, p)[0, 1] ** 2,  # squared correlation
    lambda t, p: 1 - np.var(t - p) / np.var(t),  # loses the bias
    lambda t, p: max(0, ev.r2(t, p)),  # never negative
    lambda t, p: ev.r2(p, t),  # swapped
    lambda t, p: 1 - ev.rmse(t, p) / t.std(),  # not squared
    lambda t, p: 1 - np.sum((t - p) ** 2) / np.sum((t - p.mean()) ** 2),  # the predictions' mean
    lambda t, p: 1 - np.mean((t - p) ** 2) / t.var(ddof=1),  # mixes n and n - 1
    lambda t, p: np.sum((p - t.mean()) ** 2) / np.sum((t - t.mean()) ** 2),  # only for a fit
]


def line(x, y, degree=1):
    return np.poly1d(np.polyfit(x, y, degree))


def held_out_formula(x, y, train, test):
    mx, my = statistics.fmean(x[train]), statistics.fmean(y[train])
    slope = sum((x[i] - mx) * (y[i] - my) for i in train) / sum((x[i] - mx) ** 2 for i in train)
    return math.sqrt(sum((y[i] - my - slope * (x[i] - mx)) ** 2 for i in test) / len(test))


def held_out_lstsq(x, y, train, test):
    design = np.column_stack([np.ones(len(x)), x])
    weights = np.linalg.lstsq(design[train], y[train], rcond=None)[0]
    return np.asarray(np.sqrt(np.mean((design @ weights - y)[test] ** 2)))


def held_out_statistics(x, y, train, test):
    slope, intercept = statistics.linear_regression(x[train].tolist(), y[train].tolist())
    return math.dist(y[test], slope * x[test] + intercept) / math.sqrt(len(test))


RIGHT["held_out_rmse"] = [
    held_out_formula,
    held_out_lstsq,
    held_out_statistics,
    lambda x, y, a, b: ev.rmse(y[b], ev.linear_regression(x[a], y[a])(x[b])),
    lambda x, y, a, b: np.sqrt(np.mean((line(x[a], y[a])(x[b]) - y[b]) ** 2)),
    lambda x, y, a, b: rmse_loop(y[b], np.polynomial.Polynomial.fit(x[a], y[a], 1)(x[b])),
]
WRONG["held_out_rmse"] = [
    lambda x, y, a, b: ev.rmse(y[b], line(x, y)(x[b])),  # fits on every row
    lambda x, y, a, b: ev.rmse(y[a], line(x[a], y[a])(x[a])),  # scores the training rows
    lambda x, y, a, b: ev.rmse(y[b], line(x[b], y[b])(x[b])),  # fits on the test rows
    lambda x, y, a, b: ev.rmse(y, line(x[a], y[a])(x)),  # scores every row
    lambda x, y, a, b: ev.rmse(y[b], x[b] * (x[a] @ y[a]) / (x[a] @ x[a])),  # no intercept
    lambda x, y, a, b: ev.rmse(y[b], line(x[a], y[a], 2)(x[b])),  # a parabola
    lambda x, y, a, b: np.std(y[b] - line(x[a], y[a])(x[b])),  # loses the bias
    lambda x, y, a, b: held_out_formula(x, y, np.arange(len(a)), b),  # assumes train comes first
    # assumes that every row outside the test is for training
    lambda x, y, a, b: held_out_formula(x, y, np.setdiff1d(range(len(x)), b), b),
]
