"""Fits scikit-learn's learners to the folds in a JSON file, and answers in another."""
import json
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import sklearn
from sklearn import ensemble, linear_model, neural_network


def learners(classes: int, seed: int) -> list[Any]:
    """A network, a forest and a linear model, each with its defaults."""
    if classes == 0:
        return [neural_network.MLPRegressor(random_state=seed),
                ensemble.RandomForestRegressor(random_state=seed), linear_model.Ridge()]
    return [neural_network.MLPClassifier(random_state=seed),
            ensemble.RandomForestClassifier(random_state=seed),
            linear_model.LogisticRegression(max_iter=1000)]


def run(learner: Any, fold: dict[str, Any], classes: int) -> dict[str, Any]:
    targets = np.array(fold["targets"])
    train = np.array(fold["train"]).reshape(-1, len(targets)).T.copy()
    test = np.array(fold["test"]).reshape(train.shape[1], -1).T.copy()
    if classes == 0:
        mean, deviation = targets.mean(), targets.std()
        targets = (targets - mean) / deviation
    start = time.process_time()
    learner.fit(train, targets)
    seconds = time.process_time() - start
    if classes == 0:
        outputs = learner.predict(test) * deviation + mean
    else:
        outputs = np.zeros((len(test), classes))
        outputs[:, learner.classes_.astype(int)] = learner.predict_proba(test)
    return {"seconds": seconds, "outputs": outputs.ravel().tolist()}


def main() -> None:
    warnings.simplefilter("ignore")
    path = Path(sys.argv[1])
    job = json.loads(path.read_text())
    folds = [[run(learner, fold, job["classes"]) for learner in learners(job["classes"], seed)]
             for seed, fold in enumerate(job["folds"])]
    path.write_text(json.dumps({"version": sklearn.__version__, "folds": folds}))


if __name__ == "__main__":
    main()
