"""Metrics, splits, small models and data for the book *Is It Any Good?*

`evalcore.plots` and `evalcore.labs` draw, and load on first use.
"""

from importlib import import_module
from types import ModuleType

from ._support.tables import Table
from .confusion import confusion_matrix, per_class
from .datasets import (
    clinic,
    deliveries,
    grunfeld,
    labels_from_counts,
    mauna_loa,
    noisy_line,
    penguins,
    pure_noise,
    rand_health,
    rare_labels,
    two_clouds,
    two_moons,
)
from .files.sheet import read_table
from .metrics import (
    accuracy,
    balanced_accuracy,
    error_rate,
    f1,
    mae,
    mse,
    outcomes,
    precision,
    r2,
    recall,
    residuals,
    rmse,
    specificity,
)
from .models import (
    least_squares_classifier,
    linear_regression,
    logistic_regression,
    majority_class,
    mean_guess,
    nearest_neighbours,
    neighbour_average,
    scaled,
)
from .reports.classification import classification_report
from .reports.comparison import compare
from .reports.leaderboard import leaderboard
from .reports.marks import compare_marks, marks_leaderboard, marks_report
from .reports.regression import regression_report
from .splits import (
    class_weights,
    group_k_fold,
    holdout,
    k_fold,
    leave_one_out,
    oversample,
    stratified_k_fold,
    three_way_split,
    time_series_splits,
    undersample,
)
from .thresholds import (
    average_precision,
    brier,
    calibration,
    chance_average_precision,
    log_loss,
    roc_auc,
    threshold_sweep,
)
from .validation import SealedTestSet, cross_validate

__all__ = [
    "SealedTestSet",
    "Table",
    "accuracy",
    "average_precision",
    "balanced_accuracy",
    "brier",
    "calibration",
    "chance_average_precision",
    "class_weights",
    "classification_report",
    "clinic",
    "compare",
    "compare_marks",
    "confusion_matrix",
    "cross_validate",
    "deliveries",
    "error_rate",
    "f1",
    "group_k_fold",
    "grunfeld",
    "holdout",
    "k_fold",
    "labels_from_counts",
    "leaderboard",
    "least_squares_classifier",
    "leave_one_out",
    "linear_regression",
    "log_loss",
    "logistic_regression",
    "mae",
    "majority_class",
    "marks_leaderboard",
    "marks_report",
    "mauna_loa",
    "mean_guess",
    "mse",
    "nearest_neighbours",
    "neighbour_average",
    "noisy_line",
    "outcomes",
    "oversample",
    "penguins",
    "per_class",
    "precision",
    "pure_noise",
    "r2",
    "rand_health",
    "rare_labels",
    "read_table",
    "recall",
    "regression_report",
    "residuals",
    "rmse",
    "roc_auc",
    "scaled",
    "specificity",
    "stratified_k_fold",
    "three_way_split",
    "threshold_sweep",
    "time_series_splits",
    "two_clouds",
    "two_moons",
    "undersample",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("exercises", "labs", "plots"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'evalcore' has no attribute {name!r}")
