"""The real tables, split as in the other benchmarks, and how results are shown."""
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from peers import boosters

Rows = list[dict[str, Any]]


@dataclass
class Split:
    """Every fifth row is for testing."""

    frame: Any

    @classmethod
    def read(cls, data: Path, name: str, folder: str = "tables") -> "Split":
        return cls(pd.read_csv(data / folder / f"{name}.csv.gz", keep_default_na=False,
                               na_values=[""], low_memory=False))

    def parts(self, cells: Any) -> tuple[Any, Any]:
        is_test = np.arange(len(self.frame)) % 5 == 4
        return cells[~is_test], cells[is_test]

    def inputs(self) -> tuple[Any, Any]:
        return self.parts(self.frame.iloc[:, :-1])

    def booster_inputs(self) -> tuple[Any, Any]:
        return self.parts(boosters.with_gaps_as_labels(boosters.inputs_of(self.frame)))

    def targets(self) -> tuple[Any, Any]:
        return self.parts(self.frame.iloc[:, -1].to_numpy())


def geometric_mean(rows: Rows, key: str) -> float:
    return float(np.exp(np.mean([np.log(row[key]) for row in rows])))


def show_target(measure: str, value: float, most: float = np.inf, least: float = -np.inf) -> None:
    bound = f"at most {most}" if np.isfinite(most) else f"at least {least}"
    print(f"{measure}: {value:.4g}, {bound}: {'met' if least <= value <= most else 'NOT MET'}")
