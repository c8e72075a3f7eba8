"""Pictures for the chapters, and the palette and panels that labs draw with."""

from .figures import classes, curves, fit, forecast

__all__ = ["classes", "curves", "fit", "forecast"]
