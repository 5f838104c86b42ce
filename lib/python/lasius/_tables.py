"""Turns arrays, sparse matrices and frames into columns of numbers and labels."""
import datetime
import numbers
from dataclasses import dataclass, field, replace
from typing import Any, Callable, Sequence

import numpy as np
from scipy import sparse
from sklearn.utils import column_or_1d

from lasius._cells import floats, is_gap
from lasius._core import Error, read_arrow

FIRST_INEXACT = 2**53
# With more, reading column by column is about as fast as cell by cell.
FEW_ROWS = 256


@dataclass
class Column:
    name: str
    values: Any  # Floats: a number, or an index into the labels. NaN is a gap.
    labels: list[str] | None = None
    is_time: bool = False
    has_zone: bool | None = None
    is_duration: bool = False
    is_text: bool = False  # Whether its labels were given as text.
    guesses_type: bool = False  # Whether its text may turn out to spell numbers or times.
    guesses_use: bool = False  # Whether it may turn out to be an id or free text.
    problem: str = ""  # Why it has no cells.


class ArrowFrame:
    """A table of polars, pyarrow or any other library that has Arrow's C interface."""

    def __init__(self, source: Any) -> None:
        rows, columns = read_arrow(source.__arrow_c_stream__())
        self.cells = [Column(**{**own, "values": np.frombuffer(own["values"])}) for own in columns]
        self.columns = [column.name for column in self.cells]
        self.shape = (rows, len(columns))

    def column(self, place: int, name: str) -> Column:
        if self.cells[place].problem:
            raise Error(f"column '{name}' cannot be used: {self.cells[place].problem}")
        return replace(self.cells[place], name=name)


@dataclass
class SparseRows:
    names: list[str]
    starts: Any
    columns: Any
    values: Any


@dataclass
class Table:
    rows: int
    inputs: list[Column] = field(default_factory=list)
    sparse: SparseRows | None = None  # In place of the inputs.
    targets: list[Column] = field(default_factory=list)
    weight: Column | None = None
    group: Column | None = None
    options: dict[str, Any] = field(default_factory=dict)  # Those of ReadOptions.

    def free_name(self, wanted: str) -> str:
        """A name that no column has yet."""
        taken = set(self.sparse.names if self.sparse else [])
        others = [*self.targets, self.weight, self.group]
        taken.update(column.name for column in [*self.inputs, *others] if column)
        while wanted in taken:
            wanted += "_"
        return wanted

    def one_for_each_row(self, name: str, cells: Any) -> Any:
        cells = np.asarray(cells)
        if cells.shape != (self.rows,):
            raise Error(f"{name} has the shape {cells.shape}, but X has {self.rows} rows")
        return cells


def is_pandas(rows: Any) -> bool:
    return hasattr(rows, "columns") and hasattr(rows, "iloc")


def spelling(cell: Any) -> str:
    """As in a file, where a whole number has no point."""
    if isinstance(cell, (float, np.floating)) and float(cell).is_integer():
        return str(int(cell))
    return cell.decode() if isinstance(cell, bytes) else str(cell)


def label_column(name: str, codes: Any, distinct: Sequence[Any]) -> Column:
    """A code of -1 is a gap, and so is an empty text. Cells of one spelling share a label."""
    labels: dict[str, int] = {}
    indices = [labels.setdefault(text, len(labels)) if text else np.nan
               for text in map(spelling, distinct)]
    "".join(labels).encode()  # which fails unless they are Unicode
    return Column(name, floats([*indices, np.nan])[codes], list(labels))


def time_column(name: str, times: Any, has_zone: bool = False) -> Column:
    seconds = (times - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    return Column(name, floats(seconds), is_time=True, has_zone=has_zone)


def object_column(name: str, cells: Any) -> Column:
    """Numbers if all cells are, and else labels."""
    distinct: dict[Any, int] = {}
    codes = [distinct.setdefault(cell, len(distinct)) for cell in cells]
    known = [cell for cell in distinct if not is_gap(cell)]
    if known and all(isinstance(cell, datetime.timedelta) for cell in known):
        seconds = [np.nan if is_gap(cell) else cell.total_seconds() for cell in distinct]
        return Column(name, floats(seconds)[codes], is_duration=True)
    if all(isinstance(cell, numbers.Number) and not isinstance(cell, bool) for cell in known):
        return Column(name, floats([np.nan if is_gap(cell) else cell for cell in distinct])[codes])
    column = label_column(name, codes, ["" if is_gap(cell) else cell for cell in distinct])
    column.guesses_type = True
    return column


def array_column(name: str, cells: Any) -> Column:
    kind = cells.dtype.kind
    if kind in "biuf":
        return Column(name, floats(cells))
    if kind == "M":
        return time_column(name, cells)
    if kind == "m":
        return Column(name, floats(cells / np.timedelta64(1, "s")), is_duration=True)
    if kind == "c":
        raise Error(f"Complex data not supported: column '{name}' has complex numbers")
    return object_column(name, cells)


def series_column(name: str, series: Any) -> Column:
    dtype = series.dtype
    if hasattr(dtype, "pyarrow_dtype"):
        import pyarrow
        return ArrowFrame(pyarrow.table({name: series})).column(0, name)
    if getattr(dtype, "tz", None) is not None:
        return time_column(name, series.dt.tz_convert(None).to_numpy(), has_zone=True)
    if dtype.kind in "Mmc":
        return array_column(name, series.to_numpy())
    if dtype.kind in "iuf":
        is_nullable = not isinstance(dtype, np.dtype)
        cells = series.to_numpy(np.float64, na_value=np.nan) if is_nullable else series.to_numpy()
        column = Column(name, floats(cells), guesses_use=dtype.kind != "f")
        # A float cannot tell longer codes from their neighbours.
        if dtype.kind == "f" or not (np.abs(column.values) >= FIRST_INEXACT).any():
            return column
        series = series.astype("string")
    codes, distinct = series.factorize()
    if dtype.name == "category":
        return label_column(name, codes, distinct)
    column = object_column(name, list(distinct))
    column.values = np.append(column.values, np.nan)[codes]
    column.guesses_use = column.labels is not None
    return column


def converted(convert: Callable[[str, Any], Column], name: str, cells: Any) -> Column:
    """Adds the column's name to what a bad cell raises."""
    try:
        return convert(name, cells)
    except TypeError as error:
        message = f"in column '{name}', each argument must be a string or a number: {error}"
        raise TypeError(message) from None
    except (OverflowError, UnicodeError) as error:
        raise Error(f"column '{name}' has a bad cell: {error}") from None


def matrix_of(rows: Any) -> Any:
    """A frame, a sparse matrix or an array, with at least one row and one column."""
    if isinstance(rows, ArrowFrame):
        return rows
    if isinstance(rows, np.ma.MaskedArray):
        rows = np.where(rows.mask, None, rows.data.astype(object))
    if hasattr(rows, "__arrow_c_stream__") and not hasattr(rows, "iloc"):
        rows = ArrowFrame(rows)
    elif not is_pandas(rows) and not sparse.issparse(rows):
        if hasattr(rows, "columns"):
            raise Error(f"X is a {type(rows).__name__} without Arrow's C stream interface; collect "
                        "it, upgrade its library, or convert it to pandas")
        is_plain_list = isinstance(rows, (list, tuple))
        array = np.asarray(rows)
        # NumPy would make text of the numbers in a list that also has text.
        rows = np.array(rows, dtype=object) if is_plain_list and array.dtype.kind in "US" else array
    if len(rows.shape) != 2:
        raise Error(f"X must have 2 dimensions, and has {len(rows.shape)}. Reshape your data, "
                    "with X.reshape(-1, 1) for one column or X.reshape(1, -1) for one row.")
    for count, unit in zip(rows.shape, ["sample(s)", "feature(s)"]):
        if count == 0:
            raise Error(f"X has 0 {unit} (shape={rows.shape}) while a minimum of 1 is required.")
    return rows


def few_rows_of(matrix: Any) -> list[list[Any]] | None:
    """The cells of a small frame or array, as Python's own objects."""
    if matrix.shape[0] > FEW_ROWS or not (is_pandas(matrix) or type(matrix) is np.ndarray):
        return None
    dtypes = matrix.dtypes.tolist() if is_pandas(matrix) else [matrix.dtype]
    # Times may come out as whole numbers, an array's booleans are numbers, and sparse columns warn.
    kinds = "biufO" if is_pandas(matrix) else "iufO"
    if any(dtype.kind not in kinds or hasattr(dtype, "fill_value") for dtype in dtypes):
        return None
    rows: list[list[Any]] = (matrix.to_numpy(object) if is_pandas(matrix) else matrix).tolist()
    return rows


def names_of(matrix: Any) -> list[str] | None:
    """A frame's, unless they are all numbers."""
    names = matrix.columns.tolist() if is_pandas(matrix) else getattr(matrix, "columns", [])
    if all(isinstance(name, numbers.Number) for name in names):
        return None
    return [str(name) for name in names]


def target_columns(y: Any, wanted: Sequence[str]) -> list[tuple[str, Any]]:
    """The name and the cells of each target. Wanted ones are found by name, or else by place."""
    columns = columns_of_y(y)
    if wanted and len(wanted) != len(columns):
        raise Error(f"y has {len(columns)} columns, and must have {len(wanted)}")
    by_name = dict(columns)
    if len(wanted) < 2 or not hasattr(y, "columns") or not by_name.keys() & set(wanted):
        return columns
    for name in set(wanted) - by_name.keys():
        raise Error(f"y lacks the column '{name}'")
    return [(name, by_name[name]) for name in wanted]


def columns_of_y(y: Any) -> list[tuple[str, Any]]:
    if y is None:
        raise Error("lasius requires y to be passed, but the target y is None")
    cells = np.asarray(y.toarray() if sparse.issparse(y) else y)
    if cells.ndim != 2 or cells.shape[1] < 2:
        name = getattr(y, "name", None)
        return [(name if name and isinstance(name, str) else "y", unboxed(column_or_1d(cells)))]
    names = getattr(y, "column_names", None) or names_of(y)
    return [(names[place] if names else f"y{place + 1}",
             unboxed(np.asarray(y.iloc[:, place]) if is_pandas(y) else cells[:, place]))
            for place in range(cells.shape[1])]


def unboxed(cells: Any) -> Any:
    """pandas's nullable numbers and booleans come as objects."""
    is_boxed = cells.dtype == object and not any(isinstance(cell, str) for cell in cells)
    return np.array(cells.tolist()) if is_boxed else cells


def table_of(matrix: Any, places: Sequence[int], names: list[str]) -> Table:
    """The columns at these places, under these names."""
    table = Table(matrix.shape[0])
    if sparse.issparse(matrix):
        rows = sparse.csr_matrix(matrix)[:, places]
        rows.sum_duplicates()
        table.sparse = SparseRows(names, rows.indptr.astype(np.int64),
                                  rows.indices.astype(np.int64), floats(rows.data))
    elif isinstance(matrix, ArrowFrame):
        table.inputs = [matrix.column(at, name) for at, name in zip(places, names)]
    elif is_pandas(matrix):
        series = [cells for _, cells in matrix.items()]
        table.inputs = [converted(series_column, name, series[at])
                        for at, name in zip(places, names)]
    else:
        by_column = np.asfortranarray(matrix)
        table.inputs = [converted(array_column, name, by_column[:, at])
                        for at, name in zip(places, names)]
    return table
