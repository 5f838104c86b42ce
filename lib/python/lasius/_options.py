"""The ways in which Python's users write options, brought into the one form that the core takes."""
import numbers
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from lasius._core import Error

COUNTS = ["maxfev", "maxiter", "stall", "max_results", "max_weights"]
SEEDS = np.iinfo(np.int32).max


def seed_of(given: Any) -> int:
    """None, a Generator and a RandomState each draw one."""
    if isinstance(given, (np.random.Generator, np.random.BitGenerator, np.random.SeedSequence)):
        return int(np.random.default_rng(given).integers(SEEDS))
    if not isinstance(given, numbers.Integral):
        return int(check_random_state(given).randint(SEEDS))
    if int(given) < 0:
        raise Error(f"a seed or a random_state must be 0 or more, and this one is {given}")
    return int(given)


def plain(**options: Any) -> dict[str, Any]:
    for name in COUNTS:
        if isinstance(options.get(name), float) and options[name].is_integer():
            options[name] = int(options[name])
    if isinstance(options.get("hidden"), numbers.Integral):
        options["hidden"] = [options["hidden"]]
    if options.get("threads") == -1:  # as joblib asks for all cores
        options["threads"] = None
    if "seed" in options:
        options["seed"] = seed_of(options["seed"])
    return options
