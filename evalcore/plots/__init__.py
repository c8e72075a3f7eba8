"""Pictures for the chapters and for your own models. Each has `.save(path)`: SVG, PNG or PDF."""

from .diagrams import nested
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
    "nested",
    "residuals",
]
