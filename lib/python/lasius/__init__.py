"""Ant-colony solvers for multicore CPUs, and models for tables.

Classifier and Regressor follow scikit-learn, and minimize follows SciPy. Their models are the same
files that the lasius command and the C++ library use. docs/python.md is the guide.
"""
import importlib
import os
from typing import TYPE_CHECKING, Any

from lasius import _core
from lasius._combinatorial import Itemset, Rule, mine, solve_assignment, solve_tour
from lasius._core import Ant, Error
from lasius._minimize import Colony, minimize
from lasius._report import Report
from lasius._reporting import Notice
from lasius._variables import Categorical, Integer, Ordered, Real
from lasius._walks import minimize_walk

if TYPE_CHECKING:
    from lasius._estimator import Effect
    from lasius._estimators import Classifier, Regressor, load

__version__ = _core.version()
__all__ = [
    "Ant", "Categorical", "Classifier", "Colony", "Effect", "Error", "Integer", "Itemset", "Notice",
    "Ordered", "Real", "Regressor", "Report", "Rule", "load", "mine", "minimize", "minimize_walk",
    "solve_assignment", "solve_tour",
]

# These need scikit-learn, which is slow to import, so they wait for their first use.
_LATER = {"Classifier": "_estimators", "Effect": "_estimator", "Regressor": "_estimators",
          "load": "_estimators"}


def _publish(name: str, value: Any) -> None:
    """Tracebacks and pickles then use the public name."""
    value.__module__ = __name__
    globals()[name] = value


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'lasius' has no attribute '{name}'")
    for later, module in _LATER.items():
        _publish(later, getattr(importlib.import_module(f"lasius.{module}"), later))
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


for _name in set(__all__) - set(_LATER):
    _publish(_name, globals()[_name])

os.register_at_fork(after_in_child=_core.abandon_threads)
