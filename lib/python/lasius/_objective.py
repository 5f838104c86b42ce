"""Evaluates a function, its gradient and its constraints, in the forms that SciPy has for them."""
import copy
import itertools
from dataclasses import dataclass
from typing import Any, Callable, Mapping

import numpy as np
import scipy

from lasius._core import Error
from lasius._variables import Space


@dataclass
class Constraint:
    """lower <= function(x) <= upper"""

    function: Callable[[Any], Any]
    lower: Any
    upper: Any
    keep_feasible: Any = False
    """For all of its values or for each: whether fun must not be called where it is broken."""

    def split(self, values: Any) -> tuple[Any, Any]:
        """Takes a row for each point, and gives what must be at most 0 and what must be 0."""
        lower, upper, _ = np.broadcast_arrays(self.lower, self.upper, values[0])
        is_equality = lower == upper
        has_lower = np.isfinite(lower) & ~is_equality
        has_upper = np.isfinite(upper) & ~is_equality
        below = lower[has_lower] - values[:, has_lower]
        above = values[:, has_upper] - upper[has_upper]
        return np.hstack([below, above]), values[:, is_equality] - lower[is_equality]

    def allows(self, values: Any) -> Any:
        """For each point, whether fun may be called there."""
        is_met = (self.lower <= values) & (values <= self.upper)
        return np.all(is_met | np.logical_not(self.keep_feasible), axis=1)


def is_linear(given: Any) -> bool:
    return isinstance(given, scipy.optimize.LinearConstraint)


def is_nonlinear(given: Any) -> bool:
    return isinstance(given, scipy.optimize.NonlinearConstraint)


def constraint_of(given: Any) -> Constraint:
    if is_nonlinear(given):
        is_kept_equality = np.logical_and(given.keep_feasible, np.equal(given.lb, given.ub))
        if np.any(is_kept_equality):
            raise Error("keep_feasible is set for a nonlinear equality, which hardly a point would "
                        "meet exactly; leave it out, or solve the equality for one variable")
        return Constraint(given.fun, given.lb, given.ub, given.keep_feasible)
    if not isinstance(given, dict) or given.get("type") not in ("eq", "ineq"):
        raise Error("a constraint must be a LinearConstraint, a NonlinearConstraint, or a dict "
                    "whose type is 'eq' or 'ineq'")
    upper = 0 if given["type"] == "eq" else np.inf
    return Constraint(lambda x: given["fun"](x, *given.get("args", ())), 0, upper)


def as_list(constraints: Any) -> list[Any]:
    is_one = isinstance(constraints, dict) or is_linear(constraints) or is_nonlinear(constraints)
    return [constraints] if is_one else list(constraints or ())


def linear_rows(constraints: Any) -> list[tuple[list[float], float, float]]:
    """The weights and the two limits of each row."""
    rows = []
    for given in as_list(constraints):
        if not is_linear(given):
            raise Error("a Colony takes only a LinearConstraint; tell it the values of others")
        weights = given.A.toarray() if scipy.sparse.issparse(given.A) else np.asarray(given.A)
        lower, upper, _ = np.broadcast_arrays(given.lb, given.ub, weights[:, 0])
        rows += list(zip(weights.tolist(), lower.tolist(), upper.tolist()))
    return rows


def spread(rows: Any, is_given: Any, stand_in: Any) -> Any:
    """A row for each place, which is the stand-in where none is given."""
    all_rows = np.full((len(is_given), rows.shape[1]), stand_in, dtype=float)
    all_rows[is_given] = rows
    return all_rows


class Objective:
    def __init__(self, fun: Callable[..., Any], args: tuple[Any, ...], jac: Any, constraints: Any,
                 space: Space, vectorized: bool, objectives: int) -> None:
        self._fun = fun
        self._args = args
        self._jac = jac
        self._space = space
        self._vectorized = vectorized
        self._objectives = objectives
        self._latest_value: Any = 0.0
        self._constraints = [constraint_of(given) for given in constraints]

    def evaluate(self, cells: Any) -> dict[str, Any]:
        """The arguments of Colony.tell, given a row of the core's numbers for each point.

        A point that keep_feasible rules out gets the latest value of another. It ranks by its
        violation, which leads the search along the boundary, as a failure would not.
        """
        points = [self._space.point_of(row) for row in cells]
        at_most_zero = equal_zero = np.empty((len(points), 0))
        is_allowed = np.ones(len(points), dtype=bool)
        for constraint in self._constraints:
            values = self._values_of(constraint, points)
            excesses, errors = constraint.split(values)
            at_most_zero = np.hstack([at_most_zero, excesses])
            equal_zero = np.hstack([equal_zero, errors])
            is_allowed &= constraint.allows(values)

        values, gradients = self._values_and_gradients(list(itertools.compress(points, is_allowed)))
        finite = values[np.isfinite(values).all(axis=1)]
        if len(finite) > 0:
            self._latest_value = finite[-1]
        return {"values": spread(values, is_allowed, self._latest_value),
                "at_most_zero": at_most_zero, "equal_zero": equal_zero,
                "gradients": None if gradients is None else spread(gradients, is_allowed, 0)}

    def rules_out(self, point: Any) -> bool:
        """Whether keep_feasible keeps the point from fun."""
        kept = [constraint for constraint in self._constraints if np.any(constraint.keep_feasible)]
        return not all(constraint.allows(self._values_of(constraint, [point])).all()
                       for constraint in kept)

    def _values_of(self, constraint: Constraint, points: list[Any]) -> Any:
        return self._rows(self._answers(constraint.function, points), points)

    def _values_and_gradients(self, points: list[Any]) -> tuple[Any, Any]:
        has_gradient = self._jac is True or callable(self._jac)
        if not points:
            no_gradients = np.empty((0, len(self._space.kinds))) if has_gradient else None
            return np.empty((0, self._objectives)), no_gradients
        if not has_gradient:
            answers = self._answers(lambda x: self._fun(x, *self._args), points)
            return self._rows(answers, points), None
        values, gradients = zip(*self._answers(self._value_and_gradient, points))
        return self._rows(values, points), self._rows(gradients, points)

    def _value_and_gradient(self, x: Any) -> Any:
        """SciPy turns jac=True into a jac that remembers the last call of fun, and no other."""
        if callable(self._jac):
            value = copy.deepcopy(self._fun(self._copy_of(x), *self._args))
            return value, self._jac(x, *self._args)
        answer = self._fun(x, *self._args)
        if not isinstance(answer, (tuple, list)):
            raise Error("jac is True, so fun must return the value and the gradient")
        return answer

    @staticmethod
    def _copy_of(x: Any) -> Any:
        """With arrays of its own, but with the same labels."""
        if not isinstance(x, dict):
            return x.copy()
        return {name: value.copy() if isinstance(value, np.ndarray) else value
                for name, value in x.items()}

    def _answers(self, function: Callable[[Any], Any], points: list[Any]) -> list[Any]:
        """One for each point, or one for all. A function may change its point and reuse arrays."""
        copies = [self._space.together(points)] if self._vectorized else map(copy.copy, points)
        return [copy.deepcopy(function(x)) for x in copies]

    def _rows(self, answers: Any, points: list[Any]) -> Any:
        """A row of numbers for each point."""
        if any(answer is None for answer in answers):
            raise Error("a function returned None, and not a number")
        if any(isinstance(answer, Mapping) for answer in answers):
            raise Error("a function returned a dict, and not a number or a list of numbers")
        if not self._vectorized:
            answers = [np.ravel(answer) for answer in answers]
            return np.array(answers, dtype=float)
        columns = np.atleast_2d(np.asarray(answers[0], dtype=float))
        if columns.ndim != 2 or columns.shape[1] != len(points):
            raise Error(f"a vectorized function got {len(points)} points, as its last axis, and "
                        f"returned the shape {np.shape(answers[0])}")
        return columns.T


class RememberingObjective(Objective):
    """Evaluates no point twice, which a search of few discrete values would often do."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._known: dict[bytes, dict[str, Any]] = {}

    def evaluate(self, cells: Any) -> dict[str, Any]:
        keys = [row.tobytes() for row in cells]
        new = {key: row for key, row in zip(keys, cells) if key not in self._known}
        if new:
            answers = super().evaluate(list(new.values()))
            for place, key in enumerate(new):
                self._known[key] = {name: rows[place] for name, rows in answers.items()
                                    if rows is not None}
        return {name: [self._known[key][name] for key in keys] for name in self._known[keys[0]]}
