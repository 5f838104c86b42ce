import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
         if "```python" in page.read_text()]


@pytest.mark.filterwarnings("ignore::lasius.Notice")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_pages_programs_run_and_print(page, tmp_path, monkeypatch, capsys):
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    monkeypatch.chdir(tmp_path)
    names = {}
    for program in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL):
        exec(program, names)
        assert capsys.readouterr().out
