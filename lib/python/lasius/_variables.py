"""The variables of a search, and the points that the objective sees."""
import math
import numbers
from dataclasses import dataclass
from typing import Any, Mapping, Sequence

import numpy as np
import scipy

from lasius._core import Error, Variable


@dataclass(frozen=True)
class Real:
    """Any number between two bounds. With log, it is searched by its logarithm."""

    lower: float
    upper: float
    log: bool = False


@dataclass(frozen=True)
class Integer:
    """A whole number between two bounds, which are included."""

    lower: int
    upper: int
    log: bool = False


@dataclass(frozen=True)
class Ordered:
    """One of these numbers, each a step from the next in size."""

    values: Sequence[float]


@dataclass(frozen=True)
class Categorical:
    """One of these objects, in no order."""

    values: Sequence[Any]


Kind = Real | Integer | Ordered | Categorical


def kind_of(name: str, given: Any) -> Kind:
    """A pair of bounds stands for a Real, in which None is no bound."""
    if not isinstance(name, str):
        raise Error(f"the name of a variable must be a text, and one is {name!r}")
    if isinstance(given, (Ordered, Categorical)) and isinstance(given.values, (set, str)):
        raise Error(f"the values of {name} must be a list, so that a seed gives one result")
    if isinstance(given, Ordered) and not all(isinstance(v, numbers.Real) for v in given.values):
        raise Error(f"{name} is Ordered, so it needs numbers; a Categorical takes any values")
    if isinstance(given, (Real, Integer, Ordered, Categorical)):
        return given
    try:
        lower, upper = given
        return Real(-math.inf if lower is None else float(lower),
                    math.inf if upper is None else float(upper))
    except (TypeError, ValueError):
        raise Error(f"{name} is {given!r}, but must be a pair of bounds, or a Real, an Integer, "
                    "an Ordered or a Categorical") from None


def refuse_lists(bounds: Mapping[str, Any]) -> None:
    """In a grid of scikit-learn's, a list has the values to try."""
    for name, given in bounds.items():
        if isinstance(given, list):
            raise Error(f"{name} is the list {given!r}; give a tuple for two bounds, or an Ordered "
                        "or a Categorical for the values to try")


def start_range(name: str, kind: Real, start: float | None) -> tuple[float, float]:
    """Without a bound, the first points lie about as far from x0 as x0 does from 0."""
    if not math.isinf(kind.lower) and not math.isinf(kind.upper):
        return kind.lower, kind.upper
    if start is None:
        raise Error(f"{name} needs finite bounds, or a value in x0")
    reach = max(abs(start), 1.0)
    return max(start - reach, kind.lower), min(start + reach, kind.upper)


def variable_of(name: str, kind: Kind, start: float | None) -> Variable:
    if isinstance(kind, Categorical):
        return Variable.categorical(name, [str(place) for place in range(len(kind.values))])
    if isinstance(kind, Ordered):
        return Variable.ordered(name, list(kind.values))
    if isinstance(kind, Integer):
        whole = Variable.log_integer if kind.log else Variable.integer
        return whole(name, kind.lower, kind.upper)
    if kind.log:
        return Variable.log(name, kind.lower, kind.upper)
    return Variable.real(name, kind.lower, kind.upper, start_range(name, kind, start))


def number_for(name: str, kind: Kind, value: Any) -> float:
    """As in SciPy, a value outside the bounds is moved to the nearer one."""
    if isinstance(kind, (Real, Integer)):
        if math.isnan(value):
            raise Error(f"x0 has {value} for {name}, but must have a number")
        return float(min(max(value, kind.lower), kind.upper))
    if value not in kind.values:
        raise Error(f"x0 has {value!r} for {name}, which is not one of its values")
    return list(kind.values).index(value) if isinstance(kind, Categorical) else float(value)


def value_for(kind: Kind, number: float) -> Any:
    if isinstance(kind, Categorical):
        return kind.values[int(number)]
    if isinstance(kind, Ordered):
        return next(value for value in kind.values if value == number)
    return int(number) if isinstance(kind, Integer) else float(number)


def pairs_of(bounds: Any, x0: Any) -> list[Any]:
    """One for each variable, from any of SciPy's forms of bounds. A lone pair holds for all."""
    if bounds is None and x0 is None:
        raise Error("give x0, bounds or both")
    if bounds is None:
        return [(None, None)] * np.size(x0)
    if isinstance(bounds, scipy.optimize.Bounds):
        pairs = list(zip(*np.broadcast_arrays(np.atleast_1d(bounds.lb), bounds.ub)))
    else:
        pairs = [bounds] if isinstance(bounds, (Real, Integer, Ordered)) else list(bounds)
    if len(pairs) == 2 and all(end is None or isinstance(end, numbers.Real) for end in pairs):
        pairs = [tuple(pairs)]
    return pairs * np.size(x0) if len(pairs) == 1 else pairs


class Space:
    """Points are dicts if the variables have names, and else arrays."""

    def __init__(self, bounds: Any, x0: Any) -> None:
        self.is_named = isinstance(bounds, Mapping)
        if not isinstance(x0, Mapping) and np.ndim(x0) > 1:
            raise Error("x0 must be one point; bounds are given as bounds=")
        if isinstance(x0, Mapping) and not self.is_named:
            raise Error("x0 is a dict, so bounds= must be one too")
        if self.is_named:
            refuse_lists(bounds)
        else:
            bounds = {f"x[{place}]": pair for place, pair in enumerate(pairs_of(bounds, x0))}
        self.kinds = {name: kind_of(name, given) for name, given in bounds.items()}
        if not self.is_named and any(isinstance(k, Categorical) for k in self.kinds.values()):
            raise Error("a Categorical needs a name, so bounds must be a dict")
        self.start = None if x0 is None else self._numbers_of(x0)

    def variables(self) -> list[Variable]:
        starts = dict(zip(self.kinds, self.start or []))
        return [variable_of(name, kind, starts.get(name)) for name, kind in self.kinds.items()]

    def point_of(self, cells: Any) -> Any:
        if not self.is_named:
            return np.array(cells, dtype=float)
        return {name: value_for(kind, number)
                for (name, kind), number in zip(self.kinds.items(), cells)}

    def together(self, points: list[Any]) -> Any:
        """For a vectorised function: each variable has an array, with a value for each point."""
        if not self.is_named:
            return np.column_stack(points)
        together = {}
        for name, kind in self.kinds.items():
            cells = [point[name] for point in points]
            is_label = isinstance(kind, Categorical)
            together[name] = np.fromiter(cells, object) if is_label else np.array(cells)
        return together

    def _numbers_of(self, x0: Any) -> list[float]:
        if self.is_named and (not isinstance(x0, Mapping) or set(x0) != set(self.kinds)):
            raise Error(f"x0 must be a dict with the keys {', '.join(self.kinds)}")
        values = [x0[name] for name in self.kinds] if self.is_named else np.ravel(x0)
        if len(values) != len(self.kinds):
            raise Error(f"x0 has {len(values)} values, but bounds has {len(self.kinds)}")
        return [number_for(name, kind, value)
                for (name, kind), value in zip(self.kinds.items(), values)]
