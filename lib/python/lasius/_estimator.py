"""What classifiers and regressors share."""
import functools
import inspect
import numbers
import os
import textwrap
from collections import Counter
from dataclasses import dataclass, fields
from os import PathLike
from typing import Any, Callable, Sequence, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_is_fitted

from lasius import _core, _tables
from lasius._cells import floats, is_gap
from lasius._core import Error
from lasius._options import plain
from lasius._report import Report
from lasius._reporting import progress_bar, warn
from lasius._tables import Column, Table

Self = TypeVar("Self", bound="Estimator")
Method = TypeVar("Method", bound=Callable[..., Any])

GAPS_IN_TARGET = "y has gaps, such as NaN; leave those rows out"

TABLE_OPTIONS = ["order", "ignore", "categorical", "numeric", "text", "missing", "decimal",
                 "date_order"]

# What a model keeps when it goes on.
BUILT_IN = {"effort", "learners", "hidden", "activation", "scaling", "networks", "designs",
            "max_weights", "design_from", "checkpoint", "resume"}

# Those that the command lacks, or has under another name.
OWN_HELP = {
    "class_weight": '"balanced", or a dict that says how much each class\'s rows count',
    "threshold": "Predict the positive class wherever its probability is at least this",
    "checkpoint": "A file for the state of a search for designs",
    "resume": "Whether to go on from the checkpoint, with the same rows and seed",
    "random_state": "The seed, a RandomState or None. A seed gives one model at any thread count",
    "n_jobs": "As threads, and -1 for all cores",
    "warm_start": "Whether fit goes on from the fitted model, with rows that it has not seen",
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
    estimators_ : list
        Only with several targets: an estimator for each, which has its validation_. Then predict
        gives a column for each target, and the other methods a list.
    feature_importances_ : ndarray
        Each column's share of the absolute contributions, on the model's made-up background.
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


def for_each_target(combine: Callable[[list[Any]], Any]) -> Callable[[Method], Method]:
    """With several targets, the method runs on the estimator of each, with its column of y."""
    def decorate(method: Any) -> Any:
        @functools.wraps(method)
        def call(self: Any, *arguments: Any, **named: Any) -> Any:
            if not hasattr(self, "estimators_"):
                return method(self, *arguments, **named)
            given = inspect.signature(method).bind(self, *arguments, **named).arguments
            names = [own._model.target() for own in self.estimators_]
            columns = [] if given.get("y") is None else _tables.target_columns(given["y"], names)
            answers = []
            for place, own in enumerate(self.estimators_):
                own.set_params(**self.get_params())
                own_y = {"y": columns[place][1]} if columns else {}
                answers.append(method(**{**given, **own_y, "self": own}))
            return combine(answers)
        return call
    return decorate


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
    """A model for tables, as an estimator of scikit-learn."""

    effort: str | None = None
    learners: Sequence[str] | str | None = None
    increasing: Sequence[str] | str | None = None
    decreasing: Sequence[str] | str | None = None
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
    text: Sequence[str] | None = None
    missing: Sequence[Any] | None = None
    decimal: str | None = None
    date_order: str | None = None
    time_limit: float | None = None
    max_generations: int | None = None
    max_evaluations: int | None = None
    stall: int | None = None
    random_state: Any = 0
    threads: int | None = None
    n_jobs: int | None = None
    warm_start: bool = False
    progress: bool = False

    def fit(self: Self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None,
            start: "Estimator | None" = None, eval_set: Any = None) -> Self:
        """Trains on an array, a sparse matrix, or a frame of pandas, polars or Arrow.

        A frame may have text, categories, dates and gaps. A row of weight 2 counts twice in the
        loss. Rows of one group stay on one side of every split for validation. With a fitted
        estimator as the start, it goes on from that one's model, as the command's --from does.
        eval_set is a pair (X, y) to validate on, in place of folds, or a list of one such pair.
        A y with several columns gives a model for each, in estimators_.
        """
        is_warm = start is None and self.warm_start and self.__sklearn_is_fitted__()
        if is_warm:
            start = self
        if start is not None and len(start._by_target()) > 1:
            raise Error("start and warm_start cannot be used with several targets")
        matrix = _tables.matrix_of(X)
        names = _tables.names_of(matrix)
        columns = names or unnamed_columns(matrix.shape[1])
        if start is None:
            table = _tables.table_of(matrix, range(len(columns)), columns)
        else:
            table = start._table_for(X)
        table.options = self._table_options()
        for option in ["order", "ignore", "categorical", "numeric", "text"]:
            for name in set(np.ravel(table.options.get(option, []))) - set(columns):
                raise Error(f"{option} has '{name}', but X has no such column"
                            + ("" if names else "; an array's are x1, x2 and so on"))
        model = start._model if start else None
        targets = self._add_targets(table, y, sample_weight, [model.target()] if model else [])
        if groups is not None:
            cells = table.one_for_each_row("groups", groups)
            places: dict[Any, int] = {}
            codes = [np.nan if is_gap(group) else places.setdefault(group, len(places))
                     for group in cells.tolist()]
            table.group = Column(table.free_name("group"), floats(codes))
        validation = None if eval_set is None else self._validation_table(eval_set, table, columns)
        options = {**self._options(targets), "recipe_text": " ".join(repr(self).split())}
        if is_warm:
            options = {name: value for name, value in options.items() if name not in BUILT_IN}
        with progress_bar(self.progress, "generations") as show:
            model, scores, pages = _core.train(table, validation, options, model, show)
        self._adopt(model, columns, names is not None, targets)
        for own, score, page in zip(self._by_target(), scores, pages):
            own.validation_, own._page = score, page
        return self

    @for_each_target(list)
    def explain(self, X: Any, y: Any, sample_weight: Any = None, repeats: int = 5,
                rows: int | None = None) -> list[Effect]:
        """Each column's importance and effect, the most important first.

        At best, the rows are ones that the model was not trained on. A sample of at most this many
        rows is used.
        """
        table = self._table_for(X)
        self._add_targets(table, y, sample_weight, [self._model.target()])
        options = plain(seed=self.random_state, threads=self._threads(), repeats=repeats, rows=rows)
        effects = []
        for column, rise, spread, values, answers, is_time in self._model.explain(table, options):
            if is_time:
                values = [np.datetime64(round(seconds), "s") for seconds in values]
            effects.append(Effect(column, rise, spread, values, self._arranged(np.array(answers))))
        return effects

    @for_each_target(list)
    def contributions(self, X: Any, background: Any = None) -> Any:
        """Shapley values: a column for each of X's in training, and then one for the base.

        Each row sums to its prediction, or to the probability of the positive class. With no such
        class among many, it sums to that of the predicted one. The base is the mean answer on the
        background, which by default is made up from the training columns.
        """
        answers = self._answers(X, background, contributions=True)
        by_input = answers["contributions"].reshape(len(answers["bases"]), -1)
        return np.column_stack([self._by_column(by_input), answers["bases"]])

    @property
    def feature_importances_(self) -> Any:
        """Each column's share of the absolute contributions."""
        check_is_fitted(self)
        shares = [own.importances(self._threads() or 0) for own in self._model.by_target()]
        return self._by_column(np.array(shares)).mean(axis=0)

    @for_each_target(list)
    def report(self, X: Any = None, y: Any = None) -> Report:
        """A page of plots: of the training, of the reasons for X, or with y of the scores too."""
        check_is_fitted(self)
        if X is None:
            if self._page is None:
                raise Error("a model from a file has no report of its training; give X")
            return Report(self._page)
        table = self._table_for(X)
        if y is not None:
            self._add_targets(table, y, None, [self._model.target()])
        options = plain(seed=self.random_state, threads=self._threads(), recipe_text=repr(self))
        return Report(self._model.report(table, options))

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
        tags.target_tags.multi_output = True
        if tags.classifier_tags:
            tags.classifier_tags.multi_label = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same, before scikit-learn 1.6."""
        return {"allow_nan": True, "multioutput": True}

    def _target_column(self, name: str, targets: Any) -> Column:
        raise NotImplementedError

    def _arranged(self, outputs: Any) -> Any:
        """From the model's outputs for some rows to the estimator's."""
        raise NotImplementedError

    def _add_targets(self, table: Table, y: Any, sample_weight: Any,
                     names: Sequence[str] = ()) -> list[Any]:
        """Returns each of y's columns as an array."""
        columns = _tables.target_columns(y, names)
        for place, (own_name, cells) in enumerate(columns):
            name = names[place] if names else table.free_name(own_name)
            table.targets.append(self._target_column(name, table.one_for_each_row("y", cells)))
            if len(columns) == 1 and np.isnan(table.targets[-1].values).any():
                raise Error(GAPS_IN_TARGET)
        if sample_weight is not None:
            weights = table.one_for_each_row("sample_weight", sample_weight)
            table.weight = Column(table.free_name("weight"), floats(weights))
            if not table.weight.values.any():
                raise Error("every sample_weight is zero")
        return [cells for _, cells in columns]

    def _validation_table(self, eval_set: Any, training: Table, columns: list[str]) -> Table:
        """Its columns are found by name where it has names, and else by place."""
        pair = eval_set[0] if len(eval_set) == 1 else eval_set
        if len(pair) != 2 or isinstance(pair[0], tuple):
            raise Error("eval_set must be one pair (X, y)")
        matrix = _tables.matrix_of(pair[0])
        names = _tables.names_of(matrix) or columns[:matrix.shape[1]]
        if matrix.shape[1] > len(names):
            raise Error(f"eval_set has {matrix.shape[1]} columns, and X has {len(columns)}")
        table = _tables.table_of(matrix, range(len(names)), names)
        table.options = plain(date_order=self.date_order, decimal=self.decimal)
        self._add_targets(table, pair[1], None, [target.name for target in training.targets])
        return table

    def _threads(self) -> int | None:
        if self.threads is not None and self.n_jobs is not None:
            raise Error("give threads or n_jobs, not both")
        if self.n_jobs is None or self.n_jobs >= 0:
            return self.threads or self.n_jobs
        return max((os.cpu_count() or 1) + 1 + self.n_jobs, 1)  # as joblib counts

    def _options(self, targets: list[Any]) -> dict[str, Any]:
        given: dict[str, Any] = {**self.get_params(), "random_state": None,
                                 "threads": self._threads()}
        for name in ["increasing", "decreasing", "exposure"]:
            if any(isinstance(cell, numbers.Number) for cell in np.ravel(given.get(name))):
                raise Error(f"{name} takes names, which for an array are x1, x2 and so on")
        for name in ["increasing", "decreasing"]:
            if isinstance(given[name], str):  # one name, even if it has a comma
                given[name] = [given[name]]
        return plain(**given, seed=self.random_state)

    def _table_options(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in TABLE_OPTIONS}
        for name in ["ignore", "categorical", "numeric", "text", "missing"]:
            if isinstance(given[name], str):  # one name, even if it has a comma
                given[name] = [given[name]]
        return plain(**given)

    def _adopt(self, model: _core.Model, columns: list[str], has_names: bool,
               targets: list[Any]) -> None:
        """Without targets, classes have the types that the model has kept."""
        for name in ["estimators_", "validation_", "feature_names_in_"]:
            self.__dict__.pop(name, None)
        if len(model.by_target()) > 1:
            self.estimators_ = [clone(self) for _ in model.by_target()]
            for place, (own, part) in enumerate(zip(self.estimators_, model.by_target())):
                own._adopt(part, columns, has_names, targets[place:place + 1])
        self._model = model
        self._page: str | None = None
        self._columns = columns  # Those of X in training, with any that were left out.
        self.designs_ = model.designs()
        self.members_ = dict(model.members())
        self.n_features_in_ = len(columns)
        if has_names:
            self.feature_names_in_ = np.array(columns, dtype=object)

    def _by_target(self) -> list[Any]:
        return getattr(self, "estimators_", [self])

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
        places: dict[str, int] = {}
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

    def _by_column(self, by_input: Any) -> Any:
        """With zeros for the columns that were left out."""
        places = self._model.find_inputs(self._columns)
        found = [place for place in places if place is not None]
        spread = np.zeros((len(by_input), len(self._columns)))
        spread[:, found] = by_input[:, [place is not None for place in places]]
        return spread

    def _plain_answers(self, matrix: Any, options: dict[str, Any]) -> dict[str, bytearray] | None:
        """Those for a few rows of numbers and known labels, which need no table. Else None."""
        names = _tables.names_of(matrix)
        if hasattr(self, "feature_names_in_"):
            fits = names is not None and len(set(names)) == len(names)
        else:
            fits = names is None and matrix.shape[1] == self.n_features_in_
        rows = _tables.few_rows_of(matrix) if fits else None
        return self._model.predict_plain(names or self._columns, rows, options) if rows else None

    def _answers(self, X: Any, background: Any = None, **given: Any) -> dict[str, Any]:
        check_is_fitted(self)
        matrix = _tables.matrix_of(X)
        options = plain(threads=self._threads(), **given)
        answers = None if "contributions" in options else self._plain_answers(matrix, options)
        if answers is None:
            compared = None if background is None else self._table_for(background)
            answers = self._model.predict(self._table_for(matrix), compared, options)
        return {name: np.frombuffer(cells) for name, cells in answers.items()}
