import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import lasius

pytestmark = pytest.mark.filterwarnings("ignore::lasius.Notice")

# These compare fits on rows in two orders, and the order decides the folds for validation.
CHECKS_THAT_SHUFFLE = ["check_sample_weights_invariance(kind=zeros)",
                       "check_sample_weight_equivalence"]


@parametrize_with_checks([lasius.Classifier(), lasius.Regressor()])
def test_conventions_of_scikit_learn(estimator, check, request):
    if any(name in request.node.name for name in CHECKS_THAT_SHUFFLE):
        request.applymarker(pytest.mark.xfail(reason="it shuffles the rows", raises=AssertionError))
    check(estimator)


def test_rows_of_weight_zero_count_for_nothing():
    X, y = load_iris(return_X_y=True)
    weighted = lasius.Classifier().fit(np.vstack([X, X]), [*y, *y[::-1]], np.repeat([1, 0], 150))
    plain = lasius.Classifier().fit(X, y)
    assert np.array_equal(weighted.predict_proba(X), plain.predict_proba(X))


def test_pipelines_and_searches_in_other_processes():
    X, y = load_iris(return_X_y=True)
    pipeline = make_pipeline(StandardScaler(), lasius.Classifier())
    scores = cross_val_score(pipeline, X, y, cv=3, n_jobs=2)
    assert scores.min() > 0.9
    assert list(scores) == list(cross_val_score(pipeline, X, y, cv=3))
    search = GridSearchCV(lasius.Classifier(), {"hidden": [(0,), (4,)]}, cv=2).fit(X, y)
    assert search.best_score_ > 0.9


def test_a_frame_is_taken_as_it_is(shop):
    frame = shop(400)
    X = frame.iloc[:, :-2].astype({"size": "category", "count": "Int64", "member": "boolean"})
    X.loc[3, ["count", "member", "day"]] = [pd.NA, pd.NA, pd.NaT]
    with pytest.warns(lasius.Notice, match="order_id") as caught:
        model = lasius.Classifier().fit(X, frame.busy)
    assert caught[0].message.code == "left-out-column"
    assert caught[0].filename == __file__
    assert model.score(X, frame.busy) > 0.95
    assert model.validation_["held_out"]

    answers = model.predict_proba(X)
    same_rows = [X.iloc[:, ::-1], X.drop(columns="order_id"), frame.astype({"day": str}).iloc[4:]]
    for rows in same_rows:
        assert np.allclose(model.predict_proba(rows), answers[-len(rows):])
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict_proba(X), answers)
    with pytest.warns(lasius.Notice, match="Basel"):
        model.predict(X.assign(town="Basel"))


def test_bad_input_gets_an_error_that_names_the_cause(shop):
    frame = shop(60)
    X = frame[["price", "town"]]
    model = lasius.Regressor().fit(X, frame.sales)
    for message, call in {
        "'town' is missing": lambda: model.predict(frame[["price"]]),
        "'cheap' is not a finite number": lambda: model.predict(X.assign(price="cheap")),
        "two columns": lambda: model.predict(frame[["price", "town", "town"]]),
        "y has gaps": lambda: model.fit(X, frame.price),
        "y must hold numbers": lambda: model.fit(X, frame.busy),
        "y has gaps, such": lambda: lasius.Classifier().fit(X, frame.town),
        "'price' has a bad cell": lambda: model.predict(X.assign(price=10**400)),
        "level is 90": lambda: model.predict_interval(X, 90),
        "class_weight has '7'": lambda: lasius.Classifier(class_weight={7: 2}).fit(X, frame.busy),
        "no such column": lambda: lasius.Regressor(order="when").fit(X, frame.sales),
        "one of tanh": lambda: lasius.Regressor(activation="gelu").fit(X, frame.sales),
        "must be a whole": lambda: lasius.Regressor(networks=-1).fit(X, frame.sales),
    }.items():
        with pytest.raises(lasius.Error, match=message):
            call()


def test_classes_keep_their_type_and_order():
    X = np.repeat([[0.0], [1.0], [2.0]], 20, axis=0)
    for classes in (["10", "9", "x"], [-1, 10, 9], [2.0, 0.0, 1.0], [True, False, True]):
        y = np.repeat(classes, 20)
        predicted = lasius.Classifier().fit(X, y).predict(X)
        assert predicted.dtype == y.dtype
        assert np.array_equal(predicted, y)


def test_nullable_targets_masks_and_odd_names():
    X = pd.DataFrame({"a": np.arange(40.0), 1: np.arange(40) % 3})
    y = pd.Series(X.a > 20, dtype="boolean")
    model = lasius.Classifier(positive=True, metric="roc_auc", hidden=3, threads=-1).fit(X, y)
    assert model.predict(X).dtype == bool
    assert np.array_equal(model.predict_proba(X[[1, "a"]]), model.predict_proba(X))
    with pytest.warns(lasius.Notice, match="no column names"):
        masked = model.predict_proba(np.ma.masked_equal([[-9.0, 1]], -9))
    assert np.array_equal(masked, model.predict_proba([[np.nan, 1]]))


def test_weights_of_rows_and_classes_move_the_answer():
    X = np.tile([[0.0], [1.0]], (100, 1))
    y = np.repeat([0, 1], 100)
    weighted = lasius.Classifier().fit(X, y, sample_weight=1 + 2 * y)
    by_class = lasius.Classifier(class_weight={1: 3}).fit(X, y)
    for model in (weighted, by_class):
        assert model.predict_proba(X)[:, 1] == pytest.approx(0.75, abs=0.02)


@pytest.mark.parametrize("method", ["hybrid", "adam"])
def test_tiny_weights_learn_as_well_as_weights_of_one(shop, method):
    frame = shop(400).dropna()
    X = frame[["price", "town", "day"]]
    plain, tiny = (lasius.Regressor(method=method).fit(X, frame.sales, np.full(len(X), weight))
                   for weight in (1, 1e-6))
    assert tiny.score(X, frame.sales) == pytest.approx(plain.score(X, frame.sales), abs=0.02)


def test_what_is_taken_otherwise_than_given_raises_a_notice():
    X = pd.DataFrame({"a": np.arange(40.0), "day": pd.date_range("2024-01-01", periods=40)})
    with pytest.warns(lasius.Notice, match="by position"):
        lasius.Regressor().fit(X[["a"]].to_numpy(), X.a).predict(X[["a"]])
    with pytest.warns(lasius.Notice, match="40 times are far outside .* the trend"):
        lasius.Regressor().fit(X, X.a).predict(X.assign(day=pd.Timestamp("2030-01-01")))
    with pytest.warns(lasius.Notice, match="differ only in blanks"):
        lasius.Regressor().fit(X.assign(kind=["x", "x "] * 20), X.a)


def test_classes_that_are_objects_or_odd_text(tmp_path):
    X = np.arange(60.0).reshape(-1, 1)
    bands = pd.cut(X[:, 0], 3)
    assert np.mean(lasius.Classifier().fit(X, bands).predict(X) == np.asarray(bands)) > 0.9
    lasius.Classifier().fit(X, np.repeat(["1_0", "2_0"], 30)).save(tmp_path / "odd.json")
    assert list(lasius.load(tmp_path / "odd.json").classes_) == ["1_0", "2_0"]


def test_a_wide_sparse_matrix_gives_the_model_of_the_dense_one():
    X = sparse.random(300, 400, 0.02, "csr", random_state=0).tolil()
    X[:, 0] = np.linspace(-1, 1, 300)[:, None]
    y = np.arange(300) >= 150
    model = lasius.Classifier(method="adam").fit(X, y)
    dense = lasius.Classifier(method="adam").fit(X.toarray(), y)
    assert model.score(X, y) > 0.9
    assert np.allclose(model.predict_proba(X), dense.predict_proba(X.toarray()), atol=1e-5)


def test_designs_explanations_intervals_and_exports(shop):
    frame = shop(1600)
    X = frame[["price", "town", "day", "count"]]
    model = lasius.Regressor(designs=4, learners=["networks"]).fit(X, frame.sales)
    assert sum(design["share"] for design in model.designs_) == pytest.approx(1)
    assert set(model.designs_[0]["columns"]) == set(X)

    effects = model.explain(X, frame.sales)
    assert (effects[0].column, effects[-1].column) == ("town", "count")
    assert effects[0].values[effects[0].answers.argmax()] == "Bern"

    lower, upper = model.predict_interval(X, 0.8).T
    assert 0.7 < np.mean((lower <= frame.sales) & (frame.sales <= upper)) < 0.97
    assert "shop_predict" in model.export_c(name="shop")
    assert b"price" in model.export_onnx()


def test_order_and_groups_shape_the_validation():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(30), 8)
    X = pd.DataFrame(random.normal(size=(30, 6))[groups], columns=list("abcdef"))
    y = random.normal(size=30)[groups]
    assert lasius.Regressor().fit(X, y).validation_["r2"] > 0.8
    assert lasius.Regressor().fit(X, y, groups=groups).validation_["r2"] < 0.3
    assert lasius.Regressor(order="time").fit(X.assign(time=groups), y).validation_["r2"] < 0.3


def test_going_on_from_a_model_keeps_its_loss(shop, tmp_path):
    frame = shop(200)
    X, y = frame[["price", "town"]], frame["count"]
    lasius.Regressor(loss="poisson", networks=1).fit(X, y).save(tmp_path / "counts.json")
    lasius.Regressor().fit(X, y, start=lasius.load(tmp_path / "counts.json")).save(tmp_path / "on")
    assert '"poisson"' in (tmp_path / "on").read_text()


def test_a_classifier_points_to_the_regressor_for_prices():
    prices = np.linspace(0.5, 99.9, 40)
    with pytest.raises(lasius.Error, match="A Regressor predicts numbers"):
        lasius.Classifier().fit(prices.reshape(-1, 1), prices)
