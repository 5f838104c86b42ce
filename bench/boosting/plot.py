"""Draws the README's picture from the results of `bench/run boosting-tables`.

    python3 bench/boosting/plot.py build/bench/boosting-tables.json docs/pictures/boosting.png
"""
import json
import sys
from pathlib import Path
from statistics import geometric_mean

from matplotlib import pyplot

COLOURS = {"lasius": "#c2410c", "CatBoost": "#334155", "LightGBM": "#0369a1", "HistGB": "#15803d"}


def against_catboost(rows: list[dict[str, float]], learner: str) -> list[float]:
    return [row[learner] / row["CatBoost"] for row in rows]


def main() -> None:
    losses, times = list(json.loads(Path(sys.argv[1]).read_text())["tables"].values())[:2]
    figure, axes = pyplot.subplots(figsize=(7.5, 3.6), layout="constrained")
    for learner, colour in COLOURS.items():
        time = against_catboost(times, learner)
        loss = against_catboost(losses, learner)
        mean = geometric_mean(time), geometric_mean(loss)
        axes.scatter(time, loss, s=14, color=colour, alpha=0.3, linewidths=0)
        axes.scatter(*mean, s=110, color=colour)
        axes.annotate(learner, mean, (0, 9), textcoords="offset points", ha="center",
                      color=colour, weight="bold")
    axes.set(xscale="log", xlabel="CPU time against CatBoost's",
             ylabel="test loss against CatBoost's",
             title=f"Default settings on {len(losses)} tables, and their geometric mean")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.08)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[2], dpi=110)


if __name__ == "__main__":
    main()
