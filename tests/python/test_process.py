"""Signals, threads, forks and progress."""
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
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


EXITING = """
import sys, threading, time
import numpy as np
import lasius

class SlowExit:
    # The interpreter drops it late, and so gives the thread many chances to ask for the GIL.
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

def work(lasius=lasius, cities=np.random.default_rng(0).random((500, 2))):
    inside.set()
    while True:
        {}

sys.modules["slow_exit"] = SlowExit()
inside = threading.Event()
threading.Thread(target=work, daemon=True).start()
inside.wait()
time.sleep(0.3)
"""


@pytest.mark.parametrize("call", [
    "lasius.solve_tour(cities, time_limit=10_000)",
    "lasius.Regressor(designs=10_000).fit(cities, cities[:, 0])",
    "lasius.minimize(sum, bounds=[(0, 1)] * 30, costly=True)"])
def test_python_exits_cleanly_while_a_thread_is_inside_lasius(call):
    ended = subprocess.run([sys.executable, "-c", EXITING.format(call)], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_of_pickle_copies_an_object_or_raises(protocol):
    def copied(original):
        return pickle.loads(pickle.dumps(original, protocol))

    model = lasius.Regressor().fit(CITIES[:50], CITIES[:50, 0])
    assert np.array_equal(copied(model).predict(CITIES), model.predict(CITIES))
    colony = lasius.Colony({"n": lasius.Integer(1, 99), "x": (0, 1)})
    assert copied(colony).ask() == colony.ask()
    assert copied(lasius.Notice("text", "code")).code == "code"
    for native in (colony._colony, lasius._core.Variable.integer("n", 1, 2)):
        with pytest.raises(TypeError, match="cannot pickle"):
            copied(native)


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
