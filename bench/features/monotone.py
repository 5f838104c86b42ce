"""Monotone columns beside LightGBM with the same constraints."""
from pathlib import Path
from typing import Any

import numpy as np

import lasius
from features.tables import Rows, Split, geometric_mean, show_target
from peers import boosters

# The increasing and the decreasing columns. They are those of the class that sorts last.
TABLES: dict[str, tuple[list[str], list[str]]] = {
    "credit": (["Seniority", "Income", "Assets"], ["Expenses", "Debt", "Amount"]),
    "adult": (["education_num", "capital_gain", "hours_per_week"], []),
    "compas": (["priors_count", "juv_fel_count", "juv_misd_count", "decile_score"], ["age"]),
    "california": (["median_income", "total_rooms"], ["population"]),
    "diamonds": (["carat", "x", "y", "z"], []),
    "kc-house": (["sqft_living", "grade", "condition", "view", "waterfront"], []),
    "motor-premium": (["BonusMalus"], ["VehAge"]),
}


def trial(split: Split, increasing: list[str], decreasing: list[str]) -> dict[str, Any]:
    targets, truth = split.targets()
    classes = 0 if np.issubdtype(targets.dtype, np.number) else 2
    own: Any = lasius.Classifier(positive=max(targets)) if classes else lasius.Regressor()
    own.set_params(increasing=increasing, decreasing=decreasing)
    directions = [(name in increasing) - (name in decreasing) for name in split.frame.columns[:-1]]
    peer = boosters.make_lightgbm(None, classes).set_params(monotone_constraints=directions)
    loss, peer_loss = (boosters.loss_of(model.fit(train, targets), test, truth, classes)
                       for model, (train, test) in [(own, split.inputs()),
                                                    (peer, split.booster_inputs())])
    return {"loss": loss, "over LightGBM": loss / peer_loss}


def measure(data: Path) -> Rows:
    rows = [{"table": name, **trial(Split.read(data, name), *columns)}
            for name, columns in TABLES.items()]
    show_target("loss over LightGBM's", geometric_mean(rows, "over LightGBM"), most=1)
    return rows
