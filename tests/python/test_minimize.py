import pickle
import subprocess
import sys
import traceback

import numpy as np
import pytest
from scipy import optimize

import lasius


def bowl(x):
    return np.sum((x - 1) ** 2, axis=0)


@pytest.mark.parametrize("jac", [None, optimize.rosen_der])
def test_as_a_method_of_scipy(jac):
    result = optimize.minimize(optimize.rosen, [-1.2, 1], method=lasius.minimize, jac=jac,
                               options={"maxfev": 3000})
    assert result.success and result.nfev == 3000
    assert result.x == pytest.approx([1, 1], abs=1e-4)


def test_every_form_of_bounds_and_arguments():
    for bounds in ([(2, None), (None, 0)], optimize.Bounds([2, -np.inf], [np.inf, 0])):
        result = lasius.minimize(lambda x, c: (bowl(x) + c, 2 * (x - 1)), [3, -3], 5, jac=True,
                                 bounds=bounds, options={"maxfev": 500})
        assert result.fun == pytest.approx(7)
    with pytest.warns(optimize.OptimizeWarning, match="popsize"):
        lasius.minimize(bowl, [0], maxfev=5, options={"popsize": 3})
    with pytest.warns(optimize.OptimizeWarning, match="popsize"):
        optimize.minimize(bowl, [0], method=lasius.minimize, options={"maxfev": 5, "popsize": 3})
    with pytest.raises(TypeError, match="'popsize'.* maxfev"):
        lasius.minimize(bowl, [0], popsize=3)


@pytest.mark.parametrize("constraints", [
    {"type": "ineq", "fun": lambda x, most: most - x[0] - x[1], "args": (1,)},
    [{"type": "eq", "fun": lambda x: x[0] + x[1] - 1}],
    optimize.LinearConstraint([[1, 1], [1, 0]], -np.inf, [1, 9]),
    optimize.NonlinearConstraint(lambda x: x[0] + x[1], 0, 1)])
@pytest.mark.parametrize("vectorized", [False, True])
def test_every_form_of_constraint(constraints, vectorized):
    result = lasius.minimize(bowl, bounds=[(-2, 2)] * 2, constraints=constraints, maxfev=4000,
                             vectorized=vectorized)
    assert result.success
    assert result.x == pytest.approx([0.5, 0.5], abs=0.02)


def recording(function, points):
    def record(x):
        points.append(x.copy())
        return function(x)
    return record


def test_jac_true_calls_the_function_once_for_each_evaluation():
    points = []
    both = recording(lambda x: (optimize.rosen(x), optimize.rosen_der(x)), points)
    result = optimize.minimize(both, [-1.2, 1, 0], method=lasius.minimize, jac=True,
                               options={"maxfev": 500})
    assert len(points) <= result.nfev == 500
    assert result.fun < 1e-8


@pytest.mark.parametrize("bounds", [(2, 3), [(2, 3)], np.array([[2, 3]]), optimize.Bounds(2, 3),
                                    lasius.Real(2, 3), [(2, 3)] * 3])
def test_one_pair_bounds_all_variables_and_clips_the_start(bounds):
    points = []
    optimize.minimize(recording(bowl, points), [-9, 2.5, 9], method=lasius.minimize, bounds=bounds,
                      options={"maxfev": 50})
    assert list(points[0]) == [2, 2.5, 3]
    assert 2 <= np.min(points) and np.max(points) <= 3


@pytest.mark.parametrize("name", ["seed", "rng", "random_state"])
def test_a_generator_is_a_seed(name):
    def search(generator):
        return lasius.minimize(bowl, bounds=[(-5, 5)], maxfev=2, **{name: generator}).fun

    generator = np.random.default_rng(1)
    first, second = search(generator), search(generator)
    assert first == search(np.random.default_rng(1)) != second


@pytest.mark.parametrize("settings", [{}, {"vectorized": True}, {"costly": True}, {"jac": True}])
def test_the_function_sees_no_point_that_breaks_a_constraint_to_keep_feasible(settings):
    points = []
    kept = optimize.LinearConstraint([[1, 1], [1, 0]], [-np.inf, 0.75], [1, np.inf],
                                     keep_feasible=[True, False])
    function = (lambda x: (bowl(x), 2 * (x - 1))) if "jac" in settings else bowl
    result = lasius.minimize(recording(function, points), [0, 0], bounds=(-2, 2), constraints=kept,
                             maxfev=2000, **settings)
    seen = np.column_stack(points)
    assert seen.sum(axis=0).max() <= 1 and seen[0].min() >= 0.75
    assert result.success
    assert result.x == pytest.approx([0.75, 0.25], abs=1e-6)


def test_linear_equalities_hold_at_every_point_and_may_take_named_variables():
    points = []
    total = optimize.LinearConstraint(np.ones(6), 1, 1, keep_feasible=True)
    result = lasius.minimize(recording(lambda x: x @ (np.arange(1, 7) * x), points), np.zeros(6),
                             bounds=(0, 1), constraints=total, maxfev=200)
    assert np.sum(points, axis=1) == pytest.approx(1, abs=1e-12)
    assert result.fun == pytest.approx(1 / 2.45)
    colony = lasius.Colony({"a": (0, 9), "n": lasius.Integer(0, 9)},
                           constraints=optimize.LinearConstraint([[2, 1]], 5, 5))
    points = pickle.loads(pickle.dumps(colony)).ask()
    assert [2 * x["a"] + x["n"] for x in points] == pytest.approx([5] * len(points))
    beyond = optimize.LinearConstraint([[1]], 2, 3)
    result = lasius.minimize(pytest.fail, bounds=[(0, 1)], constraints=beyond, maxfev=50)
    assert not result.success and "No feasible" in result.message


@pytest.mark.parametrize("fastest, precision", [(1e4, float), (1e9, float), (5, np.float32)])
def test_standard_errors_stand_wide_bounds_and_rounded_models(fastest, precision):
    def decay(t, a, k, c):
        return a * np.exp(-k * t) + c

    times = np.linspace(0, 10, 30)
    measured = decay(times, 3, 0.5, 1) + np.random.default_rng(1).normal(0, 0.05, 30)
    _, covariance = optimize.curve_fit(decay, times, measured)
    for seed in range(40):  # a few of them restart on the plateau of fast decays
        result = lasius.minimize(lambda p: decay(times, *p).astype(precision) - measured,
                                 [3, 0.4, 1], bounds=[(0, 10), (0, fastest), (-5, 5)],
                                 residuals=True, maxfev=2000, seed=seed)
        assert result.standard_errors == pytest.approx(np.sqrt(np.diag(covariance)), rel=0.02)


def test_a_fit_has_the_standard_errors_of_curve_fit():
    times = np.linspace(0, 4, 30)
    measured = 3 * np.exp(-0.7 * times) + np.random.default_rng(0).normal(0, 0.05, 30)
    _, covariance = optimize.curve_fit(lambda t, a, k: a * np.exp(-k * t), times, measured)
    result = lasius.minimize(lambda p: p["a"] * np.exp(-p["k"] * times) - measured,
                             bounds={"a": (0, 10), "k": lasius.Real(0.01, 5, log=True)},
                             residuals=True, maxfev=300)
    expected = dict(zip("ak", np.sqrt(np.diag(covariance))))
    assert result.standard_errors == pytest.approx(expected, rel=1e-3)


def test_keep_feasible_follows_a_curved_boundary_and_makes_up_no_value():
    ball = optimize.NonlinearConstraint(lambda x: x @ x, -np.inf, 1, keep_feasible=True)
    result = lasius.minimize(bowl, np.zeros(5), bounds=(-5, 5), constraints=ball, maxfev=10_000)
    assert result.fun == pytest.approx((np.sqrt(5) - 1) ** 2, abs=0.01)
    outside = lasius.minimize(pytest.fail, bounds=[(2, 3)], constraints=ball, maxfev=20)
    assert np.isnan(outside.fun) and "No feasible" in outside.message


def test_an_impossible_constraint_is_no_success():
    result = lasius.minimize(bowl, [0], constraints={"type": "eq", "fun": lambda x: 1}, maxfev=50)
    assert not result.success and "No feasible" in result.message


def test_named_mixed_variables():
    bounds = {"rate": lasius.Real(1e-5, 1, log=True), "depth": lasius.Integer(1, 9),
              "batch": lasius.Ordered([16, 64, 32]), "unit": lasius.Categorical([None, "relu"]),
              "share": (0, 1)}

    def error(x):
        assert isinstance(x["depth"], int) and isinstance(x["batch"], int)
        return (abs(np.log10(x["rate"]) + 3) + abs(x["depth"] - 4) + abs(x["batch"] - 32)
                + (x["unit"] is not None) + x["share"])

    wanted = {"rate": 1e-3, "depth": 4, "batch": 32, "unit": None, "share": 0}
    assert lasius.minimize(error, bounds=bounds, maxfev=3000).x == pytest.approx(wanted, abs=1e-3)
    assert lasius.minimize(error, wanted, bounds=bounds, maxfev=1).fun == pytest.approx(0)


def test_a_vectorized_function_gets_labels_as_they_are():
    def error(x):
        assert set(x["mode"]) <= {1, "auto"}
        return x["share"] + (x["mode"] == "auto")

    bounds = {"mode": lasius.Categorical([1, "auto"]), "share": (0, 1)}
    assert lasius.minimize(error, bounds=bounds, vectorized=True, maxfev=1e3).x["mode"] == 1


def test_no_seed_gives_another_search_each_time():
    first, second = (lasius.Colony([(0, 1)], seed=None).ask()[-1] for _ in range(2))
    assert first != second


def test_several_objectives_give_a_front():
    result = lasius.minimize(lambda x: [x[0] ** 2, (x[0] - 2) ** 2], bounds=[(-5, 5)],
                             objectives=2, maxfev=1000)
    assert len(result.front_x) > 20
    assert np.sqrt(result.front_fun).sum(axis=1) == pytest.approx(2, abs=0.1)


def test_callbacks_of_both_kinds():
    seen = []

    def stop(intermediate_result):
        if intermediate_result.fun < 0.01:
            raise StopIteration

    lasius.minimize(bowl, [0, 0], callback=seen.append, maxiter=3)
    assert [x.shape for x in seen] == [(2,)] * 4
    stopped = lasius.minimize(bowl, [0, 0], callback=stop)
    assert (stopped.reason, stopped.success, stopped.status) == ("callback", False, 99)
    assert stopped.fun < 0.01
    assert lasius.minimize(bowl, [0, 0], callback=lambda x: True).nit == 0
    assert lasius.minimize(bowl, [0, 0], callback=lambda x: bowl(x) < 9).nit == 0


def test_functions_may_reuse_the_arrays_that_they_return():
    def reusing(function, size):
        buffer = np.zeros(size)

        def fill(x):
            buffer[:] = function(x)
            return buffer
        return fill

    def search(wrap):
        return lasius.minimize(wrap(bowl, 1), bounds=[(-5, 5)] * 2, maxfev=300,
                               jac=wrap(lambda x: 2 * (x - 1), 2),
                               constraints={"type": "ineq", "fun": wrap(lambda x: x[0] - 2, 1)})

    assert np.array_equal(search(reusing).x, search(lambda function, size: function).x)


@pytest.mark.parametrize("noisy", [False, True])
def test_a_costly_function_sees_a_point_again_only_if_it_is_noisy(noisy):
    seen = []

    def error(x):
        seen.append(x["depth"])
        return abs(x["depth"] - 2)

    result = lasius.minimize(error, bounds={"depth": lasius.Integer(1, 3)}, maxfev=30, costly=True,
                             noisy=noisy, constraints={"type": "ineq", "fun": lambda x: 1})
    assert result.x == {"depth": 2}
    assert (len(seen) > len(set(seen))) == noisy


def test_an_exception_passes_through_with_its_traceback():
    def broken(x):
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine") as caught:
        lasius.minimize(broken, [0])
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"


def test_ask_and_tell_make_the_same_search():
    colony = lasius.Colony([(-5, 5)] * 3, maxfev=300, seed=2)
    with pytest.raises(lasius.Error, match="must follow ask"):
        colony.tell([1])
    while not colony.done:
        colony.tell([bowl(x) for x in colony.ask()])
    whole = lasius.minimize(bowl, bounds=[(-5, 5)] * 3, maxfev=300, seed=2)
    assert np.array_equal(colony.result().x, whole.x)


def test_a_colony_that_is_pickled_at_any_time_makes_the_same_search():
    def search(renew):
        bounds = {"x": (-5, 5), "unit": lasius.Categorical([None, "relu"])}
        colony = lasius.Colony(bounds, maxfev=60, seed=2)
        while not colony.done:
            points = colony.ask()
            colony = renew(colony)
            colony.tell([bowl(point["x"]) + (point["unit"] is None) for point in points])
            colony = renew(colony)
        return colony.result()

    assert search(lambda colony: pickle.loads(pickle.dumps(colony))) == search(lambda same: same)


@pytest.mark.parametrize("message, fun, arguments", [
    ("give a tuple", bowl, {"bounds": {"batch": [32, 64]}}),
    ("returned a dict", lambda x: 1, {"bounds": {"a": (0, 1)}, "jac": lambda x: {"a": 0}}),
    ("give x0, bounds or both", bowl, {}),
    ("needs finite bounds", bowl, {"bounds": [(0, None)]}),
    ("x0 has 2 values", bowl, {"x0": [1, 2], "bounds": [(0, 3)] * 3}),
    ("given as bounds=", bowl, {"x0": [(-5, 5)] * 2}),
    ("must have a number", bowl, {"x0": [np.nan], "bounds": [(0, 3)]}),
    ("keep_feasible", bowl, {"x0": [1], "constraints": optimize.NonlinearConstraint(
        np.sum, 1, 1, keep_feasible=True)}),
    ("needs numbers", bowl, {"bounds": {"size": lasius.Ordered(["S", "L"])}}),
    ("must be a list", bowl, {"bounds": {"size": lasius.Categorical({"S", "L"})}}),
    ("the value and the gradient", bowl, {"x0": [1], "jac": True}),
    ("maxfev is 0", bowl, {"x0": [1], "maxfev": 0}),
    ("returned None", lambda x: None, {"x0": [1]}),
    ("objectives is 1", lambda x: x, {"x0": [1, 2]}),
    ("one of hybrid", bowl, {"x0": [1], "algorithm": "bees"})])
def test_bad_input_gets_an_error_that_names_the_cause(message, fun, arguments):
    with pytest.raises(lasius.Error, match=message):
        lasius.minimize(fun, **arguments)


def test_residuals_fit_a_curve_in_few_evaluations():
    times = np.linspace(0, 4, 20)

    def misfit(p):
        return p[0] * np.exp(-p[1] * times) - 3 * np.exp(-0.7 * times)

    result = lasius.minimize(misfit, bounds=[(0, 10), (0, 5)], residuals=True, maxfev=100)
    assert result.x == pytest.approx([3, 0.7])
    assert result.fun == pytest.approx(np.sum(misfit(result.x) ** 2))


def test_minimising_needs_no_scikit_learn_and_the_import_no_part_of_scipy():
    program = """import sys, typing, lasius
assert not {'sklearn', 'scipy.optimize', 'scipy.sparse'} & set(sys.modules)
lasius.minimize(sum, bounds=[(0, 1)], maxfev=9, seed=None)
assert 'sklearn' not in sys.modules and typing.get_type_hints(lasius.minimize_walk)
assert lasius.Regressor.__module__ == 'lasius' and 'load' in dir(lasius)"""
    subprocess.run([sys.executable, "-c", program], check=True)
