"""Deal rows, or whole groups of them, into parts of the wanted sizes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import inputs
from .classes import listed, numbered
from .randomness import random_generator


def by_class_or_group(
    sizes: list[int], stratify: Any, groups: ArrayLike | None, shuffle: bool, seed: int
) -> list[Array]:
    """Each part's row numbers."""
    if not shuffle:
        raise ValueError("shuffle=False cuts the rows in order, so leave out stratify and groups.")
    if groups is None:
        part = _stratified(sizes, inputs.labels(stratify, "stratify"), seed)
    else:
        group = numbered(inputs.names(groups, "groups"))[1]
        inputs.same_length(n=range(sum(sizes)), groups=group)
        part = deal_groups(group, sizes, stratify, seed)
    return [np.flatnonzero(part == index) for index in range(len(sizes))]


def shuffled_by_class(codes: Array, seed: int) -> Array:
    """Row numbers, class by class, in random order within each class."""
    rows = random_generator(seed, "split").permutation(len(codes))
    return rows[np.argsort(codes[rows], kind="stable")]


def _stratified(sizes: list[int], y: Array, seed: int) -> Array:
    """Line the rows up by class, and take each part at even steps along them."""
    inputs.same_length(n=range(sum(sizes)), stratify=y)
    classes, codes = numbered(y)
    part, left = np.zeros_like(codes), shuffled_by_class(codes, seed)
    for index, size in enumerate(sizes[1:], start=1):
        steps = (2 * np.arange(size, dtype=np.int64) + 1) * len(left) // (2 * size)
        part[left[steps]] = index
        left = np.delete(left, steps)
    counts = np.bincount(codes * len(sizes) + part, minlength=len(classes) * len(sizes))
    if rare := [classes[index] for index in np.unique(np.flatnonzero(counts == 0) // len(sizes))]:
        raise ValueError(
            f"Class {listed(rare)} has too few rows to reach every part. "
            "Use larger shares, merge rare classes or leave out stratify."
        )
    return part


def deal_groups(
    group: Array, shares: Sequence[float], stratify: ArrayLike | None, seed: int | None = None
) -> Array:
    """Each row's part. Each group in turn goes to the part that most lacks what it holds.

    `group` numbers the rows' groups from 0. With no seed, large groups go first, which evens out
    the parts best. With one the order is random, so that size does not decide a group's part.
    """
    y = np.zeros(len(group), int) if stratify is None else inputs.labels(stratify, "stratify")
    inputs.same_length(groups=group, stratify=y)
    classes, codes = numbered(y)
    cells = np.bincount(group * len(classes) + codes, minlength=(group.max() + 1) * len(classes))
    counts = cells.reshape(-1, len(classes))  # group, class
    totals, left = counts.sum(axis=0), np.count_nonzero(counts, axis=0)
    if left.min() < len(shares):
        of_class = "" if stratify is None else f" that hold class {classes[left.argmin()]!r}"
        raise ValueError(
            f"{len(shares)} parts need more than the {left.min()} groups{of_class}. "
            "Use fewer parts or more groups."
        )
    loads, part = np.zeros((len(shares), len(classes))), np.empty(len(counts), int)
    weights, wanted, all_reached = counts / totals / totals, np.divide(shares, sum(shares)), False
    halves = (counts / 2 * weights).sum(axis=1)  # a group fits a part that has room for half of it
    rooms = np.outer((counts / totals).sum(axis=1), wanted)
    order = np.argsort(-(counts / totals).max(axis=1), kind="stable")
    if seed is not None:
        giant = (halves > rooms.min(axis=1))[order]
        order = np.append(order[giant], random_generator(seed, "split").permutation(order[~giant]))
    for each in order.tolist():
        load = loads @ weights[each]
        fullness = (load + halves[each]) / wanted
        if seed is not None:  # where it fits, a group is judged as if it had no size
            fullness = np.where(load + halves[each] <= rooms[each], load / wanted, fullness)
        if not all_reached:  # a class's last groups must go to the parts that still lack it
            lacking, held = loads == 0, counts[each] > 0
            urgent = (lacking & held & (left <= lacking.sum(axis=0))).sum(axis=1)
            fullness[urgent < urgent.max()] = np.inf
            left, all_reached = left - held, not lacking.any()
        part[each] = emptiest = fullness.argmin()
        loads[emptiest] += counts[each]
    return part[group]
