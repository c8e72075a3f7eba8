"""The book's labs, and `Lab` for writing more. End a notebook cell with one to show it."""

from .cross_validation import folds, recipe
from .engine.lab import Lab
from .four_outcomes import f1, per_class, roc
from .imbalance import class_ratio, screening
from .on_luck import luck, peeking
from .on_splitters import splitters
from .on_thresholds import threshold
from .regression import line, outlier
from .risks import calibration, remedies
from .three_way_split import complexity, split_sizes, three_parts

__all__ = [
    "Lab",
    "calibration",
    "class_ratio",
    "complexity",
    "f1",
    "folds",
    "line",
    "luck",
    "outlier",
    "peeking",
    "per_class",
    "recipe",
    "remedies",
    "roc",
    "screening",
    "split_sizes",
    "splitters",
    "three_parts",
    "threshold",
]
