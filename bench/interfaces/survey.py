"""The seconds of each command and each Python method, on an input of one size."""
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import lasius
from interfaces.timing import cost_of, made_table, seconds_of


def made_baskets(count: int) -> list[list[int]]:
    chances = 0.5 / np.arange(1, 41) ** 0.5
    marks = np.random.default_rng(0).random((count, len(chances))) < chances
    return [np.flatnonzero(row).tolist() for row in marks]


def of_commands(command: str, rows: int) -> dict[str, float]:
    made_table(rows, 20).to_csv("table.csv", index=False)
    np.savetxt("cities.csv", np.random.default_rng(0).random((rows // 10, 2)), delimiter=",",
               header="x,y", comments="")
    Path("baskets.dat").write_text("".join(f"{' '.join(map(str, basket))}\n"
                                           for basket in made_baskets(rows) if basket))
    lines = ["inspect table.csv", "train table.csv -o m.json",
             "train table.csv -o m.json --report r.html", "evaluate table.csv --folds 3",
             "predict m.json table.csv", "predict m.json table.csv --interval 0.9",
             "score m.json table.csv", "explain m.json table.csv",
             "export m.json --format c -o m.h", "export m.json --format onnx -o m.onnx",
             "solve cities.csv", "mine baskets.dat --min-support 2% --min-confidence 0.5",
             f"minimize --var x=0:1 --var y=0:1 --max-evaluations {rows // 50} -- echo {{x}} {{y}}"]
    seconds = {}
    for line in lines:
        verb, *words = line.split()
        threads = [] if verb in ("inspect", "export") else ["--threads", "1"]
        name = " ".join([verb, *(word for word in words if word[2:] in ("report", "interval")),
                         *(words[2:3] if verb == "export" else [])])
        seconds[f"lasius {name}"] = cost_of(command, verb, *threads, *words).seconds
    return seconds


def ordering(ant: Any) -> float:
    return float(sum(abs(ant.choose(place, range(10)) - place) for place in range(10)))


def of_python(rows: int) -> dict[str, float]:
    frame = made_table(rows, 20)
    X, y = frame.iloc[:, :-1], frame.y
    random = np.random.default_rng(0)
    flows, distances = random.integers(0, 10, (2, *[round(rows ** 0.4)] * 2))
    cities, baskets = random.random((rows // 10, 2)), made_baskets(rows)
    own = lasius.Regressor(threads=1)
    calls: dict[str, Callable[[], Any]] = {
        "fit": lambda: own.fit(X, y),
        "predict": lambda: own.predict(X),
        "predict_interval": lambda: own.predict_interval(X),
        "predict_quantiles": lambda: own.predict_quantiles(X, [0.1, 0.9]),
        "contributions, of a hundredth": lambda: own.contributions(X[::100]),
        "feature_importances_": lambda: own.feature_importances_,
        "explain": lambda: own.explain(X, y),
        "report": lambda: own.report(X, y),
        "save": lambda: own.save("m.json"),
        "load": lambda: lasius.load("m.json"),
        "pickle": lambda: pickle.loads(pickle.dumps(own)),
        "export_c": own.export_c,
        "export_onnx": own.export_onnx,
        "minimize": lambda: lasius.minimize(lambda x: abs(x - 1).sum(), bounds=[(-5, 5)] * 10,
                                            maxfev=rows, threads=1),
        "minimize_walk": lambda: lasius.minimize_walk(ordering, choices=10, states=10,
                                                      maxfev=rows),
        "solve_tour": lambda: lasius.solve_tour(cities, threads=1),
        "solve_assignment": lambda: lasius.solve_assignment(flows, distances, threads=1),
        "mine": lambda: lasius.mine(baskets, 0.02, min_confidence=0.5, threads=1)}
    return {name: seconds_of(call) for name, call in calls.items()}
