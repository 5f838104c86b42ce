"""Counts of claims under an exposure, beside LightGBM with that as its offset."""
from pathlib import Path

import numpy as np
from sklearn.metrics import mean_poisson_deviance

import lasius
from features.tables import Rows, Split, show_target
from peers import boosters


def measure(data: Path) -> Rows:
    split = Split.read(data, "motor-claims")
    (train, test), (claims, truth) = split.inputs(), split.targets()
    peer_train, peer_test = (part.drop(columns="x0") for part in split.booster_inputs())
    rate = claims.sum() / train.expo.sum()
    peer = boosters.make_lightgbm(None, 0).set_params(objective="poisson")
    peer.fit(peer_train, claims, init_score=np.log(rate * train.expo))
    peer_deviance = mean_poisson_deviance(truth, rate * test.expo * peer.predict(peer_test))
    rows = []
    for seed in range(3):
        model = lasius.Regressor(exposure="expo", random_state=seed).fit(train, claims)
        deviance = mean_poisson_deviance(truth, model.predict(test))
        rows.append({"seed": seed, "deviance": deviance, "over LightGBM": deviance / peer_deviance,
                     "total in training": model.predict(train).sum() / claims.sum(),
                     "total in testing": model.predict(test).sum() / truth.sum()})
    show_target("deviance over LightGBM's", max(row["over LightGBM"] for row in rows), most=1)
    show_target("miss of the training total",
                max(abs(row["total in training"] - 1) for row in rows), most=0.01)
    return rows
