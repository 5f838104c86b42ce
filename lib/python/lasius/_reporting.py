"""What the package tells its user: warnings, progress and the results of searches."""
import inspect
import math
import warnings
from contextlib import contextmanager
from typing import Any, Callable, Iterator, TypeAlias

import scipy  # which imports its parts only when they are used

Result: TypeAlias = "scipy.optimize.OptimizeResult"

MESSAGES = {
    "running": "The search has not ended.",
    "max_evaluations": "The evaluations are spent.",
    "max_generations": "The generations are spent.",
    "stall": "The best value has stalled.",
    "time_limit": "The time is up.",
    "stop_at": "The best value has reached stop_at.",
    "converged": "Nothing is left to try.",
}


class Notice(UserWarning):
    """Something that lasius guessed, left out or replaced. Its code names the kind."""

    def __init__(self, text: str, code: str = "") -> None:
        super().__init__(text)
        self.code = code


def warn(code: str, text: str) -> None:
    """Blames the first caller outside the package."""
    level = 1
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(Notice(text, code), stacklevel=level)


@contextmanager
def progress_bar(is_wanted: bool, unit: str,
                 total: int | None = None) -> Iterator[Callable[[int, float], None] | None]:
    """Gives a function that takes the count so far and the best value, or None."""
    if not is_wanted:
        yield None
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, unit=f" {unit}") as bar:
        def show(count: int, best: float) -> None:
            bar.set_postfix(best=best, refresh=False)
            bar.update(count - bar.n)

        yield show


def result_of(found: dict[str, Any]) -> Result:
    """Adds the fields that SciPy's users expect."""
    message = MESSAGES[found["reason"]]
    if found["nfev"] > 0 and math.isnan(found["fun"]):
        message += " Every evaluation failed."
    elif not found["success"]:
        message += " No feasible solution was found."
    status = 0 if found["success"] else 1
    return scipy.optimize.OptimizeResult(found, status=status, message=message)


def stopped_by_callback(result: Result) -> Result:
    """With the status and the words that SciPy has for it."""
    return scipy.optimize.OptimizeResult(result, reason="callback", success=False, status=99,
                                         message="`callback` raised `StopIteration`.")
