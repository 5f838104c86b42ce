"""Contributions beside exact enumeration and the shap package's permutation explainer.

All three explain the same model, against the same background. An error is the sum of
the absolute errors over that of the exact values. shap gets more orders until its error is as
low as ours, or below 1% where ours is exact.
"""
import time
from pathlib import Path
from typing import Any

import numpy as np
import shap

import lasius
from features.tables import Rows, Split, geometric_mean, show_target

EXACT_ROWS = 10
TIMED_ROWS = 100
LEAST_ERROR = 0.01
TABLES = {"magic": True, "spam": True, "churn": True, "kc-house": False, "cpu-act": False,
          "pol": False}  # whether each has classes


def trial(split: Split, has_classes: bool, columns: int) -> dict[str, Any]:
    train, test = (part.select_dtypes("number").iloc[:, :columns].to_numpy(float)
                   for part in split.inputs())
    model: Any = (lasius.Classifier if has_classes else lasius.Regressor)(threads=1)
    model.fit(train, np.unique(split.targets()[0], return_inverse=True)[1] if has_classes
              else split.targets()[0])
    answer = (lambda rows: model.predict_proba(rows)[:, 1]) if has_classes else model.predict
    background = train[:32]
    exact = shap.ExactExplainer(answer, background)(test[:EXACT_ROWS], silent=True).values

    def error_of(values: Any) -> float:
        return float(np.abs(values[:EXACT_ROWS, :columns] - exact).sum() / np.abs(exact).sum())

    start = time.process_time()
    error = error_of(model.contributions(test[:TIMED_ROWS], background))
    seconds = (time.process_time() - start) / TIMED_ROWS
    peer = shap.PermutationExplainer(answer, background, seed=0)
    peer(test[:2], silent=True)  # which compiles its loops
    orders, peer_error = 0, np.inf
    while peer_error > max(error, LEAST_ERROR):
        orders += 1 + orders // 3
        start = time.process_time()
        values = peer(test[:EXACT_ROWS], max_evals=orders * (2 * columns + 1), silent=True).values
        peer_seconds = (time.process_time() - start) / EXACT_ROWS
        peer_error = error_of(values)
    return {"error": error, "ms a row": 1e3 * seconds, "shap's error": peer_error,
            "shap's ms": 1e3 * peer_seconds, "speed-up": peer_seconds / seconds}


def measure(data: Path) -> Rows:
    rows: Rows = [{"table": name, "columns": columns,
                   **trial(Split.read(data, name), has_classes, columns)}
                  for columns in [10, 14] for name, has_classes in TABLES.items()
                  if (name, columns) != ("magic", 14)]
    narrow, wide = ([row for row in rows if row["columns"] == columns] for columns in [10, 14])
    show_target("error on 10 columns, worst table", max(row["error"] for row in narrow), most=0.02)
    show_target("speed-up on 10 columns", geometric_mean(narrow, "speed-up"), least=20)
    show_target("speed-up on 14", geometric_mean(wide, "speed-up"), least=20)
    return rows
