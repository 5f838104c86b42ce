"""Python and the command share their models."""
import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import dump_svmlight_file

import lasius

pytestmark = pytest.mark.filterwarnings("ignore::lasius.Notice")


@pytest.mark.parametrize("rows", [200, 2000])
@pytest.mark.parametrize("estimator, target", [(lasius.Classifier, "busy"),
                                               (lasius.Regressor, "sales")])
def test_the_same_rows_and_seed_give_the_same_file(shop, command, tmp_path, rows, estimator,
                                                   target):
    frame = shop(rows)
    X = frame.iloc[:, :-2]
    X.assign(**{target: frame[target]}).to_csv(tmp_path / "shop.csv", index=False)
    command("train", "shop.csv", "--seed", 7, "--threads", 1)
    wanted = (tmp_path / "shop.model.json").read_bytes()
    for inputs in (X, pd.read_csv(tmp_path / "shop.csv").drop(columns=target)):
        estimator(random_state=7).fit(inputs, frame[target]).save(tmp_path / "own.json")
        assert (tmp_path / "own.json").read_bytes() == wanted


def test_a_sparse_matrix_gives_the_model_of_its_libsvm_file(command, tmp_path):
    X = sparse.random(500, 400, 0.05, "csr", random_state=0).ceil()
    y = np.asarray(X[:, :40].sum(axis=1)).ravel() > 1
    dump_svmlight_file(X, y, str(tmp_path / "words.svm"), zero_based=False)
    command("train", "words.svm")
    own = lasius.Classifier().fit(X, y.astype(int))
    loaded = lasius.load(tmp_path / "words.model.json")
    assert list(loaded.classes_) == [0, 1]
    assert np.array_equal(loaded.predict_proba(X), own.predict_proba(X))


def test_each_opens_the_models_of_the_other(samples, command, tmp_path):
    train, test = (pd.read_csv(samples / name) for name in ("pima.csv", "pima-test.csv"))
    lasius.Classifier().fit(train.drop(columns="diabetes"), train.diabetes).save(tmp_path / "a")
    command("train", samples / "pima.csv", "--networks", 1, "--output", "b")
    for name in "ab":
        text = command("predict", name, samples / "pima-test.csv", "--probabilities")
        printed = pd.read_csv(io.StringIO(text))
        model = lasius.load(tmp_path / name)
        assert list(model.predict(test)) == list(printed.iloc[:, 0])
        assert np.allclose(model.predict_proba(test), printed.iloc[:, 1:], atol=1e-4)


@pytest.mark.parametrize("flags, classes", [(["false", "true"], ["2.0", "-1.0"]),
                                            (["FALSE", "TRUE"], ["true", "false"]),
                                            (["0", "1"], ["7", "10"])])
def test_a_frame_of_a_file_fits_the_commands_model_of_it(command, tmp_path, flags, classes):
    lines = [f"{flags[row % 2]},{'?' if row == 5 else row / 8},{classes[row % 2]}"
             for row in range(60)]
    (tmp_path / "odd.csv").write_text("\n".join(["x1,x2,y", *lines]))
    command("train", "odd.csv")
    frame = pd.read_csv(tmp_path / "odd.csv")
    loaded = lasius.load(tmp_path / "odd.model.json")
    own = lasius.Classifier().fit(frame[["x1", "x2"]], frame.y)
    for kind in (bool, int):
        rows = frame[["x2", "x1"]].astype({"x1": kind})
        assert loaded.score(rows, frame.y) == 1
        assert np.allclose(own.predict_proba(rows), loaded.predict_proba(rows), atol=1e-3)


@pytest.mark.parametrize("spell", ["${:,.2f}".format, "{:,.0f}".format, "{:.0f}%".format,
                                   lambda number: f"{number:.2f}".replace(".", ",")])
def test_formatted_numbers_give_the_model_of_the_command(command, tmp_path, spell):
    numbers = np.random.default_rng(0).uniform(0, 5000, 100)
    frame = pd.DataFrame({"amount": map(spell, numbers), "y": (numbers / 7).round(2)})
    frame.to_csv(tmp_path / "money.csv", index=False)
    command("train", "money.csv")
    own = lasius.Regressor().fit(frame[["amount"]], frame.y)
    own.save(tmp_path / "own.json")
    assert (tmp_path / "own.json").read_bytes() == (tmp_path / "money.model.json").read_bytes()
    assert own.score(frame[["amount"]], frame.y) > 0.99

    frame.loc[50, "amount"] = "oops"
    with pytest.raises(lasius.Error, match="'oops' is not a finite number.*the dtype category"):
        own.fit(frame[["amount"]], frame.y)


def test_blanks_after_the_commas_do_not_part_the_two(command, tmp_path):
    lines = [f"{row % 7}, {'xz'[row % 2]}, {row % 2 * 10 + row / 1000}" for row in range(60)]
    (tmp_path / "spaced.csv").write_text("\n".join(["a, c, y", *lines]))
    frame = pd.read_csv(tmp_path / "spaced.csv")
    X, y = frame.iloc[:, :2], frame.iloc[:, 2]
    command("train", "spaced.csv")
    assert lasius.load(tmp_path / "spaced.model.json").score(X, y) > 0.99
    lasius.Regressor().fit(X, y).save(tmp_path / "own.json")
    assert json.loads(command("score", "own.json", "spaced.csv", "--json"))["r2"] > 0.99


def test_a_model_of_the_first_release_opens(samples):
    assert list(lasius.load(samples / "version1/model.json").classes_) == ["bad", "good"]
    with pytest.raises(lasius.Error, match="iris.csv"):
        lasius.load(samples / "iris.csv")
    with pytest.raises(FileNotFoundError):
        lasius.load(samples / "absent.json")


def test_effort_and_learners_are_those_of_the_command(shop, command, tmp_path):
    frame = shop(300).drop(columns="busy")
    frame.to_csv(tmp_path / "shop.csv", index=False)
    result = json.loads(command("train", "shop.csv", "--effort", "quick", "--json"))
    assert result["members"] == [{"kind": "trees", "share": 1}]
    X, y = frame.drop(columns="sales"), frame["sales"]
    quick = lasius.Regressor(effort="quick").fit(X, y)
    assert np.array_equal(quick.predict(X), lasius.load(tmp_path / result["model"]).predict(X))
    assert lasius.Regressor(learners=["networks"]).fit(X, y).members_ == {"dense": 1}
