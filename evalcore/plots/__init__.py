"""Pictures for the chapters and for your own models. Each has `.save(path)`: SVG, PNG or PDF."""

from .diagrams import nested
from .of_classes import calibration, classes, confusion_matrix, curves
from .of_numbers import errors, fit, forecast, residuals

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
