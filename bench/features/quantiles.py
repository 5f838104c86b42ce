"""The quantiles 0.1, 0.5 and 0.9 beside the boosters' quantile models, and intervals of 0.9."""
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import lasius
from features.tables import Rows, Split, geometric_mean, show_target
from peers import boosters

LEVELS = [0.1, 0.5, 0.9]
TABLES = ["bike", "california", "diamonds", "beijing", "kc-house", "protein", "cpu-act", "flights",
          "motor-premium", "maize"]


def pinball(quantiles: Any, targets: Any) -> float:
    errors = targets[:, None] - quantiles
    return float(np.mean(errors * (np.array(LEVELS) - (errors < 0))))


def peers_losses(split: Split) -> dict[str, float]:
    (train, test), (targets, truth) = split.booster_inputs(), split.targets()
    lightgbm = [boosters.make_lightgbm(train, 0).set_params(objective="quantile", alpha=level)
                .fit(train, targets).predict(test) for level in LEVELS]
    catboost = boosters.make_catboost(train, 0).set_params(
        loss_function="MultiQuantile:alpha=" + ",".join(map(str, LEVELS)))
    return {"LightGBM": pinball(np.column_stack(lightgbm), truth),
            "CatBoost": pinball(catboost.fit(train, targets).predict(test), truth)}


def trial(split: Split, peers: dict[str, float]) -> dict[str, Any]:
    (train, test), (targets, truth) = split.inputs(), split.targets()
    model = lasius.Regressor(quantiles=LEVELS).fit(train, targets)
    loss = pinball(model.predict_quantiles(test), truth)
    lower, upper = model.predict_interval(test, 0.9).T
    is_held = (lower <= truth) & (truth <= upper)
    quarters = np.array_split(is_held[np.argsort(upper - lower, kind="stable")], 4)
    return {**{f"over {name}": loss / own for name, own in peers.items()},
            "held": 100 * is_held.mean(),
            **{f"quarter {place + 1}": 100 * own.mean() for place, own in enumerate(quarters)}}


def measure(data: Path) -> Rows:
    splits = {name: Split.read(data, name) for name in TABLES}
    rows = [{"table": name, **trial(split, peers_losses(split))} for name, split in splits.items()]
    for peer in ["over LightGBM", "over CatBoost"]:
        show_target(f"pinball loss {peer}", geometric_mean(rows, peer), most=1)
    misses = (pd.DataFrame(rows).filter(regex="held|quarter") - 90).abs()
    show_target("worst miss of the coverage, in points", misses["held"].max(), most=3)
    show_target("the same in any quarter by width", misses.to_numpy().max(), most=3)
    return rows
