"""The book's labs, and `Lab` for writing more. End a notebook cell with one to show it."""

# Each function takes the place of its file's name here, so all must be imported at once.
from .calibration import calibration
from .class_ratio import class_ratio
from .complexity import complexity
from .engine.lab import Lab
from .f1 import f1
from .folds import folds
from .line import line
from .luck import luck
from .outlier import outlier
from .peeking import peeking
from .per_class import per_class
from .recipe import recipe
from .remedies import remedies
from .roc import roc
from .screening import screening
from .split_sizes import split_sizes
from .splitters import splitters
from .three_parts import three_parts
from .threshold import threshold
from .two_filters import two_filters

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
    "two_filters",
]
