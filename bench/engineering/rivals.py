"""The peers, each restarted until its referee stops it. They search the unit cube, and see the
value over its size at the centre, which suits their default tolerances."""
from collections.abc import Callable
from typing import Any

import cma
import numpy as np
from scipy import optimize

from referee import Referee


def conditions(referee: Referee) -> list[Any]:
    found = []
    if referee.problem.inequalities:
        found.append(optimize.NonlinearConstraint(referee.inequalities, -np.inf, 0))
    if referee.problem.equalities:
        found.append(optimize.NonlinearConstraint(referee.equalities, 0, 0))
    return found


def cube(referee: Referee) -> Any:
    return optimize.Bounds(np.zeros(referee.size), np.ones(referee.size))


def slsqp(referee: Referee) -> None:
    optimize.minimize(referee.value, referee.start(), method="SLSQP", bounds=cube(referee),
                      constraints=conditions(referee), options={"ftol": 1e-8})


def cobyqa(referee: Referee) -> None:
    optimize.minimize(referee.value, referee.start(), method="COBYQA", bounds=cube(referee),
                      constraints=conditions(referee), options={"initial_tr_radius": 0.2})


def least_squares(referee: Referee) -> None:
    optimize.least_squares(referee.residuals, referee.start(), bounds=(0, 1))


def differential_evolution(referee: Referee) -> None:
    limits = [optimize.NonlinearConstraint(referee.excesses, -np.inf, 0)]
    optimize.differential_evolution(referee.value, cube(referee), tol=1e-6, polish=False,
                                    constraints=limits if conditions(referee) else (),
                                    rng=referee.random)


def cma_es(referee: Referee) -> None:
    """With an augmented Lagrangian, twice the population at each restart, and a least deviation
    for whole numbers."""
    levels = np.array(referee.problem.levels)
    population = int(4 + 3 * np.log(referee.size)) * 2**referee.starts
    search = cma.CMAEvolutionStrategy(referee.start(), 0.25, {
        "bounds": [0, 1], "verbose": -9, "popsize": population,
        "seed": referee.random.integers(1, 2**31), "tolstagnation": 0,
        "minstd": np.where(levels > 0, 0.2 / np.maximum(levels, 1), 0)})
    if not conditions(referee):
        search.optimize(referee.value)
        return
    lagrangian = cma.ConstrainedFitnessAL(referee.value, referee.excesses, logging=0)
    search.optimize(lagrangian, callback=lagrangian.update)


RIVALS: dict[str, Callable[[Referee], None]] = {
    "SLSQP": slsqp, "COBYQA": cobyqa, "least_squares": least_squares,
    "DE": differential_evolution, "CMA-ES": cma_es}
