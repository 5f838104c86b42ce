"""The estimators for classes and for numbers."""
import numbers
import os
from dataclasses import dataclass
from os import PathLike
from typing import Any, Sequence

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets

from lasius import _core, _tables
from lasius._cells import floats, is_gap
from lasius._core import Error
from lasius._estimator import (GAPS_IN_TARGET, Estimator, documented, for_each_target,
                               unnamed_columns)
from lasius._tables import Column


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

    @for_each_target(list)
    def predict_proba(self, X: Any) -> Any:
        """For each row, the probability of each of classes_."""
        return self._arranged(self._answers(X)["probabilities"])

    @for_each_target(np.column_stack)
    def predict(self, X: Any) -> Any:
        """The likeliest class of each row, unless there is a threshold."""
        chosen = self._answers(X, threshold=self.threshold)["values"].astype(int)
        return self.classes_[chosen]

    def _target_column(self, name: str, targets: Any) -> Column:
        classes = sorted_classes(targets)
        if not classes:
            raise Error(GAPS_IN_TARGET)
        if any(isinstance(cell, numbers.Number) for cell in classes):
            try:
                check_classification_targets(np.array(classes))
            except ValueError as error:
                raise Error(f"{error} A Regressor predicts numbers.") from None
        places = {cell: place for place, cell in enumerate(classes)}
        codes = floats([places.get(cell, np.nan) for cell in targets.tolist()])
        return Column(name, codes, [class_label(cell) for cell in classes],
                      is_text=isinstance(classes[0], str))

    def _options(self, targets: list[Any]) -> dict[str, Any]:
        """Classes are found by equality, so that 1 also stands for True and for 1.0."""
        options = super()._options(targets)
        options["class_weights"] = options.get("class_weight")
        if self.positive is None and not isinstance(self.class_weight, dict):
            return options
        labels = {cell: class_label(cell) for own in targets for cell in sorted_classes(own)}
        if self.positive is not None:
            options["positive"] = labels.get(self.positive, class_label(self.positive))
        if isinstance(self.class_weight, dict):
            # As in scikit-learn, a weight may be for an absent class if all others have theirs.
            is_complete = labels.keys() <= self.class_weight.keys()
            options["class_weights"] = [f"{labels.get(key, class_label(key))}={weight}"
                                        for key, weight in self.class_weight.items()
                                        if key in labels or not is_complete]
        return options

    def _adopt(self, model: _core.Model, columns: list[str], has_names: bool,
               targets: list[Any]) -> None:
        super()._adopt(model, columns, has_names, targets)
        if hasattr(self, "estimators_"):
            self.classes_: Any = [own.classes_ for own in self.estimators_]
            return
        own = sorted_classes(targets[0]) if targets else []
        are_all = [class_label(cell) for cell in own] == model.classes()
        self.classes_ = np.array(own, dtype=targets[0].dtype) if are_all else classes_of(model)

    def _arranged(self, outputs: Any) -> Any:
        return outputs.reshape(-1, len(self.classes_))


@documented
@dataclass(kw_only=True, repr=False, eq=False)
class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    """Networks and trees that predict a number, and need no tuning, scaling or encoding.

    A parameter that is None follows the table. Lists may be Python's.
    """

    quantiles: Sequence[float] | None = None
    exposure: str | None = None
    tweedie_power: float | None = None

    @for_each_target(np.column_stack)
    def predict(self, X: Any) -> Any:
        """The number for each row."""
        return self._answers(X)["values"]

    @for_each_target(list)
    def predict_quantiles(self, X: Any, levels: Sequence[float] | None = None) -> Any:
        """For each row, the quantile at each of the levels, which by default are those of fit."""
        answers = self._answers(X, quantiles=levels)
        if not answers["quantiles"].size:
            raise Error("give levels, or fit with quantiles")
        return answers["quantiles"].reshape(len(answers["values"]), -1)

    @for_each_target(list)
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
    classes = {cell for cell in set(targets.tolist()) if not is_gap(cell) and cell != ""}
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
    kinds = {Classifier if own.classes() else Regressor for own in model.by_target()}
    if len(kinds) > 1:
        raise Error("the model predicts both classes and numbers, which no estimator does; "
                    "use the lasius command")
    estimator: Classifier | Regressor = kinds.pop()()
    has_names = inputs != unnamed_columns(len(inputs))
    estimator._adopt(model, inputs, has_names, targets=[])
    return estimator
