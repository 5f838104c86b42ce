"""Minimising a function of continuous or mixed variables."""
import inspect
import tempfile
import warnings
from pathlib import Path
from typing import Any, Callable

import numpy as np
import scipy

from lasius import _core
from lasius._core import Error
from lasius._objective import Objective, RememberingObjective, as_list, is_linear, linear_rows
from lasius._options import plain
from lasius._reporting import Result, progress_bar, result_of, stopped_by_callback
from lasius._variables import Space


class Colony:
    """The search of minimize, for callers who evaluate the points themselves.

    While it is not done, ask for points and tell their values. One thread at a time may use it.
    It can be pickled at any time, and a time limit then counts anew when it is unpickled.

    Parameters
    ----------
    bounds : sequence of pairs, scipy.optimize.Bounds or dict
        In a pair, None is no bound, and a lone pair holds for all of x0. A dict names its
        variables, each a pair, a Real, an Integer, an Ordered or a Categorical. Points are then
        dicts too.
    x0 : a point, optional
        It is clipped to the bounds, and evaluated first. A variable without finite bounds needs it.
    maxfev, maxiter : int, optional
        The most evaluations and generations. Without them or a time limit, there are 10,000
        evaluations for each variable. Small budgets are spent with the help of a model.
    time_limit : float, optional
        In seconds.
    stall : int, optional
        Stops after this many generations without a better point.
    stop_at : float, optional
        Stops at a value that is this low.
    objectives : int, default=1
        Above 1, each point has this many values, and the result has the Pareto front.
    residuals : bool, default=False
        Says that each point has a list of residuals, and that its value is the sum of their
        squares. That makes a fit far faster, and gives the result standard_errors.
    constraints : LinearConstraint or sequence of them, optional
        They hold at every point that is asked. Their columns are in the order of the bounds.
    noisy : bool, default=False
        Says that one point may give different values.
    costly : bool, default=False
        Says that an evaluation takes milliseconds or more, so that models pay at any budget.
        Unless it is also noisy, minimize then calls the function once at most for each point.
    algorithm : {"hybrid", "aco-r", "aco-rg", "lbfgs", "scg", "sqp"}, default="hybrid"
        It may have the keys of the command's --method, as in "aco-r:q=0.1".
    maximize : bool, default=False
        Seeks the greatest value.
    equality_tolerance : float, default=1e-4
        How far from 0 an equality may be.
    ants : int, optional
        Set it to the number of points that you can evaluate at once.
    seed : int, numpy.random.Generator or None, default=0
        None draws one.
    rng, random_state : optional
        The names that SciPy and scikit-learn have for the seed.
    threads : int, optional
        For the solver's own work. None takes all cores.
    """

    def __init__(self, bounds: Any = None, x0: Any = None, *, maxfev: int | None = None,
                 maxiter: int | None = None, time_limit: float | None = None,
                 stall: int | None = None, stop_at: float | None = None, objectives: int = 1,
                 noisy: bool = False, costly: bool = False, algorithm: str = "hybrid",
                 ants: int | None = None, seed: Any = 0, threads: int | None = None,
                 rng: Any = None, random_state: Any = None, maximize: bool = False,
                 equality_tolerance: float | None = None, residuals: bool = False,
                 constraints: Any = ()) -> None:
        seed = next((other for other in (rng, random_state) if other is not None), seed)
        self._space = Space(bounds, x0)
        self._objectives = objectives
        self._residuals = residuals
        self._asked = np.empty((0, len(self._space.kinds)))
        self._limits = plain(time_limit=time_limit, threads=threads)  # which no checkpoint has
        start = [] if x0 is None else [self._space.start]
        self._colony = _core.Colony(self._space.variables(), start, linear_rows(constraints), plain(
            maxfev=maxfev, maxiter=maxiter, maximize=maximize,
            equality_tolerance=equality_tolerance,
            time_limit=time_limit, stall=stall, stop_at=stop_at, objectives=objectives, noisy=noisy,
            costly=costly, algorithm=algorithm, ants=ants, seed=seed, threads=threads))

    @property
    def done(self) -> bool:
        """Whether the search has ended."""
        return self._colony.done()

    def ask(self) -> list[Any]:
        """The points to evaluate next. Asking again gives the same ones."""
        return [self._space.point_of(row) for row in self._ask_cells()]

    def tell(self, values: Any, *, at_most_zero: Any = None, equal_zero: Any = None,
             gradients: Any = None) -> None:
        """Takes a value for each point that was asked, in order. NaN says that one has failed.

        Each of the others has a row for each point: constraints of two kinds, and gradients.
        """
        if len(self._asked) == 0:
            raise Error("tell must follow ask, which must have given points")
        rows = self._rows("values", values)
        if rows.shape[1] != self._objectives and not self._residuals:
            raise Error(f"objectives is {self._objectives}, but each point has {rows.shape[1]} "
                        "values")
        self._colony.tell(rows.tolist(), self._rows("at_most_zero", at_most_zero).tolist(),
                          self._rows("equal_zero", equal_zero).tolist(),
                          self._rows("gradients", gradients).ravel().tolist(), self._residuals)
        self._asked = self._asked[:0]

    def result(self) -> Result:
        """The best so far: x, fun, success, message, reason, nfev and nit.

        It is a success if x meets the constraints. Several objectives add the Pareto front as
        front_x and front_fun, and noise adds the standard_error of fun. Residuals add the
        standard_errors of x, which are NaN where they are not known.
        """
        result = result_of(self._colony.result())
        result.x = self._space.point_of(result.x) if result.nfev > 0 and result.x else None
        errors = result.pop("standard_errors") or [np.nan] * len(self._space.kinds)
        if self._residuals:
            named = dict(zip(self._space.kinds, errors))
            result.standard_errors = named if self._space.is_named else np.array(errors)
        if self._objectives > 1:
            front = self._colony.front()
            points = [self._space.point_of(point) for point, _ in front]
            result.front_x = points if self._space.is_named else np.array(points)
            result.front_fun = np.array([values for _, values in front])
        return result

    def __getstate__(self) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            checkpoint = Path(folder, "colony.json")
            self._colony.save(checkpoint)
            return {**self.__dict__, "_colony": checkpoint.read_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        with tempfile.TemporaryDirectory() as folder:
            checkpoint = Path(folder, "colony.json")
            checkpoint.write_bytes(state["_colony"])
            self._colony = _core.Colony.load(checkpoint, self._limits)
        if len(self._asked) > 0:
            self.ask()

    def _ask_cells(self) -> Any:
        self._asked = np.frombuffer(self._colony.ask()).reshape(-1, len(self._space.kinds))
        return self._asked

    def _rows(self, name: str, given: Any) -> Any:
        points = len(self._asked)
        if given is None:
            return np.empty((points, 0))
        rows = np.atleast_1d(np.asarray(given, dtype=float))
        if len(rows) != points:
            raise Error(f"{name} has {len(rows)} rows, but {points} points were asked")
        return rows.reshape(points, rows.size // points)


def colony_settings(options: Any, keywords: dict[str, Any]) -> dict[str, Any]:
    """Those of minimize's options and keywords that Colony takes, and disp.

    An unknown keyword is an error, but as in SciPy an unknown option is only a warning. SciPy
    passes its users' options as keywords, and such a call is known by its hess.
    """
    names = inspect.signature(Colony).parameters
    given = {**(options or {}), **keywords}
    unknown = [name for name in given if name not in names and name != "disp"]
    refused = [name for name in keywords if name in unknown]
    if refused and "hess" not in keywords:
        raise TypeError(f"minimize() got an unexpected keyword argument '{refused[0]}'; its "
                        f"settings are: {', '.join(names)}")
    ignored = [name for name in unknown if given[name] is not None]
    if ignored:
        warnings.warn(f"Unknown solver options: {', '.join(ignored)}",
                      scipy.optimize.OptimizeWarning, 3)
    return {name: value for name, value in given.items() if name not in unknown}


def with_result(callback: Callable[..., Any]) -> Callable[[Result], Any]:
    """As in SciPy, the name of a callback's parameter says what it gets."""
    try:
        wants_result = list(inspect.signature(callback).parameters) == ["intermediate_result"]
    except ValueError:  # a built-in function may have no signature
        wants_result = False
    if wants_result:
        return lambda result: callback(intermediate_result=result)
    return lambda result: callback(result.x)


def result_without_stand_ins(colony: Colony, objective: Objective) -> Result:
    """The value is NaN at a point that keep_feasible has kept from the function."""
    result = colony.result()
    if result.success or result.x is None:
        return result
    if objective.rules_out(result.x):
        result.fun = np.nan
    for place, point in enumerate(result.get("front_x", [])):
        if objective.rules_out(point):
            result.front_fun[place] = np.nan
    return result


def minimize(fun: Callable[..., Any], x0: Any = None, args: Any = (), *, bounds: Any = None,
             jac: Any = None, constraints: Any = (), callback: Callable[..., Any] | None = None,
             vectorized: bool = False, progress: bool = False, options: Any = None,
             **settings: Any) -> Result:
    """Seeks the least value of fun(x, *args) within the bounds.

    It can also be the method of scipy.optimize.minimize. The result is a success if it meets the
    constraints, since no search can tell that a minimum is the global one.

    Parameters
    ----------
    x0 : a point, optional
        It is clipped to the bounds, and evaluated first. A variable without finite bounds needs it.
    bounds : sequence of pairs, scipy.optimize.Bounds or dict, optional
        A lone pair holds for all of x0. A dict names its variables, each a pair, a Real, an
        Integer, an Ordered or a Categorical.
    **settings, or options
        Those of Colony, such as maxfev, time_limit and seed. The default budget is 10,000
        evaluations for each variable.
    jac : callable or bool, optional
        The gradient. True says that fun returns the value and the gradient.
    constraints : constraint or sequence of them, optional
        Each is a LinearConstraint, a NonlinearConstraint, or a dict with the keys "type" and "fun".
        A LinearConstraint holds at every point that fun gets, and an x0 that breaks it is moved.
        An "ineq" is met at 0 or above, and an "eq" within 1e-4 of 0. Where a nonlinear inequality
        with keep_feasible is broken, fun is not called, but the point counts against maxfev.
    callback : callable, optional
        After each generation it gets the best x, or the result if its parameter is named
        intermediate_result. It ends the search if it returns True or raises StopIteration. As in
        SciPy, the result is then no success, and has the status 99.
    vectorized : bool, default=False
        All functions then get many points at once, along the last axis, and answer along it too.
    progress : bool, default=False
        Shows a progress bar, which needs tqdm.
    """
    settings = colony_settings(options, settings)
    progress = settings.pop("disp", False) or progress
    if settings.get("residuals") and jac:
        raise Error("jac cannot be used with residuals")
    linear = [given for given in as_list(constraints) if is_linear(given)]
    constraints = [given for given in as_list(constraints) if not is_linear(given)]
    try:
        colony = Colony(bounds, x0, constraints=linear, **settings)
    except Error as error:
        if "meet the linear constraints" not in str(error):
            raise
        # As in SciPy, constraints that no point meets give a failure.
        return result_of({"x": x0, "fun": np.nan, "success": False, "reason": "converged",
                          "nit": 0, "nfev": 0})
    remembers = settings.get("costly") and not settings.get("noisy")
    kind = RememberingObjective if remembers else Objective
    objective = kind(fun, args if isinstance(args, tuple) else (args,), jac, constraints,
                     colony._space, vectorized, colony._objectives)
    report = with_result(callback) if callback else None
    with progress_bar(progress, "evaluations", settings.get("maxfev")) as show:
        while not colony.done:
            colony.tell(**objective.evaluate(colony._ask_cells()))
            if show is None and report is None:
                continue
            result = result_without_stand_ins(colony, objective)
            if show:
                show(result.nfev, result.fun)
            try:
                answer = report(result) if report else None
                if isinstance(answer, (bool, np.bool_)) and answer:
                    raise StopIteration
            except StopIteration:
                return stopped_by_callback(result)
    return result_without_stand_ins(colony, objective)
