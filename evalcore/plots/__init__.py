"""Pictures for the chapters and for your own models. Each has `.save(path)`: SVG, PNG or PDF."""

from .diagrams import nested
from .of_classes import classes, curves
from .of_numbers import errors, fit, forecast, residuals

__all__ = ["classes", "curves", "errors", "fit", "forecast", "nested", "residuals"]
