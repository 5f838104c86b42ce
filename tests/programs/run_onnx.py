"""Checks ONNX models, and prints what ONNX Runtime gives for some rows.

The one argument is a JSON file, which lists objects with a model's `path` and its `columns` by
name. A column has `numbers`, in which null is a gap, or `labels`.
"""
import json
import sys
from typing import Any

import numpy
import onnx
import onnxruntime


def as_input(column: dict[str, Any]) -> Any:
    if "labels" in column:
        return numpy.array(column["labels"], dtype=object).reshape(-1, 1)
    return numpy.array(column["numbers"], dtype=numpy.float64).reshape(-1, 1)


def outputs_of(job: dict[str, Any]) -> Any:
    onnx.checker.check_model(job["path"], full_check=True)
    session = onnxruntime.InferenceSession(job["path"], providers=["CPUExecutionProvider"])
    inputs = {name: as_input(column) for name, column in job["columns"].items()}
    return numpy.hstack(session.run(None, inputs)).ravel().tolist()


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        print(json.dumps([outputs_of(job) for job in json.load(file)]))
