"""The Python package's fit on a frame, against the command's training on the same file.

    python_fit.py COMMAND DATA_FOLDER RESULT.json

The command's time is the one that it reports, which leaves out reading the file.
"""
import json
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import pandas

import lasius

FEWEST_ROUNDS = 15
SECONDS_FOR_A_TABLE = 40
TABLES = {"credit": "classification", "adult": "classification", "ames": "regression",
          "diamonds": "regression"}


def ratios_on(command: str, path: Path, task: str) -> list[float]:
    frame = pandas.read_csv(path)
    estimator = (lasius.Classifier if task == "classification" else lasius.Regressor)(threads=1)
    ratios: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        training = [command, "train", str(path), "--task", task, "--threads", "1", "--json",
                    "--output", f"{folder}/model.json"]
        end = time.perf_counter() + SECONDS_FOR_A_TABLE
        while len(ratios) < FEWEST_ROUNDS or time.perf_counter() < end:
            answer = subprocess.run(training, check=True, capture_output=True).stdout
            start = time.perf_counter()
            estimator.fit(frame.iloc[:, :-1], frame.iloc[:, -1])
            ratios.append((time.perf_counter() - start) / json.loads(answer)["seconds"])
    return ratios


def main() -> None:
    command, data, result = sys.argv[1:]
    warnings.simplefilter("ignore", lasius.Notice)
    quartiles = {}
    print("The time of fit over the command's: the lower quartile, the median and the upper one")
    for name, task in TABLES.items():
        ratios = ratios_on(command, Path(data, "tables", f"{name}.csv.gz"), task)
        quartiles[name] = statistics.quantiles(ratios)
        print(f"{name:10}", *(f"{ratio:.3f}" for ratio in quartiles[name]))
    Path(result).write_text(json.dumps(quartiles))


if __name__ == "__main__":
    main()
