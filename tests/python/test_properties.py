"""Properties of random frames. The examples are seeded."""
import datetime
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import lasius

pytestmark = pytest.mark.filterwarnings("ignore::lasius.Notice")
briefly = settings(max_examples=25, derandomize=True, database=None, deadline=None,
                   suppress_health_check=[HealthCheck.function_scoped_fixture])

CELLS = [
    st.floats(-1e6, 1e6, allow_subnormal=False),
    st.integers(-50, 50),
    st.sampled_from(["north", "Zürich", "a, b", 'a "quote"', "two\nlines", "=sum"]),
    st.dates(datetime.date(1950, 1, 1), datetime.date(2100, 1, 1)).map(pd.Timestamp),
]


@st.composite
def frames(draw):
    """Columns of random kinds with gaps, each drawn from a few cells, and a target."""
    rows = draw(st.integers(30, 120))
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    columns = {"size": random.normal(size=rows)}
    for index, kind in enumerate(draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4))):
        cells = pd.Series(draw(st.lists(kind, min_size=2, max_size=8, unique=True)))
        column = cells.iloc[random.integers(0, len(cells), rows)].reset_index(drop=True)
        columns[f"c{index}"] = column.mask(random.random(rows) < draw(st.sampled_from([0, 0.1])))
    frame = pd.DataFrame(columns)
    return frame, (frame["size"] + random.normal(size=rows)).rename("y")


def fitted(X, y):
    return lasius.Regressor(networks=1, validation_folds=0, random_state=3).fit(X, y)


@briefly
@given(frames())
def test_a_frame_gives_the_model_of_its_csv_file(command, tmp_path, table):
    X, y = table
    X.assign(y=y).to_csv(tmp_path / "table.csv", index=False)
    command("train", "table.csv", "--networks", 1, "--validation-folds", 0, "--seed", 3,
            "--output", "model.json")
    assert np.array_equal(lasius.load(tmp_path / "model.json").predict(X), fitted(X, y).predict(X))


@briefly
@given(frames(), st.lists(st.integers(0, 29), min_size=1), st.booleans())
def test_a_prediction_keeps_the_count_and_order_of_rows(command, tmp_path, table, picks, blank):
    X, y = table
    model = fitted(X, y)
    if blank:
        X = X.mask(np.broadcast_to((X.index == picks[0])[:, None], X.shape))
    wanted = model.predict(X)[picks]
    assert np.allclose(model.predict(X.iloc[picks]), wanted, atol=1e-5)

    model.save(tmp_path / "model.json")
    X.iloc[picks].to_csv(tmp_path / "new.csv", index=False)
    printed = pd.read_csv(io.StringIO(command("predict", "model.json", "new.csv")))
    assert len(printed) == len(picks)
    assert np.allclose(printed.iloc[:, 0], wanted, atol=1e-4)
