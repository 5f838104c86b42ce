"""Contributions, quantiles, several targets, reports and the user's own validation."""
import pickle

import numpy as np
import pandas as pd
import pytest

import lasius

pytestmark = pytest.mark.filterwarnings("ignore::lasius.Notice")


def test_contributions_have_the_columns_of_x_and_sum_to_the_answer(shop):
    frame = shop(400)
    X = frame.iloc[:, :-2]
    model = lasius.Classifier(effort="quick").fit(X, frame.busy)
    reasons = model.contributions(X.head(9))
    assert reasons.shape == (9, X.shape[1] + 1)
    assert np.allclose(reasons.sum(axis=1), model.predict_proba(X.head(9))[:, 1])
    assert not reasons[:, 0].any()  # the id, which was left out
    assert X.columns[model.feature_importances_.argmax()] in ["day", "town"]
    assert not model.contributions(X.head(1), background=X.head(1))[0, :-1].round(6).any()


def test_quantiles_exposure_and_monotone_columns(shop):
    frame = shop(600).dropna()
    X = frame[["price", "town", "day"]].assign(weeks=frame["count"] + 1)
    model = lasius.Regressor(quantiles=[0.1, 0.9], exposure="weeks", increasing="price")
    model.fit(X, frame.sales * X.weeks)
    assert np.allclose(model.predict(X.assign(weeks=2 * X.weeks)), 2 * model.predict(X))
    assert (model.predict(X.assign(price=X.price + 1)) >= model.predict(X)).all()
    low, high = model.predict_quantiles(X).T
    assert (low <= high).all()
    assert model.validation_["deviance"] > 0


def test_a_column_of_text_alone():
    texts = [f"it was {mood} on day {day}" for day in range(150) for mood in ["fine", "dreadful"]]
    model = lasius.Classifier().fit(pd.DataFrame({"remark": texts}), [1, 0] * 150)
    assert list(model.predict(pd.DataFrame({"remark": ["Dreadful!", "so FINE"]}))) == [0, 1]


def test_several_targets_are_one_model(shop, tmp_path):
    frame = shop(300)
    X, Y = frame[["price", "town", "day"]], frame[["busy", "member"]]
    model = lasius.Classifier(effort="quick").fit(X, Y)
    assert [list(classes) for classes in model.classes_] == [["no", "yes"], [False, True]]
    alone = lasius.Classifier(effort="quick").fit(X, Y.busy)
    assert np.array_equal(model.predict_proba(X)[0], alone.predict_proba(X))
    assert model.estimators_[0].validation_ == alone.validation_
    assert len(model.explain(X, Y, repeats=2)) == 2
    model.save(tmp_path / "m.json")
    for copy in [lasius.load(tmp_path / "m.json"), pickle.loads(pickle.dumps(model))]:
        assert np.array_equal(copy.predict(X), model.predict(X))
    assert list(model.predict(X)[0]) == [own.predict(X)[0] for own in model.estimators_]
    assert not hasattr(model.fit(X, Y.busy), "estimators_")


def test_several_targets_may_have_gaps_and_are_matched_by_name(shop):
    frame, held = shop(300), shop(100)
    inputs, targets = ["town", "day"], ["sales", "price"]
    models = [lasius.Regressor(effort="quick").fit(frame[inputs], frame[targets],
                                                   eval_set=(held[inputs], held[order].fillna(5)))
              for order in [targets, targets[::-1]]]
    assert np.array_equal(*(model.predict(held) for model in models))
    labels = lasius.Classifier(effort="quick").fit(frame[["sales"]], frame[["busy", "town"]])
    assert len(labels.classes_[1]) == 4


def test_eval_set_warm_start_and_n_jobs(shop):
    frame, held = shop(300), shop(100)
    columns = ["price", "town", "day"]
    model = lasius.Regressor(effort="quick", n_jobs=-1, warm_start=True)
    model.fit(frame[columns][:60], frame.sales[:60], eval_set=[(held[columns[::-1]], held.sales)])
    first = model.score(held[columns], held.sales)
    assert model.validation_["r2"] == pytest.approx(first, abs=1e-5)
    assert model.fit(frame[columns], frame.sales).score(held[columns], held.sales) > first
    with pytest.raises(lasius.Error, match="not both"):
        model.set_params(threads=1).fit(frame[columns], frame.sales)


def test_reports_keep_names_as_text(shop, tmp_path):
    frame = shop(200)
    X = frame[["price", "town"]].rename(columns={"price": "<script>price"})
    model = lasius.Regressor(effort="quick").fit(X, frame.sales)
    assert "Regressor(effort=" in model.report().html
    report = model.report(X, frame.sales)
    assert "&#60;script&#62;price" in report.html and "<script>" not in report.html
    assert report._repr_html_().startswith("<iframe sandbox")
    report.save(tmp_path / "page.html")
    assert "Why row 1" in (tmp_path / "page.html").read_text()
