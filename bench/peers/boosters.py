"""Fits a booster, with its defaults and on one thread, and prints its test loss and CPU seconds.

    boosters.py catboost|lightgbm|xgboost|sklearn classification|regression TRAIN.csv TEST.csv
    boosters.py optuna classification|regression TRAIN.csv TEST.csv SECONDS SEED

The second form lets Optuna tune LightGBM for that many CPU seconds, and then fits it to all rows.
The target is the last column, and only an empty cell is a gap. Reading, and giving the columns
their types, are not timed.
"""
import sys
import time
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from threadpoolctl import threadpool_limits

MOST_NATIVE_CATEGORIES = 255  # in HistGradientBoosting


def features_of(column: Any) -> list[Any]:
    """Numbers as they are, a date as four numbers, and other text as categories."""
    if pd.api.types.is_numeric_dtype(column):
        return [column]
    try:
        dates = pd.to_datetime(column, format="ISO8601", utc=True)
    except ValueError:
        return [column.astype("category")]
    seconds = (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return [seconds, dates.dt.weekday, dates.dt.dayofyear, dates.dt.hour]


def inputs_of(table: Any) -> Any:
    """The columns are named anew, because LightGBM refuses some names."""
    features = [feature for name in table.columns[:-1] for feature in features_of(table[name])]
    return pd.DataFrame({f"x{place}": feature for place, feature in enumerate(features)})


def label_columns(inputs: Any) -> list[str]:
    return list(inputs.select_dtypes("category").columns)


def with_gaps_as_labels(inputs: Any) -> Any:
    """CatBoost refuses a gap among categories, and its manual says to give it a name."""
    return inputs.assign(**{name: inputs[name].cat.add_categories("").fillna("")
                            for name in label_columns(inputs)})


def make_catboost(inputs: Any, classes: int) -> Any:
    import catboost
    kind = catboost.CatBoostClassifier if classes else catboost.CatBoostRegressor
    return kind(cat_features=label_columns(inputs), thread_count=1, verbose=False,
                allow_writing_files=False)


def make_lightgbm(inputs: Any, classes: int) -> Any:
    import lightgbm
    kind = lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor
    return kind(n_jobs=1, verbose=-1)


def make_xgboost(inputs: Any, classes: int) -> Any:
    import xgboost
    kind = xgboost.XGBClassifier if classes else xgboost.XGBRegressor
    return kind(n_jobs=1, enable_categorical=True)


def make_sklearn(inputs: Any, classes: int) -> Any:
    """Columns with too many categories are target-encoded, and the others stay native.

    That is the advice of scikit-learn's example "Comparing Target Encoder with Other Encoders".
    """
    from sklearn import compose, ensemble, pipeline, preprocessing
    kind = (ensemble.HistGradientBoostingClassifier if classes
            else ensemble.HistGradientBoostingRegressor)
    booster = kind(categorical_features="from_dtype")
    crowded = [name for name in label_columns(inputs)
               if inputs[name].nunique() > MOST_NATIVE_CATEGORIES]
    if not crowded:
        return booster
    # Left to guess, the encoder would take a target of whole numbers for classes.
    encoder = preprocessing.TargetEncoder(target_type="auto" if classes else "continuous")
    encoding = compose.make_column_transformer((encoder, crowded), remainder="passthrough")
    return pipeline.make_pipeline(encoding.set_output(transform="pandas"), booster)


class TunedLightGbm:
    """Optuna's TPE tunes it, from the defaults on, by early stopping on held-out rows."""

    MOST_TREES = 3000
    PATIENCE = 50
    FOLDS = 5
    MOST_ROWS_FOR_SEVERAL_FOLDS = 10000

    def __init__(self, classes: int, seconds: float, seed: int) -> None:
        self.classes = classes
        self.seconds = seconds
        self.seed = seed

    def learner(self, settings: dict[str, Any], trees: int) -> Any:
        return make_lightgbm(None, self.classes).set_params(
            n_estimators=trees, subsample_freq=1, random_state=self.seed, **settings)

    def score(self, trial: Any, inputs: Any, targets: Any) -> float:
        import lightgbm
        from sklearn import model_selection
        settings = {
            "learning_rate": trial.suggest_float("learning_rate", 0.02, 0.2, log=True),
            "num_leaves": trial.suggest_int("num_leaves", 4, 128, log=True),
            "min_child_samples": trial.suggest_int("min_child_samples", 2, 100, log=True),
            "subsample": trial.suggest_float("subsample", 0.5, 1),
            "colsample_bytree": trial.suggest_float("colsample_bytree", 0.2, 1),
            "reg_lambda": trial.suggest_float("reg_lambda", 1e-3, 30, log=True),
            "cat_smooth": trial.suggest_float("cat_smooth", 1, 100, log=True),
        }
        kind = model_selection.StratifiedKFold if self.classes else model_selection.KFold
        folds = list(kind(self.FOLDS, shuffle=True, random_state=self.seed).split(inputs, targets))
        losses, trees = [], []
        for train, held in folds[:1 if len(targets) > self.MOST_ROWS_FOR_SEVERAL_FOLDS else 2]:
            learner = self.learner(settings, self.MOST_TREES).fit(
                inputs.iloc[train], targets[train], eval_X=inputs.iloc[held], eval_y=targets[held],
                callbacks=[lightgbm.early_stopping(self.PATIENCE, verbose=False)])
            losses.append(loss_of(learner, inputs.iloc[held], targets[held], self.classes))
            trees.append(learner.best_iteration_)
        trial.set_user_attr("trees", round(np.mean(trees) * self.FOLDS / (self.FOLDS - 1)))
        return float(np.mean(losses))

    def fit(self, inputs: Any, targets: Any) -> Any:
        import optuna
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        deadline = time.process_time() + self.seconds
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=self.seed))
        study.enqueue_trial({"learning_rate": 0.1, "num_leaves": 31, "min_child_samples": 20,
                             "subsample": 1, "colsample_bytree": 1, "reg_lambda": 1e-3,
                             "cat_smooth": 10})
        while time.process_time() < deadline:
            study.optimize(lambda trial: self.score(trial, inputs, targets), n_trials=1)
        best = study.best_trial
        return self.learner(best.params, best.user_attrs["trees"]).fit(inputs, targets)


MAKERS = {"catboost": make_catboost, "lightgbm": make_lightgbm, "xgboost": make_xgboost,
          "sklearn": make_sklearn}


def loss_of(learner: Any, inputs: Any, targets: Any, classes: int) -> float:
    """The log loss, or the RMSE."""
    if classes:
        probabilities = learner.predict_proba(inputs)
        return float(metrics.log_loss(targets, probabilities, labels=learner.classes_))
    return float(metrics.root_mean_squared_error(targets, learner.predict(inputs)))


def main() -> None:
    peer, task, train_path, test_path, *tuning = sys.argv[1:]
    train, test = (pd.read_csv(path, keep_default_na=False, na_values=[""], low_memory=False)
                   for path in (train_path, test_path))
    table = pd.concat([train, test], ignore_index=True)
    inputs = inputs_of(table)
    if peer == "catboost":
        inputs = with_gaps_as_labels(inputs)
    targets = table.iloc[:, -1].to_numpy()
    if peer == "optuna":  # so that loading them is not timed
        import lightgbm, optuna  # noqa: E401, F401
    classes = 0
    if task == "classification":
        names, targets = np.unique(targets, return_inverse=True)
        classes = len(names)

    cut = len(train)
    train_inputs = inputs.iloc[:cut]
    learner = (TunedLightGbm(classes, float(tuning[0]), int(tuning[1])) if peer == "optuna"
               else MAKERS[peer](train_inputs, classes))
    np.random.seed(0)  # scikit-learn's defaults draw from this generator
    with threadpool_limits(1):
        start = time.process_time()
        fitted = learner.fit(train_inputs, targets[:cut])
        seconds = time.process_time() - start
        print(loss_of(fitted, inputs.iloc[cut:], targets[cut:], classes), seconds)


if __name__ == "__main__":
    main()
