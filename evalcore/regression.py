"""Metrics for predicted numbers."""

from math import sqrt

from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .undefined import Undefined


def residuals(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    """How far above its prediction is each true value?

    >>> residuals([3, 5], [2, 8])
    array([ 1., -3.])
    """
    truth, predicted = checks.number_pair(y_true, y_pred)
    return truth - predicted


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What is the mean squared error?

    >>> mse([3, 5], [2, 8])
    5.0
    """
    return float((residuals(y_true, y_pred) ** 2).mean())


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How large are the errors, in the target's units, with big ones counting extra?

    >>> rmse([0, 0], [1, 7])
    5.0
    """
    return sqrt(mse(y_true, y_pred))


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How far off is a prediction on average, in the target's units?

    >>> mae([0, 0], [1, 7])
    4.0
    """
    return float(abs(residuals(y_true, y_pred)).mean())


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How much less squared error is there than from always guessing the mean of `y_true`?

    >>> r2([1, 2, 3], [1, 2, 4])
    0.5
    """
    truth, predicted = checks.number_pair(y_true, y_pred)
    if truth.min() == truth.max():
        return Undefined("the true values are all the same")
    return float(1 - ((truth - predicted) ** 2).sum() / ((truth - truth.mean()) ** 2).sum())
