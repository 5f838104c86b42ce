"""The ways in which Python's users write options, brought into the one form that the core takes."""
import numbers
import os
from typing import Any, Iterable

import numpy as np

from lasius._core import Error

SEEDS = np.iinfo(np.int32).max


def seed_of(given: Any) -> int:
    """None, a Generator and a RandomState each draw one."""
    if isinstance(given, (np.random.Generator, np.random.BitGenerator, np.random.SeedSequence)):
        return int(np.random.default_rng(given).integers(SEEDS))
    if given is None or given is np.random or isinstance(given, np.random.RandomState):
        return int((given or np.random).randint(SEEDS))
    if not isinstance(given, numbers.Integral):
        raise Error(f"{given!r} cannot be a seed or a random_state")
    if int(given) < 0:
        raise Error(f"a seed or a random_state must be 0 or more, and this one is {given}")
    return int(given)


def text_of(value: Any) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, (list, tuple, np.ndarray)):
        return ",".join(map(text_of, value))
    return str(value)


def spelt(value: Any) -> str | list[str]:
    """As the command would get it, but with the items of a list apart."""
    if isinstance(value, dict):
        return [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [text_of(item) for item in value]
    return text_of(value)


def plain(**options: Any) -> dict[str, Any]:
    if options.get("threads") == -1:  # as joblib asks for all cores
        options["threads"] = None
    if "seed" in options:
        options["seed"] = seed_of(options["seed"])
    return {name: spelt(value) for name, value in options.items() if value is not None}
