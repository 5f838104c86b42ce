"""Your own combinatorial problem."""
from os import PathLike
from typing import Any, Callable, Iterable

import numpy as np
import scipy  # noqa: F401, since the annotation Result names it

from lasius import _core
from lasius._cells import floats
from lasius._core import Ant, Error
from lasius._options import plain
from lasius._reporting import Result, progress_bar, result_of


class Steps(list[tuple[int, int]]):
    """A result's steps. In this process they remember their walk, for an exact warm start."""

    origin: _core.Origin | None = None

    def __reduce__(self) -> Any:
        return list, (list(self),)


def minimize_walk(walk: Callable[[Ant], Any], *, choices: int, states: int = 1,
                  heuristic: Any = None, trails: str = "connections", symmetric: bool = False,
                  candidates: int = 0, dead_end_penalty: float | None = None,
                  start: Iterable[tuple[int, int]] | None = None, method: str | None = None,
                  maxfev: int | None = None, maxiter: int | None = None,
                  time_limit: float | None = None, stall: int | None = None,
                  stop_at: float | None = None, seed: Any = 0,
                  checkpoint: str | PathLike[str] | None = None, resume: bool = False,
                  progress: bool = False) -> Result:
    """Seeks the cheapest walk. The result's x has its steps, as pairs of a state and a choice.

    The walk gets an Ant, makes its choices through that, and returns its cost. It may return a pair
    of the cost and any solution, and the best one is then the result's solution. NaN or None
    discards the walk. States and choices are numbered from 0, and the heuristic says how good each
    choice looks, in all states or in each. maxfev counts walks, and maxiter generations. The
    other options are those of graph.hpp, and the method is as the command's, such as
    "default:guides=4" or "max-min".
    """
    looks = np.asarray([] if heuristic is None else heuristic, dtype=float)
    if looks.ndim > 1 and looks.shape != (states, choices):
        raise Error(f"heuristic has the shape {looks.shape}, but must have a row for each state "
                    "and a column for each choice")
    options = plain(choices=choices, states=states, trails=trails, symmetric=symmetric,
                    candidates=candidates, dead_end_penalty=dead_end_penalty, method=method,
                    maxfev=maxfev, maxiter=maxiter, time_limit=time_limit, stall=stall,
                    stop_at=stop_at, seed=seed, checkpoint=checkpoint, resume=resume)
    steps = [] if start is None else list(start)
    if any(np.shape(step) != (2,) for step in steps):
        raise Error("start must be a list of pairs of a state and a choice")
    origin = start.origin if isinstance(start, Steps) else None
    with progress_bar(progress, "generations") as show:
        found = _core.minimize_walk(walk, floats(looks), steps, origin, options, show)
    best = Steps(found["x"])
    best.origin = found.pop("origin")
    result = result_of({**found, "x": best})
    if np.isnan(result.fun):
        result.message += (" A walk must return its cost, also after a dead end, and a dead end"
                           " needs dead_end_penalty.")
    return result
