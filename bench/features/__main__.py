"""Runs one benchmark of the Python package.

    python -m features NAME DATA_FOLDER RESULT.json
"""
import importlib
import json
import sys
import warnings
from pathlib import Path

import pandas as pd

name, data, result = sys.argv[1:]
warnings.simplefilter("ignore")
rows = importlib.import_module(f"features.{name}").measure(Path(data))
print(pd.DataFrame(rows).to_string(index=False, float_format="{:.4g}".format))
Path(result).write_text(json.dumps(rows))
