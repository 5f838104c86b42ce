"""Evaluates a function, its gradient and its constraints, in the forms that SciPy has for them."""
import copy
from dataclasses import dataclass
from typing import Any, Callable, Mapping

import numpy as np
from scipy.optimize import LinearConstraint, NonlinearConstraint

from lasius._core import Error
from lasius._variables import Space


@dataclass
class Constraint:
    """lower <= function(x) <= upper"""

    function: Callable[[Any], Any]
    lower: Any
    upper: Any


def constraint_of(given: Any) -> Constraint:
    if isinstance(given, NonlinearConstraint):
        return Constraint(given.fun, given.lb, given.ub)
    if isinstance(given, LinearConstraint):
        return Constraint(lambda x: given.A @ x, given.lb, given.ub)
    if not isinstance(given, dict) or given.get("type") not in ("eq", "ineq"):
        raise Error("a constraint must be a LinearConstraint, a NonlinearConstraint, or a dict "
                    "whose type is 'eq' or 'ineq'")
    upper = 0 if given["type"] == "eq" else np.inf
    return Constraint(lambda x: given["fun"](x, *given.get("args", ())), 0, upper)


class Objective:
    def __init__(self, fun: Callable[..., Any], args: tuple[Any, ...], jac: Any, constraints: Any,
                 space: Space, vectorized: bool) -> None:
        self._fun = fun
        self._args = args
        self._jac = jac
        self._space = space
        self._vectorized = vectorized
        is_one = isinstance(constraints, (dict, LinearConstraint, NonlinearConstraint))
        listed = [constraints] if is_one else list(constraints or ())
        if space.is_named and any(isinstance(given, LinearConstraint) for given in listed):
            raise Error("a LinearConstraint takes no named variables; give it as a function")
        self._constraints = [constraint_of(given) for given in listed]

    def evaluate(self, points: list[Any]) -> dict[str, Any]:
        """The arguments of Colony.tell."""
        answers = self._answers(lambda x: self._fun(x, *self._args), points)
        gradients = None
        if self._jac is True:
            if not all(isinstance(answer, (tuple, list)) for answer in answers):
                raise Error("jac is True, so fun must return the value and the gradient")
            answers, gradients = zip(*answers)
        elif callable(self._jac):
            gradients = self._answers(lambda x: self._jac(x, *self._args), points)

        at_most_zero = equal_zero = np.empty((len(points), 0))
        for constraint in self._constraints:
            values = self._rows(self._answers(constraint.function, points), points)
            lower, upper, _ = np.broadcast_arrays(constraint.lower, constraint.upper, values[0])
            is_equality = lower == upper
            has_lower = np.isfinite(lower) & ~is_equality
            has_upper = np.isfinite(upper) & ~is_equality
            at_most_zero = np.hstack([at_most_zero, lower[has_lower] - values[:, has_lower],
                                      values[:, has_upper] - upper[has_upper]])
            equal_zero = np.hstack([equal_zero, values[:, is_equality] - lower[is_equality]])
        return {"values": self._rows(answers, points), "at_most_zero": at_most_zero,
                "equal_zero": equal_zero,
                "gradients": None if gradients is None else self._rows(gradients, points)}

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


class RememberingObjective:
    """Evaluates no point twice, which a search of few discrete values would often do."""

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        self._known: dict[bytes, dict[str, Any]] = {}

    def evaluate(self, points: list[Any], keys: list[bytes]) -> dict[str, Any]:
        """As Objective.evaluate. Equal points have equal keys."""
        new = {key: point for key, point in zip(keys, points) if key not in self._known}
        if new:
            answers = self._objective.evaluate(list(new.values()))
            for place, key in enumerate(new):
                self._known[key] = {name: rows[place] for name, rows in answers.items()
                                    if rows is not None}
        return {name: [self._known[key][name] for key in keys] for name in self._known[keys[0]]}
