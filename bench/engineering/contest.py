"""Compares the default search with its peers on engineers' problems, over nine seeds.

    contest.py LIBRARY OUT.json

LASIUS_BENCH_SOLVERS, with spaces between the names, chooses some. The others' results are then
those of the earlier OUT.json.
"""
import json
import os
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from referee import TIE, Problem, Referee, Suite, Whistle
from rivals import RIVALS

SEEDS = range(9)
BUDGETS = [100, 1_000, 10_000]
LADDER = [100, 200, 300, 500, 1_000, 2_000, 3_000, 5_000, 10_000]
OWN = ["lasius", "declared"]  # the second is told which constraints are linear


def run(path: str, solver: str, problem: Problem, most: int, seed: int) -> list[float]:
    """The value for each budget of the ladder. The peers do not plan, so one run serves all."""
    warnings.simplefilter("ignore")
    suite = Suite(path)
    if solver in OWN:
        return [suite.library.search(problem.index, seed, budget, solver == "declared")
                for budget in LADDER]
    referee = Referee(suite, problem, seed, most)
    with suppress(Whistle):
        while True:
            with suppress(ValueError, np.linalg.LinAlgError):  # a peer's failure is a restart
                RIVALS[solver](referee)
    return [min(referee.values[:budget]) for budget in LADDER]


def suits(solver: str, problem: Problem) -> bool:
    return {"declared": problem.has_linear,
            "least_squares": problem.residuals > 0}.get(solver, True)


def median_gaps(problem: Problem, results: Any) -> dict[str, Any]:
    gaps = {solver: problem.gap(np.median(own[problem.name], axis=0))
            for solver, own in results.items() if problem.name in own}
    return {"declared": gaps["lasius"]} | gaps


def budget_of(solver: str, problem: Problem, results: Any) -> int:
    """COBYQA takes milliseconds a point, so it is spared a last budget that it could not win."""
    if solver != "COBYQA":
        return BUDGETS[-1]
    gaps = median_gaps(problem, results)
    return BUDGETS[-1] if any(gaps[name][-1] > TIE for name in OWN) else BUDGETS[-2]


def report(problems: list[Problem], results: Any) -> None:
    print("% above the best known, as a median; * marks a case that a peer wins")
    print(f"{'':22}", *(f"{f'{budget}:':>7} lasius declared best peer    " for budget in BUDGETS))
    cases = []
    for problem in problems:
        gaps = median_gaps(problem, results)
        cells = []
        for place in map(LADDER.index, BUDGETS):
            least, peer = min((gaps[name][place], name) for name in RIVALS if name in gaps)
            own = np.array([gaps[name][place] for name in OWN])
            holds = own <= least + TIE
            cases.append([problem.is_held_out, *holds, *(np.isinf(own) & np.isfinite(least))])
            marked = [f"{100 * gap:9.3f}{' ' if held else '*'}" for gap, held in zip(own, holds)]
            cells.append(f"{''.join(marked)}{100 * least:9.3f} {peer[:6]:6}")
        print(f"{problem.name:22}", *cells)
    table = np.array(cases)
    for column, name in enumerate(OWN, 1):
        print(f"{name}: no worse in {table[:, column].sum()} of {len(table)} cases, and in "
              f"{table[table[:, 0], column].sum()} of the {table[:, 0].sum()} held out; "
              f"infeasible in {table[:, column + len(OWN)].sum()} where a peer is not")


def report_cliffs(problems: list[Problem], results: Any) -> None:
    cliffs = []
    for problem in problems:
        gaps = median_gaps(problem, results)["lasius"]
        cliffs += [f"{problem.name}: {100 * gaps[:step].min():.3f}% to {100 * gaps[step]:.3f}% at "
                   f"{LADDER[step]}" for step in range(1, len(LADDER))
                   if gaps[step] > gaps[:step].min() + TIE]
    print(f"The median is worse than at a smaller budget in {len(cliffs)} of "
          f"{len(problems) * (len(LADDER) - 1)} steps", *cliffs, sep="\n  ")


def main() -> None:
    path, output = sys.argv[1], Path(sys.argv[2])
    problems = Suite(path).problems
    results = json.loads(output.read_text()) if output.exists() else {}
    with ProcessPoolExecutor() as pool:
        for solver in os.environ.get("LASIUS_BENCH_SOLVERS", " ".join([*OWN, *RIVALS])).split():
            results[solver] = {
                problem.name: list(pool.map(
                    partial(run, path, solver, problem, budget_of(solver, problem, results)),
                    SEEDS))
                for problem in problems if suits(solver, problem)}
            output.write_text(json.dumps(results))
    report(problems, results)
    report_cliffs(problems, results)


if __name__ == "__main__":
    main()
