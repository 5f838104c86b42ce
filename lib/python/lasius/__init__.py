"""Ant-colony solvers for multicore CPUs, and models for tables.

Classifier and Regressor follow scikit-learn, and minimize follows SciPy. Their models are the same
files that the lasius command and the C++ library use. docs/python.md is the guide.
"""
import os

from lasius import _core
from lasius._combinatorial import Itemset, Rule, mine, solve_assignment, solve_tour
from lasius._core import Ant, Error
from lasius._estimator import Effect
from lasius._estimators import Classifier, Regressor, load
from lasius._minimize import Colony, minimize
from lasius._report import Report
from lasius._reporting import Notice
from lasius._variables import Categorical, Integer, Ordered, Real
from lasius._walks import minimize_walk

__version__ = _core.version()
__all__ = [
    "Ant", "Categorical", "Classifier", "Colony", "Effect", "Error", "Integer", "Itemset", "Notice",
    "Ordered", "Real", "Regressor", "Report", "Rule", "load", "mine", "minimize", "minimize_walk",
    "solve_assignment", "solve_tour",
]

# Tracebacks and pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__

os.register_at_fork(after_in_child=_core.abandon_threads)
