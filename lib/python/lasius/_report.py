"""A page of plots."""
import html
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path


@dataclass(frozen=True)
class Report:
    """One page of HTML that needs no network. A notebook shows it."""

    html: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        """In a frame, which keeps the page's style from the notebook's."""
        return (f'<iframe sandbox srcdoc="{html.escape(self.html)}" '
                'style="width: 100%; height: 45rem; border: 0"></iframe>')
