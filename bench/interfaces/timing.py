"""Made-up inputs, and the costs of commands and calls on one thread."""
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas


def made_table(rows: int, columns: int, classes: int = 0, seed: int = 0) -> Any:
    """Every fourth column has labels, and the target is last. Later columns matter less."""
    rule = np.random.default_rng(columns)
    random = np.random.default_rng(seed)
    cells = random.normal(size=(rows, columns))
    signals = np.tanh(cells @ (rule.normal(size=(columns, 6)) / np.arange(1, columns + 1)[:, None]))
    frame = pandas.DataFrame(cells.round(3)).add_prefix("x")
    for name in frame.columns[3::4]:
        frame[name] = "k" + (2 * frame[name]).round().astype(int).astype(str)
    if classes == 0:
        noise = random.normal(size=rows)
        return frame.assign(y=signals[:, 0] * signals[:, 1] + signals[:, 2] + 0.2 * noise)
    centres = rule.uniform(-1, 1, (classes, 6))
    noisy = signals + 0.1 * random.normal(size=signals.shape)
    nearest = (2 * noisy @ centres.T - (centres ** 2).sum(axis=1)).argmax(axis=1)
    nearest[:classes] = np.arange(classes)
    return frame.assign(y=[f"c{index}" for index in nearest])


@dataclass
class Cost:
    seconds: float
    megabytes: float


def cost_of(*words: Any) -> Cost:
    """Of a program that must succeed. GNU time starts it, so its memory is not this process's."""
    start = time.perf_counter()
    finished = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, words)], text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                              env={**os.environ, "OMP_NUM_THREADS": "1"})
    if finished.returncode != 0:
        raise RuntimeError(finished.stderr)
    return Cost(time.perf_counter() - start, int(finished.stderr.split()[-1]) / 1000)


def seconds_of(call: Callable[[], Any], patience: float = 0.3) -> float:
    """The median of as many calls as begin within this many seconds."""
    times: list[float] = []
    while sum(times) < patience:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
