"""Frames of pandas, polars and Arrow give what the same cells give in a file."""

import datetime
import decimal
import json

import numpy as np
import pandas as pd
import pytest

import lasius

ROWS = 200


def sales():
    random = np.random.RandomState(0)
    frame = pd.DataFrame({
        "day": pd.date_range("2023-01-01", periods=ROWS),
        "price": random.rand(ROWS),
        "stock": random.randint(0, 50, ROWS),
        "shop": random.choice(["north", "south", "a name of over twelve bytes"], ROWS),
        "open": random.rand(ROWS) < 0.5,
        "wait": pd.to_timedelta(random.randint(0, 200_000, ROWS), unit="s"),
        "zip": random.choice(["00501", "02134", "94110"], ROWS),
    })
    frame.loc[3, "price"] = np.nan
    frame.loc[4, "shop"] = None
    return frame, 5 * (frame["day"].dt.dayofweek == 5) + 3 * frame["price"].fillna(0)


def quick(estimator=lasius.Regressor, **options):
    return estimator(networks=1, validation_folds=0, **options)


def as_arrow(frame):
    return pytest.importorskip("pyarrow").Table.from_pandas(frame, preserve_index=False)


def in_batches(frame):
    table = as_arrow(pd.concat([frame.head(3), frame])).slice(3)
    return type(table).from_batches(table.to_batches(max_chunksize=37))


def as_polars(frame):
    return pytest.importorskip("polars").from_arrow(as_arrow(frame))


def arrow_backed(frame):
    return as_arrow(frame).to_pandas(types_mapper=pd.ArrowDtype)


@pytest.mark.parametrize("convert", [as_arrow, in_batches, as_polars, arrow_backed])
def test_arrow_frames_keep_their_names_and_types(convert):
    X, y = sales()
    reference = quick().fit(X, y)
    wanted = reference.predict(X)
    model = quick().fit(convert(X), y)
    assert list(model.feature_names_in_) == list(X.columns)
    assert np.array_equal(model.predict(convert(X[X.columns[::-1]])), wanted)
    assert np.array_equal(reference.predict(convert(X)), wanted)
    with pytest.raises(lasius.Error, match="'price' is missing"):
        model.predict(convert(X.drop(columns="price")))


def test_other_arrow_types_are_read_or_named():
    pa = pytest.importorskip("pyarrow")
    days = [datetime.date(2023, 1, 1) + datetime.timedelta(day) for day in range(60)]
    cents = [decimal.Decimal(day % 7) / 4 for day in range(60)]
    kinds = ["ab"[day % 2] for day in range(60)]
    y = np.array([day % 7 + day % 2 for day in range(60)]) + 0.5
    table = pa.table({"day": days, "cost": cents, "kind": pa.array(kinds).dictionary_encode()})
    frame = pd.DataFrame({"day": pd.to_datetime(days), "cost": np.array(cents, dtype=float),
                          "kind": kinds})
    model = quick().fit(table, y)
    assert np.array_equal(model.predict(table), quick().fit(frame, y).predict(frame))
    nested = table.append_column("tags", pa.array([[1]] * 60))
    assert np.array_equal(model.predict(nested), model.predict(table))
    with pytest.raises(lasius.Error, match="'tags' cannot be used"):
        quick().fit(nested, y)


def test_text_is_guessed_as_in_a_file():
    X = pd.DataFrame({"mass": [f"{60 + row}.5 kg" for row in range(40)],
                      "when": [f"01/{1 + row % 12:02}/2020" for row in range(40)]})
    y = np.arange(40) + 0.5
    with pytest.raises(lasius.Error, match="date_order"):
        quick().fit(X, y)
    model = quick(date_order="dmy").fit(X, y)
    typed = pd.DataFrame({"mass": 60.5 + np.arange(40),
                          "when": pd.to_datetime(X["when"], dayfirst=True)})
    assert np.array_equal(model.predict(X), model.predict(typed))


def test_times_with_and_without_a_zone_do_not_mix():
    X, y = sales()
    model = quick().fit(X, y)
    with pytest.raises(lasius.Error, match="time zone"):
        model.predict(X.assign(day=X["day"].dt.tz_localize("Europe/Berlin")))


def test_a_column_of_dates_takes_them_as_digits_but_takes_no_durations():
    X, y = sales()
    model = quick().fit(X, y)
    digits = X["day"].dt.strftime("%Y%m%d").astype(int)
    assert np.array_equal(model.predict(X.assign(day=digits)), model.predict(X))
    with pytest.raises(lasius.Error, match="durations"):
        model.predict(X.assign(day=X["day"] - X["day"][0]))


def test_unused_columns_may_be_absent():
    X, y = sales()
    model = quick().fit(X.assign(note=np.nan), y)
    assert np.array_equal(model.predict(X), model.predict(X.assign(note="late")))


@pytest.mark.parametrize("classes", [["01", "1", "2"], ["10", "2", "9"], [2, 9, 10], [1.0, 2.0],
                                     [False, True], ["False", "True"]])
def test_classes_keep_their_type_and_order(classes, tmp_path):
    X = np.arange(60.0).reshape(-1, 1)
    model = quick(lasius.Classifier).fit(X, np.repeat(classes, 60 // len(classes)))
    model.save(tmp_path / "m.json")
    loaded = lasius.load(tmp_path / "m.json")
    assert [(type(c), c) for c in loaded.classes_.tolist()] == [(type(c), c) for c in classes]
    assert np.array_equal(loaded.predict_proba(X), model.predict_proba(X))

    runtime = pytest.importorskip("onnxruntime")
    session = runtime.InferenceSession(model.export_onnx())
    metadata = session.get_modelmeta().custom_metadata_map
    assert json.loads(metadata["classes"]) == [str(c) for c in classes]
    names = {str: "text", int: "integer", float: "real", bool: "boolean"}
    assert metadata["class_type"] == names[type(classes[0])]
    assert np.allclose(session.run(None, {"x1": X})[0], model.predict_proba(X), atol=1e-5)


def test_class_weights_are_matched_as_in_scikit_learn():
    X, y = np.arange(60.0).reshape(-1, 1) % 7, np.arange(60) % 4 == 0

    def shares(weights):
        return quick(lasius.Classifier, class_weight=weights).fit(X, y).predict_proba(X)

    wanted = shares({False: 1, True: 5})
    assert wanted[:, 1].mean() > 0.5
    assert np.array_equal(shares({0: 1, 1: 5}), wanted)
    assert np.array_equal(shares({0: 1, 1: 5, 2: 9}), wanted)
    with pytest.raises(lasius.Error, match="no class"):
        shares({"yes": 5})


def test_validation_has_the_score_on_the_latest_rows():
    X, y = sales()
    assert lasius.Regressor(networks=1).fit(X, y).validation_["latest_rows"]["column"] == "day"


@pytest.mark.filterwarnings("ignore::lasius.Notice")
def test_few_rows_give_what_they_give_among_many():
    frame, y = sales()
    frame = frame[["price", "stock", "shop", "zip"]].assign(stock=frame["stock"] % 4)
    own = lasius.Regressor(categorical="stock", effort="quick").fit(frame, y + frame["stock"])
    frame.loc[5, "shop"] = "unknown"
    many = own.predict(pd.concat([frame, frame]))
    for row in range(8):
        assert own.predict(frame.iloc[[row], ::-1]) == pytest.approx(many[row], abs=1e-6)
    with pytest.raises(lasius.Error, match="'stock' is missing"):
        own.predict(frame.head(1).drop(columns="stock"))


@pytest.mark.filterwarnings("error::FutureWarning")
def test_few_rows_of_durations_dates_and_sparse_columns_are_not_taken_for_plain_numbers():
    hours = np.arange(300) % 4
    waits = pd.DataFrame({"wait": pd.to_timedelta(hours, "h")})
    own = lasius.Regressor(effort="quick").fit(waits, hours)
    assert own.predict(waits[:4]) == pytest.approx(own.predict(waits)[:4], abs=1e-6)
    numbers = pd.DataFrame({"a": hours * 1.0, "b": list("xyz") * 100})
    own.fit(numbers, hours)
    sparse = numbers[:4].astype({"a": "Sparse[float]"})
    assert own.predict(sparse) == pytest.approx(own.predict(numbers[:4]))
    with pytest.raises(lasius.Error, match="holds times"):
        own.fit(numbers[["a"]], hours).predict(pd.DataFrame({"a": [pd.Timestamp("2020")]}))
