"""Cells, as the core takes them."""
from typing import Any

import numpy as np


def floats(cells: Any) -> Any:
    return np.ascontiguousarray(cells, dtype=np.float64).ravel()


def is_gap(cell: Any) -> bool:
    # pandas's NA is neither equal nor unequal to itself, and NaN and NaT are unequal.
    equality = cell == cell
    return cell is None or not (isinstance(equality, (bool, np.bool_)) and equality)
