"""Tours, assignments and itemsets."""
from dataclasses import dataclass
from typing import Any, Hashable, Iterable, Mapping

import numpy as np
import scipy

from lasius import _core
from lasius._cells import floats, is_gap
from lasius._core import Error
from lasius._options import plain
from lasius._reporting import Result, progress_bar, result_of

COORDINATES = 3
LATITUDE_NAMES = ("lat", "latitude")
LONGITUDE_NAMES = ("lon", "lng", "long", "longitude")
MARKS = {**dict.fromkeys([1, "1", "true", "t", "yes", "y", "x"], True),
         **dict.fromkeys([0, "0", "false", "f", "no", "n", ""], False)}


@dataclass(frozen=True)
class Itemset:
    """Items that are often in one basket."""

    items: tuple[Any, ...]
    baskets: int
    """How many have them all."""


@dataclass(frozen=True)
class Rule:
    """Baskets with the given items tend to have the others too."""

    given: tuple[Any, ...]
    then: tuple[Any, ...]
    support: float
    """The share of all baskets that have both sides."""
    confidence: float
    """Their share of the baskets with the given items."""
    lift: float
    """The confidence over the share of all baskets with the other items."""


def square(name: str, given: Any) -> Any:
    matrix = np.asarray(given, dtype=float)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise Error(f"{name} has the shape {matrix.shape}, but must be a square matrix")
    return matrix


def padded(points: Any) -> Any:
    rows = np.asarray(points, dtype=float)
    if rows.ndim != 2 or not 2 <= rows.shape[1] <= COORDINATES:
        raise Error(f"points has the shape {rows.shape}, but must have 2 or 3 numbers in each row; "
                    "a matrix of costs is given as costs=")
    return np.pad(rows, [(0, 0), (0, COORDINATES - rows.shape[1])])


def degrees_in(points: Any) -> Any:
    """The latitudes and longitudes of a frame whose columns are so named, or else None."""
    columns = {str(name).strip().lower(): name for name in getattr(points, "columns", [])}
    found = [next((columns[name] for name in names if name in columns), None)
             for names in (LATITUDE_NAMES, LONGITUDE_NAMES)]
    return None if None in found else np.column_stack([points[name] for name in found])


def solve_tour(points: Any = None, *, costs: Any = None, distance: str | None = None,
               open: bool = False, first: int | None = None, last: int | None = None,
               time_limit: float | None = None, maxfev: int | None = None, seed: Any = 0,
               threads: int | None = None, progress: bool = False,
               triangle: bool | None = None, method: str | None = None,
               maxiter: int | None = None, stall: int | None = None,
               stop_at: float | None = None) -> Result:
    """Seeks the shortest round trip. The result's x has the cities in order, and fun its cost.

    Give points, with 2 or 3 coordinates each, or a square matrix of costs, in which infinity or NaN
    is a missing edge. With the distance "great-circle", points are latitudes and longitudes, and
    costs are kilometres. That is the default for a frame with columns of those names, and else
    it is "euclidean". An open tour does not return, and neither does one with a last city.

    If one half of the matrix is all NaN, it gets the costs of the other half. If it is all zeros,
    triangle must say whether it does. The method is as the command's, such as "max-min:rho=0.1".
    """
    if (points is None) == (costs is None):
        raise Error("give either points or costs")
    degrees = degrees_in(points) if distance in (None, "great-circle") else None
    if degrees is not None:
        points, distance = degrees, "great-circle"
    options = plain(distance=distance, open=open, first=first, last=last, seed=seed,
                    time_limit=time_limit, maxfev=maxfev, threads=threads, triangle=triangle,
                    method=method, maxiter=maxiter, stall=stall, stop_at=stop_at)
    coordinates = floats([] if points is None else padded(points))
    matrix = floats([] if costs is None else square("costs", costs))
    with progress_bar(progress, "generations") as show:
        found = _core.solve_tour(coordinates, matrix, options, show)
    return result_of({**found, "x": np.array(found["x"])})


def solve_assignment(flows: Any, distances: Any, *, time_limit: float | None = None,
                     maxfev: int | None = None, seed: Any = 0, threads: int | None = None,
                     progress: bool = False, method: str | None = None, maxiter: int | None = None,
                     stall: int | None = None, stop_at: float | None = None) -> Result:
    """Solves the quadratic assignment problem. The result's x has the place of each item.

    The cost is the sum of flows[i][j] * distances[x[i]][x[j]].
    """
    flows = square("flows", flows)
    distances = square("distances", distances)
    if flows.shape != distances.shape:
        raise Error(f"flows has the shape {flows.shape}, but distances has {distances.shape}")
    options = plain(time_limit=time_limit, maxfev=maxfev, seed=seed, threads=threads, method=method,
                    maxiter=maxiter, stall=stall, stop_at=stop_at)
    with progress_bar(progress, "generations") as show:
        found = _core.solve_assignment(len(flows), floats(flows), floats(distances), options, show)
    return result_of({**found, "x": np.array(found["x"])})


def mark_of(cell: Any) -> bool | None:
    """Whether a cell of a one-hot table says that its item is there. None if it is no such cell."""
    if is_gap(cell):
        return None
    return MARKS.get(cell.strip().lower() if isinstance(cell, str) else cell)


def are_rows_of_marks(rows: list[Any]) -> bool:
    """Unlike baskets, the rows of a one-hot table have one width, and repeat a cell."""
    if not all(isinstance(row, (list, tuple, np.ndarray)) for row in rows):
        return False
    return (all(len(row) == len(rows[0]) for row in rows)
            and all(mark_of(cell) is not None for row in rows for cell in row)
            and any(len(set(row)) < len(row) for row in rows))


def marked_items(table: Any) -> list[list[Any]]:
    cells = np.asarray(table)
    marks = {cell: mark_of(cell) for cell in set(cells.ravel().tolist())}
    if None in marks.values():
        raise Error("a table must have a column of booleans for each item, with no gaps; give "
                    "other baskets as lists")
    # An Arrow table's columns are its cells, and a frame's are their names.
    names = list(getattr(table, "columns", range(cells.shape[1])))
    if hasattr(type(table), "column_names"):
        names = table.column_names
    is_marked = np.zeros(cells.shape, dtype=bool)
    for cell in filter(marks.get, marks):
        is_marked |= cells == cell
    return [[names[item] for item in np.flatnonzero(row)] for row in is_marked]


def baskets_of(given: Any) -> Iterable[Iterable[Hashable]]:
    """A one-hot table has a column for each item."""
    if scipy.sparse.issparse(given):
        return list(scipy.sparse.lil_matrix(given != 0).rows)
    if hasattr(given, "columns") or (isinstance(given, np.ndarray) and given.ndim == 2):
        return marked_items(given)
    rows = list(given)
    return marked_items(np.array(rows, dtype=object)) if are_rows_of_marks(rows) else rows


def mine(baskets: Any, min_support: float, *, min_confidence: float | None = None,
         max_length: int | None = None, max_results: int | None = None,
         threads: int | None = None) -> tuple[list[Itemset], list[Rule]]:
    """Finds the itemsets that are in at least this share of the baskets, and their rules.

    Each basket is a list of items. A frame, an array or a sparse matrix has a row for each basket
    and a column for each item, of booleans, 0 and 1, or yes and no. There are rules only with
    min_confidence, and the surest come first. It raises Error if there are more itemsets or rules
    than max_results.
    """
    numbers: dict[Hashable, int] = {}
    contents = []
    for basket in baskets_of(baskets):
        if isinstance(basket, (str, Mapping)):
            raise Error(f"a basket is {basket!r}, but must be a list of items")
        contents.append([numbers.setdefault(item, len(numbers))
                         for item in basket if not is_gap(item)])
    itemsets, rules = _core.mine(len(numbers), contents, plain(
        min_support=min_support, min_confidence=min_confidence, max_length=max_length,
        max_results=max_results, threads=threads))
    items = list(numbers)

    def named(indices: list[int]) -> tuple[Any, ...]:
        return tuple(items[index] for index in indices)

    return ([Itemset(named(indices), count) for indices, count in itemsets],
            [Rule(named(given), named(then), *measures) for given, then, *measures in rules])
