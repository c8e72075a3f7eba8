"""Exercises whose answer is a number, each with the usual mistakes."""

import numpy as np
from numpy import ndarray as Array

from ..confusion import ConfusionMatrix
from ..metrics import (
    Outcomes,
    accuracy,
    error_rate,
    mae,
    mse,
    outcomes,
    precision,
    r2,
    recall,
    rmse,
)
from ..models import linear_regression
from .judging import formula

LABELS = [
    ([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]),
    ([1, 0, 0, 0, 0, 1, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0]),
    ([1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 0, 0]),
]
AMOUNTS = [([3.0, 5, 10], [2.0, 8, 12]), ([1.0, 2, 3, 6], [6.0, 4, 2, 1]), ([0.0, 4], [1.0, 4])]


def _of_class(matrix: Array, k: int) -> Outcomes:
    return ConfusionMatrix(list(range(len(matrix))), matrix).per_class()[k]


def _expected(share: float, found: float, specificity: float) -> Outcomes:
    positives, negatives = share, 1 - share
    tp, tn = positives * found, negatives * specificity
    return Outcomes(tp=tp, fp=negatives - tn, fn=positives - tp, tn=tn)


def _line_rmse(x: Array, y: Array, fit_on: Array | slice, score_on: Array | slice) -> float:
    return rmse(y[score_on], linear_regression(x[fit_on], y[fit_on])(x[score_on]))


EXERCISES = {
    "accuracy": formula(
        [*LABELS, ([0, 2, 2, 1], [0, 2, 1, 1])],
        accuracy,
        {
            "That is the number right. Divide it by the number of cases.": (
                lambda y, p: np.sum(y == p)
            ),
            "That is the error rate: it counts the wrong answers.": error_rate,
            "That is a percentage. Return a share between 0 and 1.": (
                lambda y, p: 100 * accuracy(y, p)
            ),
        },
    ),
    "final_score": formula(
        [
            ([0.7, 0.8, 0.75], [0.82, 0.76, 0.71]),
            ([0.9, 0.6], [0.85, 0.65]),
            ([0.5, 0.6, 0.7, 0.65], [0.55, 0.72, 0.66, 0.6]),
        ],
        lambda validation, test: test[validation.argmax()],
        {
            "The test set is choosing the model. Let the validation scores choose.": (
                lambda validation, test: test.max()
            ),
            "That is the winner's validation score, which luck helped. Report its test score.": (
                lambda validation, test: validation.max()
            ),
            "That picks the worst model. A higher score is better.": (
                lambda validation, test: test[validation.argmin()]
            ),
        },
    ),
    "precision": formula(
        LABELS,
        precision,
        {
            "FP and FN are swapped: that is recall. Divide by TP + FP.": recall,
            "That is accuracy. Precision looks only at the cases predicted positive.": accuracy,
            "That divides TP by all cases. Divide by TP + FP.": (
                lambda y, p: outcomes(y, p).tp / len(y)
            ),
        },
    ),
    "class_recall": formula(
        [([[5, 1, 0], [3, 6, 3], [0, 2, 9]], k) for k in range(3)] + [([[8, 2], [1, 3]], 1)],
        lambda matrix, k: _of_class(matrix, k).recall,
        {
            "Rows are read as columns: that is precision. The true class k is row k.": (
                lambda matrix, k: _of_class(matrix, k).precision
            ),
            "That divides by the whole matrix. Divide by the total of row k.": (
                lambda matrix, k: matrix[k, k] / matrix.sum()
            ),
        },
    ),
    "recall_at": formula(
        [([1, 0, 1, 1, 0, 1], [0.9, 0.8, 0.6, 0.4, 0.3, 0.1], cut) for cut in (0.7, 0.6, 0.2)],
        lambda y, scores, cut: recall(y, scores >= cut),
        {
            "Only flagged cases are counted, so no miss can ever show. Count every positive.": (
                lambda y, scores, cut: 1.0
            ),
            "FP and FN are swapped: that is precision. Divide by all the actual positives.": (
                lambda y, scores, cut: precision(y, scores >= cut)
            ),
            "A score equal to the threshold counts as positive. Use >=.": (
                lambda y, scores, cut: recall(y, scores > cut)
            ),
        },
    ),
    "baseline": formula(
        [([0, 0, 0, 0, 1],), ([1, 1, 1, 0],), ([0, 1, 2, 2, 2, 1],)],
        lambda y: np.bincount(y).max() / len(y),
        {
            "That assumes that 0 is the commonest class. It may not be.": lambda y: np.mean(y == 0),
            "That is the share of the rarest class.": lambda y: np.bincount(y).min() / len(y),
            "That is random guessing. Always giving the commonest class does better.": (
                lambda y: 1 / len(set(y))
            ),
        },
    ),
    "screening": formula(
        [(0.02, 0.9, 0.95), (0.5, 0.8, 0.7), (0.001, 0.99, 0.99)],
        lambda share, found, specificity: _expected(share, found, specificity).precision,
        {
            "The share of positives is ignored: that holds only for equal classes.": (
                lambda share, found, specificity: _expected(0.5, found, specificity).precision
            ),
            "Specificity is the share of negatives left alone. False alarms are the rest.": (
                lambda share, found, specificity: _expected(share, found, 1 - specificity).precision
            ),
            "That is accuracy. Precision is TP / (TP + FP).": (
                lambda share, found, specificity: _expected(share, found, specificity).accuracy
            ),
        },
    ),
    "spread": formula(
        [([0.7, 0.8, 0.9],), ([0.5, 0.9],), ([0.78, 0.82, 0.78, 0.77, 0.73],)],
        np.std,
        {
            "That is the variance. Take its square root.": np.var,
            "That divides by k − 1. It is in use too, but this book divides by k.": (
                lambda scores: scores.std(ddof=1)
            ),
            "That is spread / √k, which is not a valid standard error for folds.": (
                lambda scores: scores.std() / len(scores) ** 0.5
            ),
            "That is the range: the highest score minus the lowest.": np.ptp,
        },
    ),
    "rmse": formula(
        AMOUNTS,
        rmse,
        {
            "That is MSE. Take its square root.": mse,
            "That is MAE. Square, then average, and take the root last.": mae,
            "That adds the squares up. Take their mean before the root.": (
                lambda y, p: np.linalg.norm(y - p)
            ),
        },
    ),
    "r2": formula(
        AMOUNTS,
        r2,
        {
            "That uses the wrong mean. The baseline is the mean of y_true, not of y_pred.": (
                lambda y, p: 1 - mse(y, p) / np.mean((y - p.mean()) ** 2)
            ),
            "y_true and y_pred are swapped. The baseline comes from y_true.": lambda y, p: r2(p, y),
            "That is the share of squared error that remains. Subtract it from 1.": (
                lambda y, p: 1 - r2(y, p)
            ),
            "That is the squared correlation, which can never be negative. R² can.": (
                lambda y, p: np.corrcoef(y, p)[0, 1] ** 2
            ),
        },
    ),
    "held_out_rmse": formula(
        [
            ([0.0, 1, 2, 3, 4, 5], [0.0, 2, 3, 8, 9, 20], [0, 1, 2], [3, 4, 5]),
            ([1.0, 2, 3, 4, 5, 6, 7], [5.0, 1, 4, 2, 6, 0, 3], [0, 2, 4, 5], [1, 3, 6]),
        ],
        _line_rmse,
        {
            "The line is fit on all rows, so it has seen the test rows. Fit on train only.": (
                lambda x, y, train, test: _line_rmse(x, y, slice(None), test)
            ),
            "That is the training error. Score on the test rows.": (
                lambda x, y, train, test: _line_rmse(x, y, train, train)
            ),
            "The line is fit on the test rows. Fit on train only.": (
                lambda x, y, train, test: _line_rmse(x, y, test, test)
            ),
        },
    ),
}
