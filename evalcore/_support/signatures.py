"""What a metric's signature says about it."""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import signature
from typing import Any

Metric = Callable[..., float]


def unwrapped(metric: Metric) -> tuple[Metric, dict[str, Any]]:
    """The function behind a `functools.partial`, and the keywords that were fixed."""
    return (metric.func, dict(metric.keywords)) if isinstance(metric, partial) else (metric, {})


def name_of(metric: Metric) -> str:
    return getattr(unwrapped(metric)[0], "__name__", "metric")


def takes(metric: Metric, parameter: str) -> bool:
    return parameter in signature(metric).parameters


def takes_scores(metric: Metric) -> bool:
    """The last two names are scikit-learn's."""
    return any(takes(metric, name) for name in ("y_score", "y_proba", "y_prob"))


def standing_for(formula: Metric, metric: Any) -> Metric:
    """`metric`, with the name, docstring and source of `formula`, and its own signature."""
    metric.__signature__ = signature(metric)
    return update_wrapper(metric, formula, ("__module__", "__name__", "__qualname__", "__doc__"))
