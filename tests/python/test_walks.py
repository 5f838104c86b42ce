import pickle

import numpy as np
import pytest

import lasius


def ordering(ant):
    left = [3, 7, 1, 9, 0, 5, 8, 2, 6, 4]
    order = []
    for place in range(10):
        order.append(ant.choose(place, left))
        left.remove(order[-1])
    return sum(abs(item - place) for place, item in enumerate(order)), order


def test_a_walk_hands_back_its_own_solution(tmp_path):
    options = {"states": 10, "choices": 10, "checkpoint": tmp_path / "walk.json", "resume": True}
    first = lasius.minimize_walk(ordering, maxfev=30, **options)
    assert first.fun > 0
    assert first.solution == [choice for _, choice in first.x]
    result = lasius.minimize_walk(ordering, maxfev=3000, **options)
    assert (result.fun, result.solution, result.nfev) == (0, list(range(10)), 3000)
    again = lasius.minimize_walk(ordering, states=10, choices=10, start=result.x, maxfev=1,
                                 method="max-min:rho=0.1")
    assert again.x == result.x


def test_a_warm_start_repeats_the_numbers_of_its_walk():
    def walk(ant):
        return ant.random(1000) + ant.choose(0, [0, 1])

    first = lasius.minimize_walk(walk, choices=2, maxfev=500)
    assert lasius.minimize_walk(walk, choices=2, maxfev=2, seed=1, start=first.x).fun <= first.fun
    assert pickle.loads(pickle.dumps(first)).x == first.x


def test_choices_may_be_any_whole_numbers():
    def walk(ant):
        return (ant.choose(np.int64(0), np.arange(3), np.ones(3)) + ant.choose([0, 1], {2, 1})
                + ant.choose_by_sum(range(2), range(3)))

    result = lasius.minimize_walk(walk, states=2, choices=3, maxfev=300)
    assert result.x == [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert result.solution is None


def test_mistakes_reach_the_caller():
    kept = []
    assert not lasius.minimize_walk(kept.append, choices=2, maxfev=3).success
    with pytest.raises(lasius.Error, match="only during its walk"):
        kept[0].choose(0, [0])
    with pytest.raises(lasius.Error, match="the choice 2"):
        lasius.minimize_walk(lambda ant: ant.choose(0, [2]), choices=2)
    with pytest.raises(lasius.Error, match="at least 1"):
        lasius.minimize_walk(lambda ant: ant.random(-1), choices=2)
    with pytest.raises(lasius.Error, match="must return its cost"):
        lasius.minimize_walk(lambda ant: ([], 1), choices=2)
    for mask in [True, False, True], np.array([True, False, True]), np.array([False, True]):
        with pytest.raises(lasius.Error, match="not a mask"):
            lasius.minimize_walk(lambda ant: ant.choose(0, mask), choices=3, start=None)
    with pytest.raises(TypeError):
        lasius.minimize_walk(lambda ant: ant.choose(0, [0.5]), choices=2)
    with pytest.raises(ZeroDivisionError):
        lasius.minimize_walk(lambda ant: 1 / 0, choices=2)
