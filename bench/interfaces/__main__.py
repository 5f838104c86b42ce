"""Times every command and Python method on one thread, and the jobs that have limits.

    python -m interfaces BUILD_FOLDER DATA_FOLDER RESULT.json [JOB...]

A job is `survey`, or a function of limits.py. Without any, all run.
"""
import json
import os
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import lasius
from interfaces import limits, survey

SIZES = [1_000, 50_000]


def main() -> None:
    build, data, output = (Path(path).resolve() for path in sys.argv[1:4])
    chosen = sys.argv[4:]
    warnings.simplefilter("ignore", lasius.Notice)
    results: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not chosen or "survey" in chosen:
            by_size = [survey.of_commands(f"{build}/tools/lasius", rows) | survey.of_python(rows)
                       for rows in SIZES]
            print(f"{'Seconds, by rows':32}", *(f"{rows:9}" for rows in SIZES))
            for name in by_size[0]:
                results[name] = [seconds[name] for seconds in by_size]
                print(f"{name:32}", *(f"{seconds:9.3f}" for seconds in results[name]))
        for job in limits.JOBS:
            if chosen and job.__name__ not in chosen:
                continue
            for name, figure, limit in job(limits.Place(build, data)):
                results[name] = figure
                verdict = "met" if figure <= limit else "MISSED"
                print(f"{name:66} {figure:7.3g}  at most {limit:<4} {verdict}", flush=True)
    output.write_text(json.dumps(results))


if __name__ == "__main__":
    main()
