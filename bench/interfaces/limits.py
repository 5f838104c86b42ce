"""Jobs that must keep within a limit. Each gives its figures, with their names and limits."""
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas

import lasius
from interfaces.timing import Cost, cost_of, made_table, seconds_of

Figures = Iterator[tuple[str, float, float]]
ROOT = Path(__file__).parents[2]


@dataclass
class Place:
    build: Path
    data: Path

    def run(self, line: str) -> Cost:
        return cost_of(self.build / "tools/lasius", *line.split(), "--threads", 1)


def ratio_of(one: Callable[[], Cost], other: Callable[[], Cost], rounds: int = 3) -> float:
    return statistics.median(one().seconds / other().seconds for _ in range(rounds))


def explaining(place: Place) -> Figures:
    for rows, columns in (1_000, 200), (10_000, 200):
        made_table(rows, columns).to_csv("wide.csv", index=False)
        training = place.run("train wide.csv -o wide.json").seconds
        yield (f"explain over train, on {rows} rows by {columns} columns",
               place.run("explain wide.json wide.csv").seconds / training, 1)


def second_order(place: Place) -> Figures:
    made_table(768, 8).to_csv("small.csv", index=False)
    for table in "small.csv", f"{place.data}/uci/pima.arff":
        line = f"train {table} -o small.json --method "
        yield (f"lm over lbfgs, on {Path(table).stem}",
               ratio_of(lambda: place.run(line + "lm"), lambda: place.run(line + "lbfgs")), 20)


def many_classes(place: Place) -> Figures:
    made_table(50_000, 10, 1_000).to_csv("classes.csv", index=False)
    yield ("seconds of train with 1,000 classes under --time-limit 2",
           place.run("train classes.csv -o classes.json --time-limit 2").seconds, 2.2)
    yield "MB of score on them", place.run("score classes.json classes.csv").megabytes, 200


def python_latency(place: Place) -> Figures:
    yield ("import lasius over import numpy",
           ratio_of(lambda: cost_of(sys.executable, "-c", "import lasius; lasius.minimize"),
                    lambda: cost_of(sys.executable, "-c", "import numpy"), 15), 2)
    frame = pandas.read_csv(place.data / "tables/ames.csv.gz")
    own = lasius.Regressor().fit(frame.iloc[:, :-1], frame.iloc[:, -1])
    row = frame.iloc[:1, :-1]
    yield "ms for one row of ames from Python", 1000 * seconds_of(lambda: own.predict(row)), 0.2


def many_variables(place: Place) -> Figures:
    def seconds(size: int) -> float:
        return seconds_of(lambda: lasius.minimize(
            lambda x: np.abs(x - 1).sum(axis=0), bounds=[(-5, 5)] * size, maxfev=2_000,
            vectorized=True, threads=1))

    yield "minimize with 100 variables over 101", seconds(100) / seconds(101), 2


def exported_header(place: Place) -> Figures:
    library = place.build / "lib"
    for rows, classes in (500, 0), (500, 5), (20_000, 0), (20_000, 5):
        made_table(rows, 20, classes).to_csv("rows.csv", index=False)
        place.run("train rows.csv -o rows.json")
        Path("model.h").write_text(lasius.load("rows.json").export_c())
        subprocess.run(["g++", "-std=c++20", "-O2", "-I.", f"-I{ROOT}/include", f"-I{ROOT}/bench",
                        ROOT / "bench/interfaces/header_timer.cpp", f"-L{library}", "-llasius",
                        f"-Wl,-rpath,{library}", "-o", "timer"], check=True)
        yield (f"the C header over the predictor, on {rows} rows with {classes or 'no'} classes",
               float(subprocess.check_output(["./timer", "rows.json", "rows.csv"])), 3)


JOBS = [explaining, second_order, many_classes, python_latency, many_variables, exported_header]
