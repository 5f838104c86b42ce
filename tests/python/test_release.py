"""What a release offered stays. If a test here fails, change the code, never the lists."""
import inspect
import json
import operator
import re
from pathlib import Path

import lasius
import pytest


@pytest.fixture(params=["0.2.0", "0.3.0"])
def released(request):
    return Path(__file__).resolve().parents[1] / "release" / request.param


def test_each_callable_takes_its_released_parameters(released):
    for name, wanted in json.loads((released / "python.json").read_text()).items():
        parameters = inspect.signature(operator.attrgetter(name)(lasius)).parameters
        positional = [key for key, own in parameters.items() if own.kind != own.KEYWORD_ONLY]
        assert positional[:len(wanted["positional"])] == wanted["positional"], name
        assert set(wanted["keywords"]) <= set(parameters), name


def test_each_verb_has_its_released_flags(released, command):
    for line in (released / "flags.txt").read_text().splitlines():
        verb, *flags = line.split()
        assert set(flags) <= set(re.findall(r"--[a-z-]+", command(verb, "--help"))), verb
