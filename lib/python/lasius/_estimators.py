"""The models for tables, as estimators of scikit-learn."""
import numbers
import os
import textwrap
from collections import Counter
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any, Sequence, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from lasius import _core, _tables
from lasius._core import Error
from lasius._options import plain
from lasius._reporting import progress_bar, warn
from lasius._tables import Column, Table

Self = TypeVar("Self", bound="Estimator")

GAPS_IN_TARGET = "y has gaps, such as NaN; leave those rows out"

TABLE_OPTIONS = ["order", "ignore", "categorical", "numeric", "missing", "decimal", "date_order"]

# Those that the command lacks, or has under another name.
OWN_HELP = {
    "class_weight": '"balanced", or a dict that says how much each class\'s rows count',
    "threshold": "Predict the positive class wherever its probability is at least this",
    "checkpoint": "A file for the state of a search for designs",
    "resume": "Whether to go on from the checkpoint, with the same rows and seed",
    "random_state": "The seed, a RandomState or None. A seed gives one model at any thread count",
    "progress": "Whether to show a progress bar, which needs tqdm",
}

ATTRIBUTES = """
    Attributes
    ----------
    validation_ : dict
        Scores of single folds on the rows that they did not train on, if its "held_out" is true.
        Where X has ids that repeat, or dates, "unseen_groups" or "latest_rows" has the same scores
        on a split by that column.
    members_ : dict
        The share of each kind in the model: "dense" and "lookup" networks, and "trees".
    designs_ : list of dict
        Those that a search chose: each one's share, networks, hidden layers and use of the columns.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only if X had names.
"""


@dataclass(frozen=True)
class Effect:
    """What one column does in a model."""

    column: str
    importance: float
    """The mean rise in the log loss, or the RMSE, when the column's cells are shuffled."""
    spread: float
    """The standard deviation of that rise."""
    values: list[Any]
    """Quantiles of its numbers or times, or its commonest labels."""
    answers: Any
    """For each of those, the mean probabilities or the mean prediction if all rows had it."""


def unnamed_columns(count: int) -> list[str]:
    return [f"x{number}" for number in range(1, count + 1)]


def documented(estimator: type[Self]) -> type[Self]:
    """Lists the parameters in the docstring, with the help that the command has for them."""
    declared = {name: (f" : {form}", text) for name, form, text in _core.declared_options()}
    lines = ["Parameters", "----------"]
    for field in fields(estimator):
        form, text = declared.get(field.name) or ("", OWN_HELP[field.name])
        lines += [field.name + form, textwrap.indent(text, "    ")]
    parameters = textwrap.indent("\n".join(lines), "    ")
    estimator.__doc__ = f"{estimator.__doc__}\n{parameters}\n{ATTRIBUTES}"
    return estimator


@dataclass(kw_only=True, repr=False, eq=False)
class Estimator(BaseEstimator):  # type: ignore[misc]
    """What classifiers and regressors share."""

    effort: str | None = None
    learners: Sequence[str] | str | None = None
    method: str | None = None
    recipe: str | None = None
    hidden: Sequence[int] | None = None
    activation: str | None = None
    loss: str | None = None
    scaling: str | None = None
    decay: Sequence[float] | float | None = None
    validation_folds: int | None = None
    networks: int | None = None
    designs: int | None = None
    designer: str | None = None
    max_weights: int | None = None
    design_from: str | PathLike[str] | None = None
    checkpoint: str | PathLike[str] | None = None
    resume: bool = False
    order: str | None = None
    ignore: Sequence[str] | None = None
    categorical: Sequence[str] | None = None
    numeric: Sequence[str] | None = None
    missing: Sequence[Any] | None = None
    decimal: str | None = None
    date_order: str | None = None
    time_limit: float | None = None
    max_generations: int | None = None
    max_evaluations: int | None = None
    stall: int | None = None
    random_state: Any = 0
    threads: int | None = None
    progress: bool = False

    def fit(self: Self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None,
            start: "Estimator | None" = None) -> Self:
        """Trains on an array, a sparse matrix, or a frame of pandas, polars or Arrow.

        A frame may have text, categories, dates and gaps. A row of weight 2 counts twice in the
        loss. Rows of one group stay on one side of every split for validation. With a fitted
        estimator as the start, it goes on from that one's model, as the command's --from does.
        """
        matrix = _tables.matrix_of(X)
        names = _tables.names_of(matrix)
        columns = names or unnamed_columns(matrix.shape[1])
        if start is None:
            table = _tables.table_of(matrix, range(len(columns)), columns)
        else:
            table = start._table_for(X)
        table.options = self._table_options()
        for option in ["order", "ignore", "categorical", "numeric"]:
            for name in set(np.ravel(table.options.get(option, []))) - set(columns):
                raise Error(f"{option} has '{name}', but X has no such column")
        model = start._model if start else None
        targets = self._add_target(table, y, sample_weight, model.target() if model else "")
        if groups is not None:
            cells = table.one_for_each_row("groups", groups)
            places: dict[Any, int] = {}
            codes = [np.nan if _tables.is_gap(group) else places.setdefault(group, len(places))
                     for group in cells.tolist()]
            table.group = Column(table.free_name("group"), _tables.floats(codes))
        with progress_bar(self.progress, "generations") as show:
            model, self.validation_ = _core.train(table, self._options(targets), model, show)
        self._adopt(model, columns, names is not None, targets)
        return self

    def explain(self, X: Any, y: Any, sample_weight: Any = None, repeats: int = 5,
                rows: int | None = None) -> list[Effect]:
        """Each column's importance and effect, the most important first.

        At best, the rows are ones that the model was not trained on. A sample of at most this many
        rows is used.
        """
        table = self._table_for(X)
        self._add_target(table, y, sample_weight, self._model.target())
        options = plain(seed=self.random_state, threads=self.threads, repeats=repeats, rows=rows)
        effects = []
        for column, rise, spread, values, answers, is_time in self._model.explain(table, options):
            if is_time:
                values = [np.datetime64(round(seconds), "s") for seconds in values]
            effects.append(Effect(column, rise, spread, values, self._arranged(np.array(answers))))
        return effects

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a file for lasius.load, the lasius command and the C++ library."""
        check_is_fitted(self)
        self._model.save(path)

    def export_c(self, *, name: str = "model") -> str:
        """The text of a C99 header, whose symbols begin with the name."""
        check_is_fitted(self)
        return self._model.export_c(name).decode()

    def export_onnx(self, *, name: str = "model") -> bytes:
        """The bytes of an ONNX model, whose graph has the name."""
        check_is_fitted(self)
        return self._model.export_onnx(name)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same, before scikit-learn 1.6."""
        return {"allow_nan": True}

    def _target_column(self, name: str, targets: Any) -> Column:
        raise NotImplementedError

    def _arranged(self, outputs: Any) -> Any:
        """From the model's outputs for some rows to the estimator's."""
        raise NotImplementedError

    def _add_target(self, table: Table, y: Any, sample_weight: Any, name: str = "") -> Any:
        """Returns y as an array."""
        if y is None:
            raise Error("lasius requires y to be passed, but the target y is None")
        own_name = getattr(y, "name", None)
        name = name or table.free_name(own_name if own_name and isinstance(own_name, str) else "y")
        targets = table.one_for_each_row("y", column_or_1d(np.asarray(y), warn=True))
        is_boxed = targets.dtype == object and not any(isinstance(cell, str) for cell in targets)
        if is_boxed:  # as pandas's nullable numbers and booleans are
            targets = np.array(targets.tolist())
        table.target = self._target_column(name, targets)
        if np.isnan(table.target.values).any():
            raise Error(GAPS_IN_TARGET)
        if sample_weight is not None:
            weights = table.one_for_each_row("sample_weight", sample_weight)
            table.weight = Column(table.free_name("weight"), _tables.floats(weights))
            if not table.weight.values.any():
                raise Error("every sample_weight is zero")
        return targets

    def _options(self, targets: Any) -> dict[str, Any]:
        return plain(**{**self.get_params(), "random_state": None}, seed=self.random_state)

    def _table_options(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in TABLE_OPTIONS}
        for name in ["ignore", "categorical", "numeric", "missing"]:
            if isinstance(given[name], str):  # one name, even if it has a comma
                given[name] = [given[name]]
        return plain(**given)

    def _adopt(self, model: _core.Model, columns: list[str], has_names: bool, targets: Any) -> None:
        self._model = model
        self._columns = columns  # Those of X in training, with any that were left out.
        self.designs_ = model.designs()
        self.members_ = dict(model.members())
        self.n_features_in_ = len(columns)
        if has_names:
            self.feature_names_in_ = np.array(columns, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _table_for(self, X: Any) -> Table:
        """Columns are found by name where X and the model both have names, and else by place."""
        check_is_fitted(self)
        matrix = _tables.matrix_of(X)
        inputs = self._model.inputs()
        names = _tables.names_of(matrix)
        has_own_names = hasattr(self, "feature_names_in_")
        has_new_names = names is not None and not has_own_names and not set(inputs) <= set(names)
        if has_new_names:
            names = None
        if names is None and matrix.shape[1] != self.n_features_in_:
            raise Error(f"X has {matrix.shape[1]} features, but {type(self).__name__} is "
                        f"expecting {self.n_features_in_} features as input.")
        if names is None and has_own_names:
            warn("no-names", "X has no column names, so its columns are taken in the trained order")
        if has_new_names:
            warn("no-names", "the model has no column names, so X's columns are taken by position")
        columns = names or self._columns
        unused = set(self._model.unused_columns())
        counts = Counter(columns)
        places = {}
        for name, place in zip(inputs, self._model.find_inputs(columns)):
            if name in unused:
                continue
            if place is None:
                raise Error(f"the column '{name}' is missing")
            if counts[columns[place]] > 1:
                raise Error(f"two columns are named '{name}'")
            places[name] = place
        table = _tables.table_of(matrix, list(places.values()), list(places))
        table.options = plain(date_order=self.date_order, decimal=self.decimal)
        if not places:
            table.inputs = [Column(inputs[0], np.full(table.rows, np.nan))]
        return table

    def _answers(self, X: Any, **options: Any) -> dict[str, Any]:
        table = self._table_for(X)
        answers = self._model.predict(table, plain(threads=self.threads, **options))
        return {name: np.frombuffer(cells) for name, cells in answers.items()}


@documented
@dataclass(kw_only=True, repr=False, eq=False)
class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """Networks and trees that predict a class, and need no tuning, scaling or encoding.

    A parameter that is None follows the table. Lists may be Python's, and costs has the order of
    classes_.
    """

    metric: str = "loss"
    costs: Any = None
    positive: Any = None
    class_weight: dict[Any, float] | str | None = None
    threshold: float | None = None

    def predict_proba(self, X: Any) -> Any:
        """For each row, the probability of each of classes_."""
        return self._arranged(self._answers(X)["probabilities"])

    def predict(self, X: Any) -> Any:
        """The likeliest class of each row, unless there is a threshold."""
        chosen = self._answers(X, threshold=self.threshold)["values"].astype(int)
        return self.classes_[chosen]

    def _target_column(self, name: str, targets: Any) -> Column:
        classes = sorted_classes(targets)
        if any(isinstance(cell, numbers.Number) for cell in classes):
            check_classification_targets(targets)
        places = {cell: place for place, cell in enumerate(classes)}
        codes = _tables.floats([places[cell] for cell in targets.tolist()])
        return Column(name, codes, [class_label(cell) for cell in classes],
                      is_text=isinstance(classes[0], str))

    def _options(self, targets: Any) -> dict[str, Any]:
        """Classes are found by equality, so that 1 also stands for True and for 1.0."""
        options = super()._options(targets)
        options["class_weights"] = options.get("class_weight")
        if self.positive is None and not isinstance(self.class_weight, dict):
            return options
        labels = {cell: class_label(cell) for cell in sorted_classes(targets)}
        if self.positive is not None:
            options["positive"] = labels.get(self.positive, class_label(self.positive))
        if isinstance(self.class_weight, dict):
            # As in scikit-learn, a weight may be for an absent class if all others have theirs.
            is_complete = labels.keys() <= self.class_weight.keys()
            options["class_weights"] = [f"{labels.get(key, class_label(key))}={weight}"
                                        for key, weight in self.class_weight.items()
                                        if key in labels or not is_complete]
        return options

    def _adopt(self, model: _core.Model, columns: list[str], has_names: bool, targets: Any) -> None:
        super()._adopt(model, columns, has_names, targets)
        own = [] if targets is None else sorted_classes(targets)
        are_all = [class_label(cell) for cell in own] == model.classes()
        self.classes_ = np.array(own, dtype=targets.dtype) if are_all else classes_of(model)

    def _arranged(self, outputs: Any) -> Any:
        return outputs.reshape(-1, len(self.classes_))


@documented
@dataclass(kw_only=True, repr=False, eq=False)
class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    """Networks and trees that predict a number, and need no tuning, scaling or encoding.

    A parameter that is None follows the table. Lists may be Python's.
    """

    def predict(self, X: Any) -> Any:
        """The number for each row."""
        return self._answers(X)["values"]

    def predict_interval(self, X: Any, level: float = 0.9) -> Any:
        """For each row, a lower and an upper bound that hold this share of the targets."""
        answers = self._answers(X, interval=level)
        return np.column_stack([answers["lower"], answers["upper"]])

    def _target_column(self, name: str, targets: Any) -> Column:
        column = _tables.array_column(name, targets)
        if column.labels is not None or column.is_time:
            raise Error("y must hold numbers; a Classifier takes labels")
        return column

    def _arranged(self, outputs: Any) -> Any:
        return outputs.ravel()


def sorted_classes(targets: Any) -> list[Any]:
    classes = set(targets.tolist())
    if any(_tables.is_gap(cell) or cell == "" for cell in classes):
        raise Error(GAPS_IN_TARGET)
    try:
        return sorted(classes)
    except TypeError:
        raise Error("y mixes text and numbers") from None


def class_label(cell: Any) -> str:
    """As pandas writes it to a file."""
    return cell.decode() if isinstance(cell, bytes) else str(cell)


def classes_of(model: _core.Model) -> Any:
    labels = model.classes()
    class_type = model.class_type()
    if class_type == "text":
        return np.array(labels, dtype=object)
    if class_type == "boolean":
        return np.array([label.lower() == "true" for label in labels])
    return np.array([int(label) if class_type == "integer" else float(label) for label in labels])


def load(path: str | PathLike[str]) -> Classifier | Regressor:
    """Opens a model that Python, the lasius command or the C++ library has saved.

    The estimator is ready to predict. Its parameters are the defaults, and it has no validation_.
    Classes keep their order, and are text, integers, floats or booleans as they were. Those from a
    CSV file are numbers or booleans if they all spell those.
    """
    os.stat(path)  # which raises FileNotFoundError
    model = _core.Model.load(path)
    inputs = model.inputs()
    estimator = Classifier() if model.classes() else Regressor()
    has_names = inputs != unnamed_columns(len(inputs))
    estimator._adopt(model, inputs, has_names, targets=None)
    return estimator
