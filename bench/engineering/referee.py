"""The suite's problems, and the accounts of a peer's run on one."""
import ctypes
import json
from dataclasses import dataclass
from typing import Any

import numpy as np

EQUALITY_TOLERANCE = 1e-4  # lasius's default
INEQUALITY_TOLERANCE = 1e-6  # for the peers alone, whose steps end on either side
TIE = 1e-4  # as a share of the best known value


@dataclass
class Problem:
    index: int
    name: str
    best_known: float
    is_held_out: bool
    has_linear: bool
    levels: list[float]  # the values of each variable, or 0 for a real one
    inequalities: int
    equalities: int
    residuals: int

    def gap(self, value: Any) -> Any:
        """Nothing is gained by going below the best known value within a tolerance."""
        return np.maximum(value - self.best_known, 0) / abs(self.best_known)


class Suite:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.describe_suite.restype = ctypes.c_char_p
        self.library.search.restype = ctypes.c_double
        entries = json.loads(self.library.describe_suite())
        self.problems = [Problem(index, **entry) for index, entry in enumerate(entries)]


class Whistle(Exception):
    """Ends a run that has spent its evaluations, or reached the best known value."""


class Referee:
    """A point counts once, however many of its numbers a peer asks for."""

    def __init__(self, suite: Suite, problem: Problem, seed: int, budget: int) -> None:
        self.library = suite.library
        self.problem = problem
        self.size = len(problem.levels)
        self.budget = budget
        self.random = np.random.default_rng(seed)
        self.starts = 0
        self.known: dict[bytes, Any] = {}
        self.values: list[float] = []  # infinite where a point is infeasible
        self.scale = abs(self.compute(np.full(self.size, 0.5))[0][0])

    def start(self) -> Any:
        """The centre first, which lasius tries too, and then random points."""
        self.starts += 1
        return np.full(self.size, 0.5) if self.starts == 1 else self.random.random(self.size)

    def compute(self, point: Any) -> Any:
        first_equality = 1 + self.problem.inequalities
        first_residual = first_equality + self.problem.equalities
        out = np.empty(first_residual + self.problem.residuals)
        self.library.evaluate_in_cube(self.problem.index, point.ctypes, out.ctypes)
        return (out[:1], out[1:first_equality], out[first_equality:first_residual],
                out[first_residual:])

    def at(self, point: Any) -> Any:
        point = np.array(point, float)
        key = point.tobytes()
        if key not in self.known:
            value, inequalities, equalities, _ = self.known[key] = self.compute(point)
            is_feasible = (inequalities.max(initial=0) <= INEQUALITY_TOLERANCE
                           and abs(equalities).max(initial=0) <= EQUALITY_TOLERANCE)
            self.values.append(value[0] if is_feasible and np.isfinite(value[0]) else np.inf)
            if len(self.values) == self.budget or self.problem.gap(self.values[-1]) < TIE / 10:
                raise Whistle
        return self.known[key]

    def value(self, point: Any) -> float:
        return float(self.at(point)[0][0] / self.scale)

    def inequalities(self, point: Any) -> Any:
        return self.at(point)[1].copy()

    def equalities(self, point: Any) -> Any:
        return self.at(point)[2].copy()

    def residuals(self, point: Any) -> Any:
        return self.at(point)[3].copy()

    def excesses(self, point: Any) -> Any:
        """All constraints as inequalities."""
        _, inequalities, equalities, _ = self.at(point)
        return np.concatenate([inequalities, equalities - EQUALITY_TOLERANCE,
                               -equalities - EQUALITY_TOLERANCE])
