import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def samples():
    return ROOT / "tests/data"


@pytest.fixture
def command(tmp_path):
    """Runs the lasius command in the test's folder, and returns what it prints."""
    def run(*arguments):
        words = [ROOT / "build/tools/lasius", *map(str, arguments)]
        return subprocess.run(words, cwd=tmp_path, check=True, capture_output=True,
                              text=True).stdout
    return run


@pytest.fixture
def shop():
    """Makes a frame with every kind of column, whose last two are a class and a number."""
    def make(rows):
        random = np.random.default_rng(rows)
        price = random.uniform(1, 9, rows).round(2)
        town = random.choice(["Zürich", "Bern", "10", "9"], rows)
        day = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 400, rows), "D")
        sales = (price * (town == "Bern") + 3 * (day.dayofweek > 4)).round(2)
        frame = pd.DataFrame({
            "order_id": [f"A{row:05}" for row in range(rows)], "price": price, "town": town,
            "day": day, "size": random.choice(["S", "M", "L"], rows),
            "count": random.integers(0, 50, rows), "member": random.random(rows) < 0.5,
            "busy": np.where(sales > 2, "yes", "no"), "sales": sales})
        frame.loc[::17, "price"] = np.nan
        frame.loc[::19, "town"] = None
        return frame
    return make
