"""Free text beside CatBoost's text features, and TF-IDF with a tuned logistic regression."""
import time
from pathlib import Path
from typing import Any

from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.pipeline import make_pipeline

import lasius
from features.tables import Rows, Split, show_target
from peers import boosters


def trial(split: Split) -> dict[str, Any]:
    (train, test), (targets, truth) = split.inputs(), split.targets()
    column = train.columns[0]
    learners = {
        "lasius": lasius.Classifier(threads=1),
        "TF-IDF": make_pipeline(make_column_transformer((TfidfVectorizer(), column)),
                                LogisticRegressionCV(scoring="neg_log_loss", max_iter=1000)),
        "CatBoost": boosters.make_catboost(train, 2).set_params(text_features=[column])}
    row = {}
    for name, learner in learners.items():
        start = time.process_time()
        learner.fit(train.fillna(""), targets)
        row[f"{name}, seconds"] = time.process_time() - start
        row[name] = boosters.loss_of(learner, test.fillna(""), truth, 2)
    return row


def measure(data: Path) -> Rows:
    rows: Rows = [{"table": name, **trial(Split.read(data, name, "text"))}
                  for name in ["sms-spam", "app-reviews"]]
    worst = max(row["lasius"] / min(row["TF-IDF"], row["CatBoost"]) for row in rows)
    show_target("log loss over the better peer's, worst table", worst, most=1)
    return rows
