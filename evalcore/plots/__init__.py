"""Pictures for the chapters and for your own models. Each has `.save(path)`: SVG, PNG or PDF."""

from .diagrams import late_dinners, neighbours, nested, remedies, two_shares
from .four_splits import four_splits
from .of_classes import classes, confusion_matrix
from .of_numbers import errors, fit, forecast, residuals
from .of_scores import calibration, curves

__all__ = [
    "calibration",
    "classes",
    "confusion_matrix",
    "curves",
    "errors",
    "fit",
    "forecast",
    "four_splits",
    "late_dinners",
    "neighbours",
    "nested",
    "remedies",
    "residuals",
    "two_shares",
]
