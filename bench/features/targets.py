"""Several targets in one model, beside a model for each, on all cores."""
import statistics
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import lasius
from features.tables import Rows, Split, geometric_mean, show_target

ROUNDS = 5


def trial(kind: Any, X: Any, Y: Any) -> dict[str, Any]:
    ratios = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        together = kind().fit(X, Y)
        middle = time.perf_counter()
        apart = [kind().fit(X, Y[name]) for name in Y]
        ratios.append((middle - start) / (time.perf_counter() - middle))
    answers = np.column_stack([model.predict(X) for model in apart])
    return {"targets": Y.shape[1], "time": statistics.median(ratios),
            "other answers": int((together.predict(X) != answers).sum())}


def measure(data: Path) -> Rows:
    rows: Rows = []
    for name, targets in {"abalone": ["shucked", "viscera", "shell", "rings"],
                          "bike": ["cnt", "hum", "windspeed"]}.items():
        frame = Split.read(data, name).frame
        rows.append({"table": name,
                     **trial(lasius.Regressor, frame.drop(columns=targets), frame[targets])})
    for name in ["steel-plates", "hpc"]:
        frame = Split.read(data, name).frame
        labels = pd.get_dummies(frame.iloc[:, -1])
        rows.append({"table": name, **trial(lasius.Classifier, frame.iloc[:, :-1], labels)})
    show_target("answers that differ", sum(row["other answers"] for row in rows), most=0)
    show_target("time over that of a model for each", geometric_mean(rows, "time"), most=1)
    return rows
