"""Exercises whose answer is a number, each with the usual mistakes."""

import numpy as np
from numpy import ndarray as Array

from ..datasets import labels_from_counts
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
from ..text.words import _
from . import inputs
from .judging import formula


def _of_class(matrix: Array, k: int) -> Outcomes:
    return outcomes(*(each == k for each in labels_from_counts(matrix)))


def _expected(share: float, found: float, specificity: float) -> Outcomes:
    positives, negatives = share, 1 - share
    tp, tn = positives * found, negatives * specificity
    return Outcomes(tp=tp, fp=negatives - tn, fn=positives - tp, tn=tn)


def _line_rmse(x: Array, y: Array, fit_on: Array | slice, score_on: Array | slice) -> float:
    return rmse(y[score_on], linear_regression(x[fit_on], y[fit_on])(x[score_on]))


EXERCISES = {
    "accuracy": formula(
        inputs.many_classes,
        accuracy,
        {
            _("That is the number right. Divide it by the number of cases."): (
                lambda y, p: np.sum(y == p)
            ),
            _("That is the error rate: it counts the wrong answers."): error_rate,
            _("That is a percentage. Return a share between 0 and 1."): (
                lambda y, p: 100 * accuracy(y, p)
            ),
        },
    ),
    "final_score": formula(
        inputs.candidates,
        lambda validation, test: test[validation.argmax()],
        {
            _("The test set is choosing the model. Let the validation scores choose."): (
                lambda validation, test: test.max()
            ),
            _("That is the winner's validation score, which luck helped. Report its test score."): (
                lambda validation, test: validation.max()
            ),
            _("That picks the worst model. A higher score is better."): (
                lambda validation, test: test[validation.argmin()]
            ),
        },
    ),
    "precision": formula(
        inputs.two_classes,
        precision,
        {
            _("FP and FN are swapped: that is recall. Divide by TP + FP."): recall,
            _("That is accuracy. Precision looks only at the cases predicted positive."): accuracy,
            _("That divides TP by all cases. Divide by TP + FP."): (
                lambda y, p: outcomes(y, p).tp / len(y)
            ),
        },
    ),
    "class_recall": formula(
        inputs.matrix,
        lambda matrix, k: _of_class(matrix, k).recall,
        {
            _("Rows are read as columns: that is precision. The true class k is row k."): (
                lambda matrix, k: _of_class(matrix, k).precision
            ),
            _("That divides by the whole matrix. Divide by the total of row k."): (
                lambda matrix, k: matrix[k, k] / matrix.sum()
            ),
        },
    ),
    "recall_at": formula(
        inputs.scored,
        lambda y, scores, cut: recall(y, scores >= cut),
        {
            _("Only flagged cases are counted, so no miss can ever show. Count every positive."): (
                lambda y, scores, cut: 1.0 if y[scores >= cut].any() else np.nan
            ),
            _("FP and FN are swapped: that is precision. Divide by all the actual positives."): (
                lambda y, scores, cut: precision(y, scores >= cut)
            ),
            _("A score equal to the threshold counts as positive. Use >=."): (
                lambda y, scores, cut: recall(y, scores > cut)
            ),
        },
    ),
    "baseline": formula(
        inputs.labels,
        lambda y: np.bincount(y).max() / len(y),
        {
            _("That assumes that 0 is the commonest class. It may not be."): lambda y: np.mean(
                y == 0
            ),
            _("That is the share of the rarest class."): lambda y: np.bincount(y).min() / len(y),
            _("That is random guessing. Always giving the commonest class does better."): (
                lambda y: 1 / len(set(y))
            ),
        },
    ),
    "screening": formula(
        inputs.rates,
        lambda share, found, specificity: _expected(share, found, specificity).precision,
        {
            _("The share of positives is ignored: that holds only for equal classes."): (
                lambda share, found, specificity: _expected(0.5, found, specificity).precision
            ),
            _("Specificity is the share of negatives left alone. False alarms are the rest."): (
                lambda share, found, specificity: _expected(share, found, 1 - specificity).precision
            ),
            _("That is accuracy. Precision is TP / (TP + FP)."): (
                lambda share, found, specificity: _expected(share, found, specificity).accuracy
            ),
        },
    ),
    "spread": formula(
        inputs.fold_scores,
        np.std,
        {
            _("That is the variance. Take its square root."): np.var,
            _("That divides by k − 1. It is in use too, but this book divides by k."): (
                lambda scores: scores.std(ddof=1)
            ),
            _("That is spread / √k, which is not a valid standard error for folds."): (
                lambda scores: scores.std() / len(scores) ** 0.5
            ),
            _("That is the range: the highest score minus the lowest."): np.ptp,
        },
    ),
    "rmse": formula(
        inputs.regression_case,
        rmse,
        {
            _("That is MSE. Take its square root."): mse,
            _("That is MAE. Square, then average, and take the root last."): mae,
            _("That adds the squares up. Take their mean before the root."): (
                lambda y, p: np.linalg.norm(y - p)
            ),
        },
    ),
    "r2": formula(
        inputs.regression_case,
        r2,
        {
            _("That uses the wrong mean. The baseline is the mean of y_true, not of y_pred."): (
                lambda y, p: 1 - mse(y, p) / np.mean((y - p.mean()) ** 2)
            ),
            _("y_true and y_pred are swapped. The baseline comes from y_true."): lambda y, p: r2(
                p, y
            ),
            _("That is the share of squared error that remains. Subtract it from 1."): (
                lambda y, p: 1 - r2(y, p)
            ),
            _("That is the squared correlation, which can never be negative. R² can."): (
                lambda y, p: np.corrcoef(y, p)[0, 1] ** 2
            ),
        },
    ),
    "held_out_rmse": formula(
        inputs.line_and_split,
        _line_rmse,
        {
            _("The line is fit on all rows, so it has seen the test rows. Fit on train only."): (
                lambda x, y, train, test: _line_rmse(x, y, slice(None), test)
            ),
            _("That is the training error. Score on the test rows."): (
                lambda x, y, train, test: _line_rmse(x, y, train, train)
            ),
            _("The line is fit on the test rows. Fit on train only."): (
                lambda x, y, train, test: _line_rmse(x, y, test, test)
            ),
        },
    ),
}
