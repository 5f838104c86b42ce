"""Compares the default search with its peers at equal evaluations, over nine seeds.

    compare.py SERVER DATA OUT.json

LASIUS_BENCH_SUITES and LASIUS_BENCH_SOLVERS, with spaces between the names, choose some of each.
"""
import json
import os
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import rankdata

import solvers
from problems import Bbob, MixedBbob, NoisyBbob, Pareto, Problem, Tuning

SEEDS = range(1, 10)
TABLES = {"adult": True, "churn": True, "credit": True,
          "bike": False, "california": False, "diamonds": False}  # whether each has classes
FRONTS = [f"zdt{k}" for k in (1, 2, 3, 4, 6)] + [f"dtlz{k}" for k in range(1, 8)]

Make = Callable[[int], Problem]


@dataclass
class Suite:
    problems: dict[str, Make]
    peers: list[str]
    by_rank: bool = False  # for scores that differ in scale from problem to problem


def all_suites(data: Path) -> dict[str, Suite]:
    def numbered(make: Callable[..., Problem], numbers: range) -> dict[str, Make]:
        return {f"f{number}": partial(make, number) for number in numbers}

    plain = range(1, 25)
    suites = {f"bbob-5-{budget}": Suite(numbered(partial(Bbob, budget, 5), plain),
                                        ["COBYQA", "lq-CMA-ES"]) for budget in (50, 150, 500)}
    for budget in 60, 150:
        tunings: dict[str, Make] = {
            name: partial(Tuning, budget, next(data.glob(f"tables/{name}.csv*")), classifies)
            for name, classifies in TABLES.items()}
        suites[f"tuning-{budget}"] = Suite(tunings, ["GP"], by_rank=True)
    return suites | {
        "bbob-10-10000": Suite(numbered(partial(Bbob, 10_000, 10), plain), ["CMA-ES"]),
        "mixed-5-100": Suite(numbered(partial(MixedBbob, 100), plain), ["TPE"]),
        "noisy-10-10000": Suite(numbered(partial(NoisyBbob, 10_000, 10), range(101, 131)),
                                ["CMA-ES"]),
        "fronts-5000": Suite({name: partial(Pareto, 5000, name) for name in FRONTS}, ["NSGA-II"])}


def run_once(server: str, solver: str, job: tuple[Make, int]) -> tuple[float, float]:
    """The score, and lasius's own seconds for an evaluation."""
    warnings.simplefilter("ignore")
    make, seed = job
    np.random.seed(seed)  # for the noise
    problem = make(seed)
    if solver == "lasius":
        found, seconds = solvers.lasius(problem, seed, server)
    else:
        found, seconds = solvers.PEERS[solver](problem, seed), 0
    return problem.score(found), seconds / problem.budget


def chosen(variable: str, names: list[str]) -> list[str]:
    return [name for name in names if name in os.environ.get(variable, name).split()]


def report(suite: Suite, scores: dict[str, Any]) -> None:
    """`scores` has a row for each problem and a column for each seed."""
    table = np.array(list(scores.values()))
    if suite.by_rank:
        table = rankdata(-table, axis=0)
    means = table.mean(axis=2)
    print(f"{'mean rank' if suite.by_rank else 'mean score':12}", *(f"{s:>10}" for s in scores))
    for name, row in [*zip(suite.problems, means.T), ("all", means.mean(axis=1))]:
        print(f"{name:12}", *(f"{mean:10.3f}" for mean in row))
    no_worse = means[0] <= means if suite.by_rank else means[0] >= means
    print(f"{'first >=':12}", *(f"{count:10}" for count in no_worse.sum(axis=1)), flush=True)


def main() -> None:
    server, data, output = sys.argv[1:]
    suites = all_suites(Path(data))
    results = {}
    with ProcessPoolExecutor() as pool:
        for name in chosen("LASIUS_BENCH_SUITES", list(suites)):
            suite = suites[name]
            jobs = [(make, seed) for make in suite.problems.values() for seed in SEEDS]
            print(f"\n{name}")
            scores = {}
            for solver in chosen("LASIUS_BENCH_SOLVERS", ["lasius", *suite.peers]):
                runs = np.array(list(pool.map(partial(run_once, server, solver), jobs)))
                scores[solver] = runs[:, 0].reshape(-1, len(SEEDS)).tolist()
                if solver == "lasius":
                    print(f"lasius's own ms for an evaluation: {1000 * runs[:, 1].mean():.3f}")
            report(suite, scores)
            results[name] = scores
    Path(output).write_text(json.dumps(results))


if __name__ == "__main__":
    main()
