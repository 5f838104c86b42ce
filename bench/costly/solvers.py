"""lasius and its peers, with their defaults. Each spends a problem's budget, and returns the point
that it would recommend or the values of its front, where the score needs those."""
import subprocess
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cma
import numpy as np
import optuna
from cma.fitness_models import SurrogatePopulation
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.optimize import minimize as pymoo_minimize
from scipy.optimize import minimize as scipy_minimize

from problems import BudgetSpent, Pareto, Point, Problem, Variable

optuna.logging.set_verbosity(optuna.logging.ERROR)

RESTARTS = 9
FIRST_DEVIATION = 2  # the usual one on BBOB


def spec_of(index: int, variable: Variable) -> str:
    if variable.kind == "label":
        return f"x{index}=" + ",".join(map(str, range(int(variable.upper) + 1)))
    suffix = "" if variable.kind == "real" else ":" + variable.kind
    return f"x{index}={variable.lower}:{variable.upper}{suffix}"


def lasius(problem: Problem, seed: int, server: str) -> tuple[list[Point], float]:
    """Also returns its own CPU seconds."""
    settings = [seed, problem.budget, problem.objectives, int(problem.noisy)]
    specs = [spec_of(*entry) for entry in enumerate(problem.variables)]
    found = []
    with subprocess.Popen([server, *map(str, settings), *specs], text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in process.stdout or []:
            word, *cells = line.split()
            numbers = [float(cell) for cell in cells]
            if word == "ask":
                print(*problem.evaluate(numbers), file=process.stdin, flush=True)
            elif word == "found":
                found.append(numbers)
            else:
                return found, numbers[0]
    raise RuntimeError("the server ended early")


def scalar(problem: Problem) -> Callable[[Any], float]:
    return lambda point: problem.evaluate(list(point))[0]


def starts(problem: Problem, seed: int) -> Callable[[], Any]:
    """The centre first, which lasius tries too, and then random points."""
    random = np.random.default_rng(seed)
    size = len(problem.variables)
    return lambda: random.uniform(-4, 4, size) if problem.values else np.zeros(size)


def cma_options(problem: Problem, seed: int) -> dict[str, Any]:
    return {"bounds": [-5, 5], "seed": seed, "verbose": -9, "maxfevals": problem.budget}


def cobyqa(problem: Problem, seed: int) -> list[Point]:
    start = starts(problem, seed)
    bounds = [(variable.lower, variable.upper) for variable in problem.variables]
    with suppress(BudgetSpent):
        while True:
            scipy_minimize(scalar(problem), start(), method="COBYQA", bounds=bounds,
                           options={"final_tr_radius": 1e-9})
    return []


def lq_cma(problem: Problem, seed: int) -> list[Point]:
    """Each restart has twice the population. It has no bounds, with which it does much worse."""
    start = starts(problem, seed)
    options = {"seed": seed, "verbose": -9, "CMA_injections_threshold_keep_len": 1}
    with suppress(BudgetSpent):
        while True:
            search = cma.CMAEvolutionStrategy(start(), FIRST_DEVIATION, options)
            surrogate = SurrogatePopulation(scalar(problem))
            while not search.stop():
                points = search.ask()
                search.tell(points, surrogate(points))
                search.inject([surrogate.model.xopt])
            options |= {"popsize": 2 * search.popsize, "seed": options["seed"] + 1000}
    return []


def ipop_cma(problem: Problem, seed: int) -> list[Point]:
    """On a noisy problem it has its noise handling, and recommends its last mean."""
    means = []
    handler = cma.NoiseHandler(len(problem.variables)) if problem.noisy else None
    with suppress(BudgetSpent):
        cma.fmin2(scalar(problem), starts(problem, seed), FIRST_DEVIATION,
                  cma_options(problem, seed), restarts=0 if problem.noisy else RESTARTS,
                  noise_handler=handler,
                  callback=lambda search: means.append(search.result.xfavorite))
    return [list(means[-1])]


def by_optuna(problem: Problem, sampler: Any) -> list[Point]:
    def suggest(trial: Any, name: str, variable: Variable) -> Any:
        is_log = variable.kind.startswith("log")
        if variable.kind == "label":
            return trial.suggest_categorical(name, range(int(variable.upper) + 1))
        if variable.kind.endswith("int"):
            return trial.suggest_int(name, variable.lower, variable.upper, log=is_log)
        return trial.suggest_float(name, variable.lower, variable.upper, log=is_log)

    def objective(trial: Any) -> float:
        point = [suggest(trial, f"x{j}", variable) for j, variable in enumerate(problem.variables)]
        return problem.evaluate(point)[0]

    optuna.create_study(sampler=sampler).optimize(objective, n_trials=problem.budget)
    return []


def tpe(problem: Problem, seed: int) -> list[Point]:
    return by_optuna(problem, optuna.samplers.TPESampler(seed=seed))


def gaussian_process(problem: Problem, seed: int) -> list[Point]:
    return by_optuna(problem, optuna.samplers.GPSampler(seed=seed))


def nsga2(problem: Problem, seed: int) -> list[Point]:
    assert isinstance(problem, Pareto)
    result = pymoo_minimize(problem.problem, NSGA2(), ("n_eval", problem.budget), seed=seed)
    return [list(values) for values in result.F]


PEERS = {"COBYQA": cobyqa, "lq-CMA-ES": lq_cma, "CMA-ES": ipop_cma, "TPE": tpe,
         "GP": gaussian_process, "NSGA-II": nsga2}
