"""The book's twelve labs, and `Lab` for writing more. End a notebook cell with one to show it."""

from .cross_validation import folds, splitters
from .engine.lab import Lab
from .four_outcomes import f1, per_class
from .imbalance import class_ratio, remedies
from .regression import line, outlier
from .three_way_split import complexity, peeking, split_sizes
from .threshold_lab import threshold

__all__ = [
    "Lab",
    "class_ratio",
    "complexity",
    "f1",
    "folds",
    "line",
    "outlier",
    "peeking",
    "per_class",
    "remedies",
    "split_sizes",
    "splitters",
    "threshold",
]
