"""What is known about a metric: its name, what it takes, and which way is better."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

Metric = Callable[..., float]

# Of this package's metrics and scikit-learn's, those that do not take predictions; and the
# methods of a classifier that suit each, best first.
RANKING, PROBABILITY = ("decision_function", "predict_proba"), ("predict_proba",)
RESPONSES: dict[str, tuple[str, ...]] = {
    "roc_auc": RANKING,
    "average_precision": RANKING,
    "top_k_accuracy": RANKING,
    "hinge_loss": ("decision_function",),
    "log_loss": PROBABILITY,
    "d2_log_loss": PROBABILITY,
    "brier": PROBABILITY,
    "brier_score_loss": PROBABILITY,
    "d2_brier": PROBABILITY,
}
ERRORS = ("error_rate", "mae", "mse", "rmse", "brier", "_loss", "_error", "_deviance")


def unwrapped(metric: Metric) -> tuple[Metric, dict[str, Any]]:
    """The function behind a `functools.partial`, and the keywords that were fixed."""
    return (metric.func, dict(metric.keywords)) if isinstance(metric, partial) else (metric, {})


def name_of(metric: Metric) -> str:
    return getattr(unwrapped(metric)[0], "__name__", "metric")


def takes(metric: Metric, parameter: str) -> bool:
    return parameter in signature(metric).parameters


def is_known(metric: Metric) -> bool:
    """Whether it is this package's or scikit-learn's. Another function's name proves nothing."""
    if not callable(metric):
        raise ValueError(f"metric must be a function, such as ev.f1, not {metric!r}.")
    if hasattr(metric, "_score_func"):
        raise ValueError("Pass the metric itself, such as f1_score, and not a scorer made from it.")
    module = getattr(unwrapped(metric)[0], "__module__", None) or ""
    return module.startswith(("evalcore.", "sklearn.metrics."))


def responses(metric: Metric) -> tuple[str, ...]:
    """The methods of a classifier whose answers the metric takes, or none if that is not known."""
    if not is_known(metric):
        return ()
    return RESPONSES.get(name_of(metric).removesuffix("_score"), ("predict",))


def takes_scores(metric: Metric) -> bool:
    if is_known(metric):
        return responses(metric) != ("predict",)
    return any(takes(metric, name) for name in ("y_score", "y_proba", "y_prob"))


def direction(metric: Metric, stated: bool | None = None) -> bool | None:
    """Whether greater is better, if that is stated or known. scikit-learn's names say which."""
    known = not name_of(metric).endswith(ERRORS) if is_known(metric) else None
    if stated not in (None, True, False):
        raise ValueError(f"greater_is_better must be True or False, not {stated!r}.")
    return known if stated is None else bool(stated)


def check_reads_positive(metric: Metric, classes: list[Any], positive: Any) -> None:
    """The reader's function gets the real labels, and by custom takes scores to be the last's."""
    if positive != classes[-1]:
        raise ValueError(
            f"{name_of(metric)} cannot be told that the scores are for {positive!r}. Give it a "
            f"pos_label parameter, or pass y == {positive!r} as the truth."
        )


def check_names(names: list[str]) -> None:
    """Results are looked up by their metrics' names."""
    if not names:
        raise ValueError("Pass at least one metric.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(
            f"Two metrics are called {twice[0]}. Make a call for each, or use def to give one a "
            "name of its own."
        )


def for_each(metrics: Any, setting: Any) -> list[tuple[Metric, Any]]:
    """One metric or several, each with its value of a keyword such as `greater_is_better`.

    A dict gives values by name. A single value is for the reader's own metrics, if there are any.
    """
    several = list(metrics) if isinstance(metrics, list | tuple) else [metrics]
    if isinstance(setting, dict):
        return [(each, setting.get(name_of(each))) for each in several]
    all_known = all(map(is_known, several))
    return [(each, setting if all_known or not is_known(each) else None) for each in several]
