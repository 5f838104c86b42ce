"""Signals, threads, forks and progress."""
import multiprocessing
import os
import signal
import threading

import numpy as np
import pytest

import lasius

CITIES = np.random.default_rng(0).random((500, 2))
# Each takes hours, unless it is interrupted.
ENDLESS = {
    "training": lambda: lasius.Regressor(designs=10_000).fit(np.tile(CITIES, (40, 1)),
                                                             np.arange(20_000.0)),
    "tour": lambda: lasius.solve_tour(CITIES, time_limit=10_000),
    "minimize": lambda: lasius.minimize(np.sum, bounds=[(0, 1)] * 9, time_limit=10_000, noisy=True),
}


@pytest.mark.parametrize("work", ENDLESS)
def test_another_thread_runs_during_long_work_and_can_interrupt_it(work):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[work]()


def predictions():
    return lasius.Regressor().fit(CITIES, CITIES.sum(axis=1)).predict(CITIES)


def test_a_forked_child_gives_its_parents_result():
    wanted = predictions()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for found in pool.starmap_async(predictions, [()] * 4).get(timeout=300):
            assert np.array_equal(found, wanted)


def test_progress_shows_only_when_it_is_asked_for(capfd):
    quiet = predictions()
    assert capfd.readouterr() == ("", "")
    model = lasius.Regressor(progress=True).fit(CITIES, CITIES.sum(axis=1))
    assert "best=" in capfd.readouterr().err
    assert np.array_equal(model.predict(CITIES), quiet)
    lasius.minimize(np.sum, bounds=[(0, 1)], maxfev=40, progress=True)
    assert "40/40" in capfd.readouterr().err
