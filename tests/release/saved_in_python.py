"""For .ci/promises: an earlier release runs this with `save`, and today's with `open`."""
import sys

import lasius
import numpy as np
import pandas as pd

table = pd.read_csv("pima.csv")
for estimator, target, method in [(lasius.Classifier(), "diabetes", "predict_proba"),
                                  (lasius.Regressor(), "age", "predict")]:
    inputs = table.drop(columns=target)
    if sys.argv[1] == "save":
        estimator.fit(inputs, table[target]).save(f"{target}.json")
        np.save(target, getattr(estimator, method)(inputs))
    answers = getattr(lasius.load(f"{target}.json"), method)(inputs)
    np.testing.assert_allclose(answers, np.load(f"{target}.npy"), rtol=1e-4)
